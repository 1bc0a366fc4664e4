"""A dialogue graph counted from a corpus, with nearest-state smoothing (Torres et al. §4, §5)."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import groupby
from typing import Generic, TypeVar

from offhook.records.corpus import CorpusCall

# A state's parts, the most telling first.
State = tuple[Hashable, ...]
Edge = TypeVar("Edge", bound=Hashable)

# A state that was seen less often than this borrows from its neighbours.
_ENOUGH = 20


def halves(calls: Sequence[CorpusCall]) -> tuple[Sequence[CorpusCall], Sequence[CorpusCall]]:
    """The caller's calls and the manager's, kept apart so that neither knows the other's lines."""
    return calls[::2], calls[1::2]


class Graph(Generic[Edge]):
    def __init__(self, steps: Iterable[tuple[State, Edge]], firm_parts: int) -> None:
        """A state borrows across its first `firm_parts` only where there is nothing else."""
        self.edges: dict[State, Counter[Edge]] = defaultdict(Counter)
        for state, edge in steps:
            self.edges[state][edge] += 1
        self._firm_parts = firm_parts
        self._rings: dict[State, list[tuple[tuple[bool, ...], Counter[Edge]]]] = {}

    def counts(self, state: State, usable: Callable[[Edge], bool]) -> Counter[Edge]:
        """How often each usable edge left this state, or the states nearest to it."""
        counts: Counter[Edge] = Counter()
        nearest: tuple[bool, ...] = ()
        for distance, edges in self._around(state):
            if counts.total() >= _ENOUGH or (counts and distance[: self._firm_parts] != nearest):
                break
            nearest = distance[: self._firm_parts]
            counts.update({edge: count for edge, count in edges.items() if usable(edge)})
        return counts

    def _around(self, state: State) -> list[tuple[tuple[bool, ...], Counter[Edge]]]:
        """The edges of all states, nearest first. One part outweighs all the parts after it."""

        def distance(other: State) -> tuple[bool, ...]:
            return tuple(ours != theirs for ours, theirs in zip(state, other, strict=True))

        if state not in self._rings:
            self._rings[state] = [
                (far, sum((self.edges[other] for other in ring), Counter[Edge]()))
                for far, ring in groupby(sorted(self.edges, key=distance), distance)
            ]
        return self._rings[state]
