"""How much the words of an n-best list look like values that may be in none of its hearings."""

from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import Indel, JaroWinkler
from rapidfuzz.process import cdist

from offhook.languages.value_type import Words
from offhook.understanding.weights import Features

# A recogniser breaks a word that it missed into as many as this: "there dish" for "Turkish".
_MOST_WORDS = 3
_MEASURES = {"letters": Indel, "start": JaroWinkler}


def likenesses(
    hearings: Sequence[Words], shares: Sequence[float], values: Sequence[str]
) -> list[Features]:
    """For each value, how near each hearing's nearest stretch of words is, over all hearings."""
    spans: dict[str, int] = {"": 0}
    rows = [[0, *(spans.setdefault(s, len(spans)) for s in _spans(words))] for words in hearings]
    spelt = [value.lower().replace(" ", "") for value in values]
    found: dict[str, list[float]] = {}
    for name, measure in _MEASURES.items():
        table = cdist(list(spans), spelt, scorer=measure.normalized_similarity)
        nearest = np.array([table[own].max(axis=0) for own in rows])
        # Any words are somewhat like any value. The cube leaves the near ones.
        found[f"like in {name}"] = ((np.array(shares) @ nearest) ** 3).tolist()
        found[f"most like in {name}"] = (nearest.max(axis=0) ** 3).tolist()
    return [dict(zip(found, one, strict=True)) for one in zip(*found.values(), strict=True)]


def _spans(words: Words) -> list[str]:
    return [
        "".join(words[start:end])
        for start in range(len(words))
        for end in range(start + 1, min(start + _MOST_WORDS, len(words)) + 1)
    ]
