"""What the rules for dates share."""

import re
from collections.abc import Callable, Iterable, Mapping
from datetime import date, timedelta
from functools import partial

from offhook.languages import days
from offhook.languages.days import Calendar, Day
from offhook.languages.en import numerals
from offhook.languages.en.numerals import value_of
from offhook.languages.en.values.pieces import COUNTED, ORDINAL, SMALL, TWO_DIGIT, UNIT
from offhook.languages.grammar import Found, Meanings, Rule, any_of, word_set
from offhook.languages.value_type import UNFINISHED, When

# None is a day that the words do not settle.
Days = Mapping[Day | None, float]
Read = Callable[[Found, Calendar], Days]
DateRule = tuple[str, Read]
UNSETTLED: Days = {None: 1.0}

WEEKDAYS = {n: number for number, name in enumerate(numerals.WEEKDAYS) for n in (name, f"{name}s")}
WEEKDAYS |= {"mon": 0, "tue": 1, "tues": 1, "wed": 2, "thu": 3, "thur": 3, "thurs": 3, "fri": 4}
WEEKDAYS |= {"sat": 5, "sun": 6}
MONTHS = {n: number for number, name in enumerate(numerals.MONTHS, 1) for n in (name, name[:3])}
MONTHS["sept"] = 9
STEPS = {"this": 0, "the": 0, "next": 1, "last": -1}
# A booking is hardly ever further off than this.
NEAR_YEARS = 2
WORKING_DAYS = range(5)
# After an ordinal, these show that it ranks something.
_RANKED = word_set(
    """one class time option choice flight train floor street avenue thing available thought
    thoughts try attempt opinion visit cousin birthday anniversary grade year half"""
)
# "May" is a verb too: "two may come".
AFTER_THE_VERB_MAY = word_set("be have i we come")

WEEKDAY = rf"(?P<weekday>{any_of(WEEKDAYS)})"
MONTH = rf"(?P<month>{any_of(MONTHS)})"
DAY = rf"(?P<day>{ORDINAL}|{SMALL})"
STEP = "(?P<step>this|next|last)"
LEAD = rf"(?:(?:this |next )?{WEEKDAY} )?"
_PAIR = rf"(?:{TWO_DIGIT}|(?:oh|o|zero) {UNIT}|0\d)"
_NO_UNIT = rf"(?! (?:am|pm|oclock|{any_of(COUNTED)}|{UNIT}) )"
YEAR = (
    rf"(?:(?P<century>nineteen|twenty) (?:(?<=nineteen )and )?"
    rf"(?P<year>{_PAIR}|hundred(?! (?:and )?{SMALL} ))"
    r"|(?P<full>(?:19|20)\d\d"
    rf"|two thousand(?: (?:and )?{SMALL})?|nineteen hundred (?:and )?{SMALL}))"
)
SHORT_YEAR = rf"(?P<short>{_PAIR})"
IN_YEAR = (
    rf"(?: (?:(?:of |in )?(?:{YEAR}|{STEP} year)|(?:of )?{SHORT_YEAR}(?! {TWO_DIGIT} ))"
    rf"(?:{_NO_UNIT}|(?<=\d{{4}})(?! {any_of(COUNTED)} )))?"
)
IN_FULL_YEAR = rf"(?: (?:of |in )?(?:{YEAR}|{STEP} year){_NO_UNIT})?"

