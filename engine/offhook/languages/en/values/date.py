"""Dates, spelled 2019-03-10."""

import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from functools import cache
from random import Random

from offhook.acts import Problem
from offhook.languages import days
from offhook.languages.clock import DayType
from offhook.languages.composition import Composition
from offhook.languages.en import numerals
from offhook.languages.en.values.dates import neighbours, offsets
from offhook.languages.en.values.dates.parts import RULES as PARTS
from offhook.languages.en.values.dates.pieces import MONTHS, NEAR_YEARS, spelled
from offhook.languages.en.values.dates.plain import BIRTH_RULES, RULES
from offhook.languages.en.values.pieces import (
    AROUND_A_PART,
    SMALL,
    EnglishComposition,
    EnglishGrammar,
    EnglishType,
    corrections,
    recount,
)
from offhook.languages.grammar import Grammar, outermost
from offhook.languages.value_type import UNFINISHED, Match, SlotLimits, When, Words

_NEAR_DAYS, _UNLIKE = 3, 0.3


@cache
def _grammars(when: When, of_birth: bool, day_first: bool) -> tuple[Grammar, Composition, Grammar]:
    """Of plain dates, of what is built on them, and of their parts."""
    whole, part, offset = (
        spelled(rules, when, not of_birth, day_first)
        for rules in (BIRTH_RULES if of_birth else RULES, PARTS, offsets.RULES)
    )
    grammar, counted = EnglishGrammar(*whole), EnglishComposition(*offset)

    def find(words: Words, now: datetime) -> list[Match]:
        return counted.built_on(grammar.find(words, now), words, now)

    units = "days|day|weeks|week|months|month"
    composition = EnglishComposition(recount(units, find), *corrections(part), *offset)
    return grammar, composition, EnglishGrammar(*part)


class Date(EnglishType, DayType):
    name = "date"
    max_keys = 8
    _of_birth = False

    def __init__(self, limits: SlotLimits, day_first: bool = False) -> None:
        self._when, self._day_first = limits.when, day_first
        grammars = _grammars(limits.when, self._of_birth, day_first)
        self._grammar, self._composition, self._parts = grammars

    def find(self, words: Words, now: datetime) -> Iterable[Match]:
        """What is counted from now is built on today: "three Fridays from now" is no party."""
        return [
            replace(match, composed=True) if words[match.end - 1] in ("now", "ago") else match
            for match in super().find(words, now)
        ]

    def _composed(self, plain: list[Match], words: Words, now: datetime) -> list[Match]:
        births = [match for match in plain if self._is_long_ago(match.value, now)]
        # Before, for "the day after Thursday, tomorrow", and after, for "a week today, the 10th".
        matches = neighbours.said_twice([match for match in plain if match not in births], words)
        matches = self._composition.built_on(matches, words, now)
        matches = neighbours.said_twice(neighbours.sharing_a_month(matches, words), words)
        return list(outermost((*matches, *births)))

    def _is_long_ago(self, value: str, now: datetime) -> bool:
        """Too long to be a slip for a day to come. It is a date of birth, and lends no month."""
        parts = days.parse(value) if self._when == "future" else None
        return parts is not None and parts[0] < now.year - NEAR_YEARS

    def is_night(self, day: str, words: Words, now: datetime) -> bool:
        found = list(self.find(words, now))
        # A weekday may have been moved to the week that is in question.
        named = [match for match in found if match.value == day] or found
        return bool(named) and all(neighbours.is_night(match, words) for match in named)

    def amended(self, held: str, words: Words, now: datetime) -> Iterable[Match]:
        """A month that the caller names outranks the one that is held."""
        found = list(super().amended(held, words, now))
        if MONTHS.keys().isdisjoint(words) or not any(self.find(words, now)):
            return found
        return [
            each for each in found if not MONTHS.keys().isdisjoint(words[each.start : each.end])
        ]

    def by_figure(self, held: str, words: Words, now: datetime) -> Iterable[Match]:
        figure, was = tuple(word for word in words if word not in AROUND_A_PART), days.parse(held)
        # "Make it 18" changes a count.
        if not (was and re.fullmatch(SMALL, " ".join(figure))) or "make" in words:
            return []
        day = numerals.value_of(" ".join(figure))
        is_a_slip = day % 10 == was[2] % 10 or abs(day - was[2]) <= _NEAR_DAYS
        return [
            replace(each, start=0, end=len(words), weight=1.0 if is_a_slip else _UNLIKE)
            for each in self.amended(held, ("the", *figure), now)
            if each.weight == 1
        ]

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
            return "vague" if value == UNFINISHED else None
        day = days.real(parts)
        if day is None:
            return "no_such_date"
        if self._when == "future" and day < now.date():
            return "past"
        return "future" if self._when == "past" and day > now.date() else None

    def fits_unasked(self, value: str, weight: float, now: datetime) -> bool:
        """Next week is no date of birth, and a day in 1980 is none to come."""
        if self._is_long_ago(value, now):
            return False
        problem = self.problem(value, now)
        return problem != "future" and (problem != "vague" or self._when != "past")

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
        """Two keys each for the month and day, in the region's order, then any year."""
        parts = re.fullmatch(r"([0-9]{2})([0-9]{2})([0-9]{2}|[0-9]{4})?", keys)
        if not parts:
            return None
        month, day = map(int, parts.group(2, 1) if self._day_first else parts.group(1, 2))
        if not (1 <= month <= 12 and day <= 39):
            return None
        calendar = self._calendar(now)
        if parts[3]:
            return days.spell((calendar.full_year(int(parts[3])), month, day))
        return days.spell(calendar.in_year(month, day))

    def _calendar(self, now: datetime) -> days.Calendar:
        return days.Calendar(now.date(), self._when)
