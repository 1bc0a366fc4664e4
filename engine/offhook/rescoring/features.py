"""What the rescorer weighs about each hearing."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from offhook.languages.ngram import EDGE, UNKNOWN
from offhook.nbest import shares
from offhook.rescoring.classes import is_class
from offhook.rescoring.plausibility import ScoredHearing, lifts

Features = dict[str, float]

# What holds without recorded n-best lists, and what fitted weights are drawn towards.
DEFAULT_WEIGHTS: Features = {"recogniser": 1.0, "plausibility": 1.0}


def measures(hearings: Sequence[ScoredHearing]) -> list[Features]:
    """The scores, and what corrects them. The hearings are in the recogniser's order."""
    chances = shares([hearing.score for hearing in hearings])
    support: Features = {}
    for hearing, chance in zip(hearings, chances, strict=True):
        for word in set(hearing.words):
            support[word] = support.get(word, 0.0) + chance
    return [
        {
            "recogniser": hearing.score,
            "plausibility": lift,
            "language": float(np.log(hearing.probabilities).sum()),
            "wording": hearing.log_wording,
            "rank": math.log1p(rank),
            "length": len(hearing.words),
            "silence": not hearing.words,
            "unknown": hearing.symbols.count(UNKNOWN),
            "values": sum(map(is_class, hearing.symbols)),
            "sound_alikes": sum(token.meant is not None for token in hearing.tokens),
            "support": sum(support[word] for word in hearing.words),
        }
        for rank, (hearing, lift) in enumerate(zip(hearings, lifts(hearings), strict=True))
    ]


def habits(hearing: ScoredHearing, context: str) -> Counter[str]:
    """Words, pairs and words in context, whose weights learn this recogniser's usual slips."""
    symbols = [token.symbol for token in hearing.tokens]
    return Counter(
        [
            *(f"word {word}" for word in hearing.words),
            *(f"pair {first} {second}" for first, second in pairwise([EDGE, *symbols, EDGE])),
            *(f"after {context}, {symbol}" for symbol in symbols if context),
        ]
    )
