"""What every value type offers."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from random import Random

from offhook.acts import Problem
from offhook.domain.words import Words

# For whatever does not depend on today's date.
ANY_DAY = datetime(2024, 1, 1, 9)


@dataclass(frozen=True, slots=True)
class Match:
    """`words[start:end]` can mean `value`. The weight is below 1 for a less likely meaning."""

    start: int
    end: int
    value: str
    weight: float = 1.0


class ValueType(ABC):
    """Values are strings in one spelling: `Boston`, `2019-03-10`, `14:30`, `4`, `0471`."""

    name: str
    # The most keys that spell a value; 0 where it cannot be keyed.
    max_keys: int = 0
    # Said in groups with gaps, as a phone number is.
    dictated: bool = False

    @abstractmethod
    def find(self, words: Words, now: datetime) -> Iterable[Match]:
        """Every value in the words, those that have a `problem` too."""

    @abstractmethod
    def sample(self, random: Random, now: datetime) -> tuple[str, str]:
        """A phrase that a caller might say, and its value, which has no problem."""

    @abstractmethod
    def vocabulary(self) -> frozenset[str]:
        """Every word that `find` can use."""

    def problem(self, value: str, now: datetime) -> Problem | None:
        return None

    def write(self, value: str, now: datetime) -> str:
        """For the eye: `2:30 PM`."""
        return value

    def say(self, value: str, now: datetime) -> str:
        """For the voice: `two thirty P M`."""
        return self.write(value, now)

    def from_keys(self, keys: str, now: datetime) -> str | None:
        return None

    def position(self, value: str) -> float | None:
        """Where the value lies on a scale, for "nearest" and "later"; None if it has no order."""
        return None
