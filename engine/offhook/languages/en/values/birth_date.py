"""Dates of birth."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime

from offhook.acts import Problem
from offhook.languages import days
from offhook.languages.en.numerals import CARDINALS, TENS
from offhook.languages.en.values.date import Date
from offhook.languages.en.values.dates.pieces import SHORT_YEAR, YEAR, named_year
from offhook.languages.en.values.pieces import FILLERS, EnglishGrammar
from offhook.languages.grammar import Found, Meanings, word_set
from offhook.languages.value_type import BirthDateType, Match, SlotLimits, When, Words

_LEAP_YEAR = 2000
_LONGEST_LIFE = 130
_OF_BIRTH = re.compile(r"date ?of ?birth|birth ?date|\bd ?o ?b\b")
# These may also be about a party, or a baby who is due.
_OF_A_PAST_BIRTH = re.compile(r"\bborn\b|\bbirth ?day|\bb ?day\b|^birth$")
_BEFORE_A_YEAR = re.compile(r"\b(born|year|birth)( (in|is|was|back|of))*$")
_THE_YEAR = re.compile(r"\bthe years?\b")
_LINKS = FILLERS | word_set("in on of the and that thats was is it year")


def is_birth_date(name: str, when: When, wordings: Sequence[str]) -> bool:
    """By what the slot is called, and how it is asked for."""
    if when == "future":
        return False
    texts = [re.sub(r"[\W_]+", " ", t).lower().strip() for t in (name, *wordings)]
    signs = (_OF_BIRTH, _OF_A_PAST_BIRTH) if when == "past" else (_OF_BIRTH,)
    return name == "born" or any(sign.search(text) for sign in signs for text in texts)


def _year(found: Found) -> Meanings:
    # Among other figures, it is a part of a phone number.
    if any(word in CARDINALS or word.isdigit() for word in (found.before, found.after)):
        return {}
    return {f"{named_year(found, days.Calendar(found.now.date(), 'past')):04}": 1.0}


_FULL_YEARS = EnglishGrammar((YEAR, _year))
_YEARS = EnglishGrammar((f"{YEAR}|{SHORT_YEAR}", _year))


class BirthDate(Date, BirthDateType):
    _of_birth = True

    def __init__(self, day_first: bool = False) -> None:
        super().__init__(SlotLimits(when="past"), day_first)

    def find(self, words: Words, now: datetime) -> Iterable[Match]:
        """A year that is said apart goes with the nearest day and month."""
        matches = list(super().find(words, now))
        for year in _FULL_YEARS.find(words, now):
            yearless = [match for match in matches if self.lacks_year(match.value)]
            if not yearless or any(m.start < year.end and year.start < m.end for m in matches):
                continue
            nearest = min(yearless, key=lambda m: max(m.start - year.end, year.start - m.end))
            between = words[min(nearest.end, year.end) : max(nearest.start, year.start)]
            linked = _LINKS.issuperset(between)
            if linked or _BEFORE_A_YEAR.search(" ".join(words[: year.start])):
                whole = replace(nearest, value=self.with_year(nearest.value, year.value))
                if linked:
                    start, end = min(whole.start, year.start), max(whole.end, year.end)
                    whole = replace(whole, start=start, end=end)
                matches[matches.index(nearest)] = whole
        return matches

    def amended(self, held: str, words: Words, now: datetime) -> Iterable[Match]:
        """Where the year is all that is missing, any words that give one will do."""
        if self.lacks_year(held) and (year := self._year_in(words, now)):
            return [Match(0, len(words), self.with_year(held, year))]
        parts, said = list(super().amended(held, words, now)), " ".join(words)
        is_named = _OF_BIRTH.search(said) or _OF_A_PAST_BIRTH.search(said) or _THE_YEAR.search(said)
        new = [part for part in parts if part.value != held]
        if (
            is_named
            and len({part.value for part in new}) == 1
            and "not" not in words[: new[0].start][-1:]
        ):
            # "I was born on the sixteenth" says nothing else.
            return [replace(new[0], start=0, end=len(words), composed=True)]
        return parts

    def _year_in(self, words: Words, now: datetime) -> str | None:
        """The year, if that is all that the words say of a date: "it's 1984", "eighty four"."""
        years = _YEARS.find(words, now)
        if len(years) != 1 or any(super().find(words, now)):
            return None
        year = years[0]
        rest = words[: year.start] + words[year.end :]
        cued = _BEFORE_A_YEAR.search(" ".join(words[: year.start]))
        plain = (_LINKS | word_set("sorry oh yes no i said meant")).issuperset(rest)
        return year.value if cued or plain else None

    def is_part_of_year(self, word: str) -> bool:
        return word == "nineteen" or TENS.get(word, 0) > 30 or (len(word) == 4 and word.isdecimal())

    def problem(self, value: str, now: datetime) -> Problem | None:
        parts = days.parse(value)
        if parts is None or parts[0] >= now.year - _LONGEST_LIFE:
            return super().problem(value, now)
        return "no_year" if days.real((_LEAP_YEAR, *parts[1:])) else "no_such_date"

    def _calendar(self, now: datetime) -> days.Calendar:
        return days.Calendar(now.date(), "past", guesses_year=False)
