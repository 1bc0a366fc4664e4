"""What every value type offers."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from random import Random
from typing import Literal, NamedTuple

from offhook.acts import Problem

Words = tuple[str, ...]
When = Literal["past", "future"] | None

# For whatever does not depend on today's date.
ANY_DAY = datetime(2024, 1, 1, 9)
# The value of words that begin to name one and cannot be worked out: "a few days after Friday".
# Its problem is "vague", and it has no position.
UNFINISHED = "unfinished"


class SlotLimits(NamedTuple):
    """What a slot allows, as domain.yaml gives it."""

    when: When = None
    min: int | None = None
    max: int | None = None
    length: int | None = None
    currency: str = "USD"
    # The time zone that `now` is in, for the nights on which its clocks change.
    zone: str | None = None


@dataclass(frozen=True, slots=True)
class Match:
    """`words[start:end]` can mean `value`. The weight is below 1 for a less likely meaning."""

    start: int
    end: int
    value: str
    weight: float = 1.0
    # It is built on another value, and no figure in it means anything else.
    composed: bool = False


class ValueType(ABC):
    """Values are strings in one spelling: `Boston`, `2019-03-10`, `14:30`, `4`, `0471`."""

    name: str
    # The most keys that spell a value; 0 where it cannot be keyed.
    max_keys: int = 0
    # Said in groups with gaps, as a phone number is.
    dictated: bool = False

    @abstractmethod
    def words(self, text: str) -> Words:
        """In the spelling of its language."""

    @abstractmethod
    def find(self, words: Words, now: datetime) -> Iterable[Match]:
        """Every value in the words, those that have a `problem` too."""

    @abstractmethod
    def sample(self, random: Random, now: datetime) -> tuple[str, str]:
        """A phrase that a caller might say, and its value, which has no problem."""

    @abstractmethod
    def vocabulary(self) -> frozenset[str]:
        """Every word that `find` can use."""

    def amended(self, held: str, words: Words, now: datetime) -> Iterable[Match]:
        """What `held` becomes by words that give only a part of a value: "the 13th", "in May".

        Where the rest only says that this is a correction, the match spans all the words.
        """
        return ()

    def by_figure(self, held: str, words: Words, now: datetime) -> Iterable[Match]:
        """What `held` would become if a bare figure, as in "I meant 18", were a part of it.

        The weight is 1 only where that figure is easily a slip for the one that is held.
        """
        return ()

    def problem(self, value: str, now: datetime) -> Problem | None:
        return None

    def fits_unasked(self, value: str, weight: float, now: datetime) -> bool:
        """Whether a match counts though the line did not ask for it."""
        return True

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


class BirthDateType(ValueType):
    """A date whose year is never guessed. One without its year is spelled 0000-07-22."""

    @abstractmethod
    def is_part_of_year(self, word: str) -> bool:
        """And of no day of a month."""

    def lacks_year(self, value: str) -> bool:
        return value.startswith("0000-")

    def with_year(self, value: str, year: str) -> str:
        return year + value[len(year) :]
