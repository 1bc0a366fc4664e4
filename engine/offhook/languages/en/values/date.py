"""Dates, spelled 2019-03-10."""

import re
from datetime import datetime
from random import Random

from offhook.acts import Problem
from offhook.languages import days
from offhook.languages.en import numerals
from offhook.languages.en.values.date_grammar import date_grammar
from offhook.languages.en.values.pieces import EnglishType
from offhook.languages.value_type import SlotLimits


class Date(EnglishType):
    name = "date"

    def __init__(self, limits: SlotLimits, day_first: bool = False) -> None:
        self._when, self._day_first = limits.when, day_first
        self._grammar = date_grammar(limits.when, day_first)
        self.max_keys = 4 if limits.when == "future" else 8

    def sample(self, random: Random, now: datetime) -> tuple[str, str]:
        calendar = self._calendar(now)
        if self._when == "past" or (self._when is None and random.random() < 0.2):
            ahead = -random.randint(366, 80 * 365)
        else:
            ahead = random.randint(0, random.choice((2, 6, 13, 27, 120)))
        day = calendar.after(ahead)
        month, nth = numerals.MONTHS[day.month - 1].title(), numerals.ordinal(day.day)
        weekday = numerals.WEEKDAYS[day.weekday()].title()
        phrases = [f"{month} {nth}"] * 2 + [f"the {nth} of {month}", f"{month} the {nth}"]
        if ahead < 0:
            phrases = [f"{phrase} {numerals.in_pairs(day.year)}" for phrase in phrases]
            return random.choice(phrases), day.isoformat()
        phrases.append(f"{weekday} {month} {nth}")
        if ahead <= 2:
            phrases += [("today", "tomorrow", "the day after tomorrow")[ahead]] * 8
        if 1 <= ahead <= 6:
            phrases += [weekday] * 5 + [f"this {weekday}"] * 2
        if day == calendar.in_week(day.weekday(), 1):
            phrases += [f"next {weekday}"] * 4 + [f"{weekday} next week"]
        if 8 <= ahead <= 13:
            phrases += [f"a week on {weekday}", f"in {numerals.cardinal(ahead)} days"]
        if ahead <= 27:
            phrases += [f"the {nth}", f"{weekday} the {nth}"]
        return random.choice(phrases), day.isoformat()

    def problem(self, value: str, now: datetime) -> Problem | None:
        parts = days.parse(value)
        if parts is None:
            return None
        day = days.real(parts)
        if day is None:
            return "no_such_date"
        if self._when == "future" and day < now.date():
            return "past"
        return "future" if self._when == "past" and day > now.date() else None

    def fits_unasked(self, value: str, weight: float, now: datetime) -> bool:
        """Next week is no date of birth."""
        return self.problem(value, now) != "future"

    def position(self, value: str) -> float | None:
        parts = days.parse(value)
        day = days.real(parts) if parts else None
        return day.toordinal() if day else None

    def write(self, value: str, now: datetime) -> str:
        return self._render(value, now, aloud=False)

    def say(self, value: str, now: datetime) -> str:
        return self._render(value, now, aloud=True)

    def _render(self, value: str, now: datetime, aloud: bool) -> str:
        """A day near now has its weekday, and any other its year."""
        parts = days.parse(value)
        if parts is None:
            return value
        year, month, number = parts
        name, nth = numerals.MONTHS[month - 1].title(), numerals.ordinal(number)
        if self._day_first:
            text = f"the {nth} of {name}" if aloud else f"{number} {name}"
        else:
            text = f"{name} {nth if aloud else number}"
        day = days.real(parts)
        if day is None:
            return text
        if self._when != "past" and -45 <= (day - now.date()).days <= 300:
            return f"{numerals.WEEKDAYS[day.weekday()].title()}, {text}"
        comma = "" if self._day_first and not aloud else ","
        return f"{text}{comma} {numerals.in_pairs(year) if aloud else year}"

    def from_keys(self, keys: str, now: datetime) -> str | None:
        """MMDD, MMDDYY or MMDDYYYY in every region, as the keypad's hint says."""
        parts = re.fullmatch(r"(0[1-9]|1[0-2])([0-3][0-9])([0-9]{2}|[0-9]{4})?", keys)
        if not parts:
            return None
        calendar = self._calendar(now)
        month, day = int(parts[1]), int(parts[2])
        if parts[3]:
            return days.spell((calendar.full_year(int(parts[3])), month, day))
        return days.spell(calendar.in_year(month, day))

    def _calendar(self, now: datetime) -> days.Calendar:
        return days.Calendar(now.date(), self._when)
