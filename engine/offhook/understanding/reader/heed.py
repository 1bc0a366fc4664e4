"""How far a line heeds the reader."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from offhook.languages.value_type import Words


@dataclass(frozen=True)
class Heed:
    """A line's own callers know better than sentences that were written for no line."""

    # From 1 on a line's first day towards 0 with thousands of labelled turns.
    trust: float
    # The words of the turns that it was taught, in which the reader has no say.
    taught: Sequence[str]

    @cached_property
    def _taught(self) -> frozenset[str]:
        return frozenset(self.taught)

    def trust_in(self, said: Words) -> float:
        return 0.0 if " ".join(said) in self._taught else self.trust
