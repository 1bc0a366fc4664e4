"""Calendar arithmetic: which day "Friday", "the 10th" or "March 10th" is."""

import re
from calendar import monthrange
from collections.abc import Container, Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta, tzinfo

from offhook.languages.value_type import When

# Year, month and day, which need not exist: February 30 must be heard to be refused.
Day = tuple[int, int, int]
NO_YEAR = 0
# The minutes before this belong to the night before.
DAWN = 5 * 60


def spell(day: Day) -> str:
    return "{:04}-{:02}-{:02}".format(*day)


def parse(value: str) -> Day | None:
    parts = re.fullmatch(r"([0-9]{4})-(0[1-9]|1[0-2])-([0-9]{2})", value)
    return (int(parts[1]), int(parts[2]), int(parts[3])) if parts else None


def real(day: Day) -> date | None:
    try:
        return date(*day)
    except ValueError:
        return None


def day_of(day: date) -> Day:
    return day.year, day.month, day.day


def on_weekday(dates: Mapping[str, float], weekday: int) -> dict[str, float]:
    """Those of these spelled dates that fall on it."""
    found = ((value, (parts := parse(value)) and real(parts)) for value in dates)
    return {value: dates[value] for value, day in found if day and day.weekday() == weekday}


def is_skipped(ordinal: int, minute: float, zone: tzinfo) -> bool:
    """Whether the clocks go forward over this minute of that day."""
    moment = datetime.fromordinal(ordinal) + timedelta(minutes=minute % (24 * 60))
    before, after = (zone.utcoffset(moment.replace(fold=fold)) or timedelta() for fold in (0, 1))
    return before < after


def months_on(day: date, months: int) -> date:
    """The same day of that month, or its last."""
    year, month = divmod(12 * day.year + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


def counted(start: date, count: int, weekdays: Container[int]) -> date:
    """The third Friday after a day, say; or before it, if the count is negative."""
    step = timedelta(1 if count > 0 else -1)
    for _ in range(abs(count)):
        start += step
        while start.weekday() not in weekdays:
            start += step
    return start


def nth_of_month(year: int, month: int, nth: int, weekdays: Container[int]) -> date | None:
    """The first Monday of a month, say; -1 is the last. Few months have a fifth."""
    every = (date(year, month, day + 1) for day in range(monthrange(year, month)[1]))
    fitting = [day for day in every if day.weekday() in weekdays]
    return fitting[nth - (nth > 0)] if abs(nth) <= len(fitting) else None


def in_week_of(day: date, weekday: int) -> date:
    """Weeks start on Monday."""
    return day + timedelta(weekday - day.weekday())


def nearest(day: date, weekday: int) -> date:
    return day + timedelta((weekday - day.weekday() + 3) % 7 - 3)


@dataclass(frozen=True, slots=True)
class Calendar:
    """Fills in what a caller leaves out, from today and the way the slot looks."""

    today: date
    when: When
    guesses_year: bool = True
    # In figures, 5/2 is the fifth of February.
    day_first: bool = False

    def after(self, days: int) -> date:
        return self.today + timedelta(days)

    def month(self, ahead: int) -> tuple[int, int]:
        year, month = divmod(12 * self.today.year + self.today.month - 1 + ahead, 12)
        return year, month + 1

    def full_year(self, year: int) -> int:
        """The century of a two-digit year. Birth dates make the past the wider side."""
        if year >= 100:
            return year
        latest = self.today.year + {"past": 0, None: 5, "future": 80}[self.when]
        return latest - (latest - year) % 100

    def in_year(self, month: int, day: int) -> Day:
        """The next such day; or the last, if the slot looks back or that was only weeks ago."""
        if not self.guesses_year:
            return NO_YEAR, month, day
        if self.when == "past":
            ahead = (month, day) > (self.today.month, self.today.day)
            return self.today.year - ahead, month, day
        since = self.today if self.when == "future" else self.after(-45)
        return since.year + ((month, day) < (since.month, since.day)), month, day

    def in_month(self, day: int) -> Day:
        """The nearest month that has this day still to come, or just gone."""
        way = -1 if self.when == "past" else 1
        gone = way * day < way * self.today.day
        days = [(*self.month(way * (gone + later)), day) for later in range(2)]
        return next(filter(real, days), days[0])

    def weekday(self, weekday: int, which: str) -> dict[date, float]:
        """People differ on "next Friday", so it has two weighted readings."""
        ahead = (weekday - self.today.weekday()) % 7
        if which in ("last", "this past") or (self.when == "past" and which in ("", "this")):
            return {self.after(ahead - 7): 1.0}
        if which == "next":
            if ahead and weekday > self.today.weekday():
                return {self.after(ahead + 7): 1.0, self.after(ahead): 0.6 if ahead > 1 else 0.2}
            return {self.after(ahead or 7): 1.0}
        if ahead == 0:
            today, in_a_week = (1.0, 0.3) if which == "this" else (0.5, 1.0)
            return {self.today: today, self.after(7): in_a_week}
        return {self.after(ahead): 1.0}

    def in_week(self, weekday: int, weeks_ahead: int) -> date:
        return in_week_of(self.after(7 * weeks_ahead), weekday)

    def allows(self, day: date) -> bool:
        return {"future": day >= self.today, "past": day <= self.today, None: True}[self.when]
