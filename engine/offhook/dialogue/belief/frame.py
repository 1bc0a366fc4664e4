"""The belief over one slot, and a frame of them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import islice
from typing import Self


@dataclass(frozen=True, slots=True)
class SlotBelief:
    """`goal`, `other` and `unsaid` sum to 1."""

    # The values heard, most probable first.
    goal: Mapping[str, float]
    # The caller has a value in mind, and it is none of those.
    other: float
    unsaid: float
    # The caller has confirmed the best value, in so many words or by letting it pass.
    grounded: float = 0.0
    # Values that once led and were turned down. `other` does not stand for them.
    dropped: frozenset[str] = frozenset()
    # The probability that the caller was uncertain as they gave the value.
    hesitant: float = 0.0

    @classmethod
    def empty(cls) -> Self:
        return cls({}, other=0.0, unsaid=1.0)

    @classmethod
    def certain(cls, value: str) -> Self:
        """After keypad entry, or a pick among offered options."""
        return cls({value: 1.0}, other=0.0, unsaid=0.0, grounded=1.0)

    @property
    def best(self) -> tuple[str | None, float]:
        """The most probable value heard, even where `other` or `unsaid` is more probable."""
        return next(iter(self.goal.items()), (None, 0.0))

    @property
    def runner_up(self) -> tuple[str | None, float]:
        return next(islice(self.goal.items(), 1, None), (None, 0.0))

    @property
    def heard(self) -> float:
        """That the goal is one of the values heard."""
        return sum(self.goal.values())

    def merged(self, value: str, into: str) -> Self:
        """The caller's words fit both values, and only `into` makes sense."""
        goal = {kept: p for kept, p in self.goal.items() if kept != value}
        goal[into] += self.goal[value]
        return replace(self, goal=dict(sorted(goal.items(), key=lambda pair: -pair[1])))

    def without(self, value: str) -> Self:
        """The value cannot be used. Its share goes to `other`: it makes no rival more likely."""
        if value not in self.goal:
            return self
        share = self.goal[value]
        return replace(
            self,
            goal={kept: p for kept, p in self.goal.items() if kept != value},
            other=self.other + share,
            grounded=0.0 if value == self.best[0] else self.grounded,
        )


Frame = Mapping[str, SlotBelief]
