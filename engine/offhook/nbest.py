"""What every stage does with an n-best list."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from offhook.acts import Hypothesis, NBest
from offhook.languages.language import Language
from offhook.languages.value_type import Words


def best_first(hypotheses: Iterable[Hypothesis]) -> NBest:
    return tuple(sorted(hypotheses, key=lambda hypothesis: -hypothesis.score))


def by_words(hypotheses: Iterable[Hypothesis], language: Language) -> dict[Words, Hypothesis]:
    """Best first. Spellings of the same words become one, with their probabilities added."""
    merged: dict[Words, Hypothesis] = {}
    for one in best_first(hypotheses):
        if first := merged.get(said := language.words(one.text)):
            merged[said] = Hypothesis(first.text, float(np.logaddexp(first.score, one.score)))
        else:
            merged[said] = Hypothesis(one.text if said else "", one.score)
    return dict(sorted(merged.items(), key=lambda pair: -pair[1].score))


def shares(scores: Sequence[float]) -> list[float]:
    """Probabilities from log scores, such as those of a list's hearings."""
    top = max(scores, default=0.0)
    weights = [math.exp(score - top) for score in scores]
    total = sum(weights)
    return [weight / total for weight in weights]
