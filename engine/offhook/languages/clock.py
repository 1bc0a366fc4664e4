"""What the words for a day or a time of day say about the other."""

from abc import abstractmethod
from datetime import date, datetime

from offhook.languages.value_type import ValueType, Words


class DayType(ValueType):
    @abstractmethod
    def is_night(self, day: str, words: Words, now: datetime) -> bool:
        """Whether the words name this day by its night: "tonight", "late on Saturday"."""


class ClockType(ValueType):
    @abstractmethod
    def is_at_night(self, time: str, words: Words, now: datetime) -> bool:
        """Whether the words for this time say so: "midnight", "one at night"."""

    @abstractmethod
    def counted_day(self, time: str, words: Words, now: datetime) -> date | None:
        """The day of this time, if the words count it from now: "in 20 hours"."""
