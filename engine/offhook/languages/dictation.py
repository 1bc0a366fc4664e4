"""Values that are dictated, misheard and dictated again, and what the attempts add up to."""

import math
from abc import abstractmethod
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from itertools import permutations
from typing import NamedTuple

from offhook.languages.value_type import ValueType

# How plainly a hearing is an answer and nothing else. A faint one is only kept for later.
PLAIN, POSSIBLE, FAINT = 1.0, 0.5, 0.1

_MOST_CANDIDATES = 32
# A recogniser repeats its mistakes, so two attempts say less than two witnesses would.
_INDEPENDENCE = 0.8
# An attempt may be about something else. Far more so, one that came before a no.
_ASTRAY, _CHANGED_MIND = 2e-3, 0.05
# A value that explains the deciding attempt less well than this is not proposed.
_LEAST_LIKELIHOOD = 1e-3


class Hearing(NamedTuple):
    text: str
    share: float


# One turn's hearings, best first.
Attempt = tuple[Hearing, ...]


class Dictated(ValueType):
    dictated = True

    def as_answer(self, text: str, now: datetime) -> float:
        """How plainly the whole text answers the question for this value; 0 if it does not."""
        return 0.0

    def candidates(self, attempts: Sequence[Attempt], now: datetime) -> Mapping[str, float]:
        """What may have been meant, the most promising first, each with its prior weight."""
        return {}

    def likelihood(self, text: str, value: str, now: datetime) -> float:
        """Of this hearing, if the value was meant. It is 1 for a faultless one."""
        return float(text == value)

    def as_written(self, value: str, text: str) -> str:
        """With what `words` dropped from the text that it was found in, such as apostrophes."""
        return value

    def identity(self, value: str) -> str:
        """What all the spellings of one value share."""
        return value

    def fragment(self, value: str) -> str:
        """A piece that each of those spellings holds, by which a search can be narrowed."""
        return value


class PhoneType(Dictated):
    @abstractmethod
    def of_caller(self, caller: str) -> str | None:
        """The value for a caller ID; None if it is withheld, or the slot cannot take it."""

    @abstractmethod
    def means_calling_number(self, text: str, is_asked: bool) -> bool:
        """As "the one I'm calling from" does, and "this one" if a number was asked for."""


def consensus(
    kind: Dictated, attempts: Sequence[Attempt], refused: Collection[str], now: datetime
) -> dict[str, float]:
    """The probability of each usable value, given all attempts; empty if none explains them."""
    priors = kind.candidates(attempts, now)
    values = [v for v in priors if v not in refused and not kind.problem(v, now)]
    values = values[:_MOST_CANDIDATES]
    if not values:
        return {}
    fits = [{v: _likelihood(kind, attempt, v, now) for v in values} for attempt in attempts]
    *earlier, latest = (_relative(fit) for fit in fits)
    before = {v: math.prod(fit[v] + _ASTRAY for fit in earlier) for v in values}
    if refused:
        # After a no the caller may give quite another value, so the last attempt decides.
        top = max(before.values())
        weights = {v: (before[v] / top + _CHANGED_MIND) * latest[v] * priors[v] for v in values}
    else:
        weights = {v: before[v] * (latest[v] + _ASTRAY / 2) * priors[v] for v in values}
    ranked = sorted(values, key=lambda value: -weights[value])
    if max(fit[ranked[0]] for fit in (fits[-1:] if refused else fits)) < _LEAST_LIKELIHOOD:
        return {}
    total = sum(weights.values())
    return {value: weights[value] / total for value in ranked}


def by_weight(weights: Mapping[str, float], most: int | None = None) -> dict[str, float]:
    return dict(sorted(weights.items(), key=lambda pair: -pair[1])[:most])


def recombined(attempts: Sequence[Attempt]) -> list[str]:
    """The codes heard, latest first, then the start of one attempt with the end of another."""
    heard = [text for attempt in reversed(attempts) for text, _ in attempt]
    best = [attempt[0].text for attempt in reversed(attempts)]
    crossed = (
        one[:cut] + other[cut - len(one) :]
        for one, other in permutations(best, 2)
        for cut in range(1, len(one))
        if len(one) == len(other)
    )
    return list(dict.fromkeys((*heard, *crossed)))


def _likelihood(kind: Dictated, attempt: Attempt, value: str, now: datetime) -> float:
    return sum(share * kind.likelihood(text, value, now) for text, share in attempt)


def _relative(fit: Mapping[str, float]) -> dict[str, float]:
    top = max(fit.values())
    return {value: (each / top) ** _INDEPENDENCE if top else 1.0 for value, each in fit.items()}