COUNT = rf"(?:a couple of|a couple|a|{SMALL})"
_DAYS_IN = {"day": 1, "night": 1, "week": 7, "fortnight": 14}
_MONTHS_IN = {"month": 1, "year": 12}
_PERIOD = (
    r"(?:(?:working |business )?(?:days|day)|weeks|week|fortnights|fortnight"
    r"|months|month|years|year)"
)
_SOME = "(?:a few|few|several|some)"
_TERM = rf"(?:{COUNT}|{_SOME})(?: and a half| or {SMALL})? {_PERIOD}(?: and a half| or so| or two)?"
# "Two weeks and a day".
LENGTH = rf"(?P<length>{_TERM}(?: and {_TERM})?)"
_INEXACT = word_set("few several some half or")
WEEK = (
    r"(?P<week>(?:this coming|this|next|last) week|(?:the )?week (?:after next|before last)"
    rf"|in {COUNT} (?:weeks|week|fortnight)(?: time)?"
    rf"|{COUNT} (?:weeks|week|fortnight) (?:from now|from today|ago))"
)
OTHER_MONTH = (
    r"(?P<months>(?:this|next|last) month|the month after next|the month before last"
    r"|the month(?! of | after | before ))"
)


def on(day: date | None, weight: float = 1.0) -> Days:
    return {days.day_of(day) if day else None: weight}


def weighted(dates: Mapping[date, float]) -> Days:
    return {days.day_of(day): weight for day, weight in dates.items()}


def count_of(phrase: str) -> int:
    return 2 if "couple" in phrase else value_of(phrase) or 1


def moved(start: date, length: str, way: int) -> date | None:
    """By a `LENGTH`, forwards or backwards; None if that is as loose as "a few days"."""
    if not _INEXACT.isdisjoint(length.split()):
        return None
    for term in length.split(" and "):
        count, unit = way * count_of(term), term.split()[-1].removesuffix("s")
        if unit in _MONTHS_IN:
            start = days.months_on(start, count * _MONTHS_IN[unit])
        elif re.search("working|business", term):
            start = days.counted(start, count, WORKING_DAYS)
        else:
            start += timedelta(count * _DAYS_IN.get(unit, 1))
    return start


def periods_ahead(phrase: str) -> int:
    """The weeks in a `WEEK`, or the months in an `OTHER_MONTH`."""
    said = phrase.split()
    if said[-2] in ("after", "before"):
        return 2 * STEPS[said[-1]]
    if said[0] in STEPS:
        return STEPS[said[0]]
    return count_of(phrase) * (2 if "fortnight" in said else 1) * (-1 if "ago" in said else 1)


def named_year(found: Found, calendar: Calendar) -> int | None:
    if found["century"]:
        return 100 * value_of(found["century"]) + value_of(found["year"])
    if year := found["full"] or found["short"]:
        return calendar.full_year(value_of(year))
    return calendar.today.year + STEPS[found["step"]] if found["step"] else None


def is_no_year(found: Found, calendar: Calendar) -> bool:
    """For a day to come, the "eleven" of "March 20th, eleven" is an hour or a count."""
    short = value_of(found["short"]) if found["short"] else None
    if short is None or short > 31 or calendar.when != "future":
        return False
    return abs(short - calendar.today.year % 100) > NEAR_YEARS


def in_named_year(found: Found, calendar: Calendar, month: int, day: int) -> Day:
    year = named_year(found, calendar)
    return calendar.in_year(month, day) if year is None else (year, month, day)


def held_date(found: Found) -> date | None:
    """None too for a year so remote that counting from it could leave the calendar."""
    day = days.parse(found.held)
    return days.real(day) if day and 1000 < day[0] < 3000 else None


def spelled(
    rules: Iterable[DateRule], when: When, guesses_year: bool, day_first: bool
) -> list[Rule]:
    def meanings(read: Read, found: Found) -> Meanings:
        calendar = Calendar(found.now.date(), when, guesses_year, day_first)
        return {days.spell(d) if d else UNFINISHED: w for d, w in read(found, calendar).items()}

    return [(pattern, partial(meanings, read)) for pattern, read in rules]


def is_a_rank(found: Found) -> bool:
    """ "The second one", unlike "the ninth, one seat"."""
    counts = found.after == "one" and not COUNTED.isdisjoint(found.words[found.end + 1 :][:1])
    return found.after in _RANKED and not counts
