"""How far each hearing is moved where no recorded n-best lists have taught us better.

Written examples show what can be said, but not how often. So likely words earn nothing, only
surprising ones cost, and the recogniser's order stands among hearings that all make sense.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from offhook.languages.ngram import UNKNOWN
from offhook.languages.value_type import Words
from offhook.rescoring.classes import Symbols, Token
from offhook.rescoring.tags import Floats

# A symbol this likely is half expected.
_EXPECTED = 0.01
# The unknown word stands for many, so any one of them is less likely than it.
_ONE_UNKNOWN = 0.02
_LEAST_FIT = 0.005
_WEIGHT = 0.7
# In nats: what the recogniser heard clearly is never overturned.
_MOST_LIFT = 3.0
# A primed recogniser already leans to "Denver", so "Denmark" behind it must stay in sight.
_MOST_DROP = 2.0


@dataclass(frozen=True, eq=False)
class ScoredHearing:
    """A hypothesis as the language model takes it."""

    score: float
    tokens: tuple[Token, ...]
    symbols: Symbols
    # Of each symbol, and then of the sentence's end.
    probabilities: Floats
    log_wording: float

    @cached_property
    def words(self) -> Words:
        return tuple(word for token in self.tokens for word in token.said)


def lifts(hearings: Sequence[ScoredHearing]) -> list[float]:
    """What to add to each score, in the recogniser's order. Its first and silence get nothing."""
    fits = [_fits(hearing) for hearing in hearings]
    surprises = [-sum(map(math.log, fit)) for fit in fits]
    # Speech that is off the subject is left as it was heard. A value counts for all its words.
    lengths = [len(token.said) for token in hearings[0].tokens]
    on_subject = float(np.average(fits[0][:-1], weights=lengths)) ** 2 if lengths else 0.0
    found: list[float] = []
    for hearing, surprise in zip(hearings, surprises, strict=True):
        if not hearing.words:
            found.append(0.0)
            continue
        # Fewer words have fewer chances to surprise.
        surprise *= max(1, len(hearings[0].words) / len(hearing.words))
        lift = min(max(_WEIGHT * (surprises[0] - surprise), -_MOST_DROP), _MOST_LIFT * on_subject)
        # Nothing gains on another hearing merely by leaving out its words: one may be "not".
        earlier = [(h.words, given) for h, given in zip(hearings, found, strict=False) if h.words]
        lift = max([lift, *(given for said, given in earlier if _within(said, hearing.words))])
        lift = min([lift, *(given for said, given in earlier if _within(hearing.words, said))])
        found.append(lift)
    return found


def _fits(hearing: ScoredHearing) -> list[float]:
    """From 0 to 1, how well each symbol and the end fit where they stand."""
    shares = (_ONE_UNKNOWN if symbol == UNKNOWN else 1.0 for symbol in (*hearing.symbols, ""))
    chances = (p * share for p, share in zip(hearing.probabilities.tolist(), shares, strict=True))
    weights = (*(token.weight for token in hearing.tokens), 1.0)
    return [max(w * p / (p + _EXPECTED), _LEAST_FIT) for p, w in zip(chances, weights, strict=True)]


def _within(shorter: Words, longer: Words) -> bool:
    rest = iter(longer)
    return all(word in rest for word in shorter)
