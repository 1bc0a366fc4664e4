"""A trigram with interpolated, modified Kneser-Ney smoothing (Chen and Goodman 1998)."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

# No word holds an angle bracket, so these cannot be said or typed.
EDGE = "<edge>"
UNKNOWN = "<unknown>"

Gram = tuple[str, ...]

# For counts of one, two and more, where there are too few counts to estimate them.
_USUAL_DISCOUNTS = (0.7, 1.1, 1.4)
_FEWEST_FOR_ESTIMATE = 10
# Counts that a trigram grants the one beneath it at each order, as a Pitman-Yor process does.
# Its own short histories say less than the long ones beneath.
_DEFERENCE = (300, 10, 0)


class _Order(NamedTuple):
    counts: Mapping[Gram, int]
    # For counts of none, one, two and more.
    discounts: Sequence[float]
    # For each history: the counts that its followers give up, and all that they have.
    histories: Mapping[Gram, tuple[float, int]]


def trigrams(symbols: Sequence[str]) -> Iterator[Gram]:
    """Each symbol, and then the sentence's end, after the two before it."""
    padded = (EDGE, EDGE, *symbols, EDGE)
    return zip(padded, padded[1:], padded[2:], strict=False)


class Trigram:
    def __init__(self, counts: Mapping[Gram, int], *, refines: bool = False) -> None:
        """It `refines` another trigram, or has nothing beneath it but the unknown word."""
        self._counts, self._refines = counts, refines

    @cached_property
    def _orders(self) -> list[_Order]:
        """Made when first needed: a domain has hundreds of contexts, and most are rare."""
        counts = self._counts
        # Lower orders count the histories that a gram follows, not how often it occurs.
        pairs = Counter(gram[1:] for gram in counts)
        singles = Counter(gram[1:] for gram in pairs)
        return [
            _discounted(order, deference if self._refines else 0)
            for order, deference in zip((singles, pairs, counts), _DEFERENCE, strict=True)
        ]

    def probability(self, gram: Gram, fallback: float) -> float:
        """Of the gram's last symbol. `fallback` is its probability under the model beneath."""
        probability = fallback
        for (counts, discounts, histories), start in zip(self._orders, (2, 1, 0), strict=True):
            if not (shares := histories.get(gram[start:2])):
                break
            count, (freed, total) = counts.get(gram[start:], 0), shares
            probability = (count - discounts[min(count, 3)] + freed * probability) / total
        return probability


def _discounted(counts: Mapping[Gram, int], deference: int) -> _Order:
    discounts = (0.0, *_discounts(Counter(counts.values())))
    histories: dict[Gram, tuple[float, int]] = {}
    # Most histories have one follower, seen once. They share their pair of numbers.
    pairs: dict[tuple[float, int], tuple[float, int]] = {}
    for gram, count in counts.items():
        freed, total = histories.get(history := gram[:-1]) or (deference, deference)
        pair = freed + discounts[min(count, 3)], total + count
        histories[history] = pairs.setdefault(pair, pair)
    return _Order(counts, discounts, histories)


def _discounts(grams_seen: Counter[int]) -> Sequence[float]:
    if min(grams_seen[times] for times in (1, 2, 3, 4)) < _FEWEST_FOR_ESTIMATE:
        return _USUAL_DISCOUNTS
    y = grams_seen[1] / (grams_seen[1] + 2 * grams_seen[2])
    return [max(n - (n + 1) * y * grams_seen[n + 1] / grams_seen[n], y) for n in (1, 2, 3)]
