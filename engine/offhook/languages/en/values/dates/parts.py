"""What a day, a month, a year or a weekday, said by itself, makes of a date that is held."""

from datetime import timedelta

from offhook.languages import days
from offhook.languages.days import Calendar, Day
from offhook.languages.en.numerals import ORDINALS, value_of
from offhook.languages.en.values.dates.pieces import (
    AFTER_THE_VERB_MAY,
    DAY,
    LEAD,
    MONTH,
    MONTHS,
    NEAR_YEARS,
    SHORT_YEAR,
    STEP,
    WEEKDAY,
    WEEKDAYS,
    YEAR,
    DateRule,
    Days,
    held_date,
    is_a_rank,
    named_year,
    on,
    weighted,
)
from offhook.languages.en.values.pieces import ORDINAL
from offhook.languages.grammar import Found

_WEEK = 7


def _day(found: Found, calendar: Calendar) -> Days:
    held, number = days.parse(found.held), value_of(found["day"])
    if held is None or not 1 <= number <= 31 or is_a_rank(found) or found.before == "a":
        return {}
    if found.text.endswith("the one"):
        return {}
    if found["day"].split()[-1] not in ORDINALS and not found["the"]:
        # A bare number is more often a count or an hour, unless it follows one that was a day.
        cardinal = found.inner and found.inner[0] in MONTHS and found.inner[-1] not in ORDINALS
        if found.after or not (cardinal if calendar.guesses_year else held[0] != days.NO_YEAR):
            return {}
    kept, was = (*held[:2], number), held_date(found)
    if was is None or not calendar.guesses_year:
        return {kept: 1.0}
    beside = (days.months_on(was, months) for months in (-1, 1))
    near = (days.real((other.year, other.month, number)) for other in beside)
    dates = {day: 0.5 for day in near if day and abs((day - was).days) < _WEEK}
    dates |= {day: 1.0 for day in (days.real(kept),) if day}
    weekday = WEEKDAYS.get(found["weekday"])
    dates = {
        day: weight
        for day, weight in dates.items()
        if calendar.allows(day) and weekday in (None, day.weekday())
    }
    if not dates:
        return {} if days.real(kept) else {kept: 1.0}
    return weighted({day: weight / max(dates.values()) for day, weight in dates.items()})


def _in_its_year(held: Day, calendar: Calendar, month: int, day: int) -> Day:
    """A year that was only the line's guess is guessed again."""
    guessed = calendar.in_year(*held[1:]) == held
    return calendar.in_year(month, day) if guessed else (held[0], month, day)


def _month(found: Found, calendar: Calendar) -> Days:
    held = days.parse(found.held)
    if held is None or (found.text.endswith("may") and found.after in AFTER_THE_VERB_MAY):
        return {}
    day = value_of(found["day"]) if found["day"] else held[2]
    if not 1 <= day <= 31:
        return {}
    kept = _in_its_year(held, calendar, MONTHS[found["month"]], day)
    next_one = calendar.in_year(*kept[1:])
    if found["day"] and not found.inner and calendar.when != "past" and kept > next_one:
        # A day and its month are a whole date, and the far year may be what was wrong.
        return {next_one: 1.0, kept: 0.2}
    return {kept: 1.0}


def _year(found: Found, calendar: Calendar) -> Days:
    held, year = days.parse(found.held), named_year(found, calendar)
    if held is None or year is None:
        return {}
    if calendar.guesses_year:
        # "Nineteen thirty" and "twenty fifteen" are times of day as well.
        plausible = calendar.when == "past" or 0 <= year - calendar.today.year <= NEAR_YEARS
        return {(year, *held[1:]): 1.0} if plausible and not found["short"] else {}
    if found["short"] and held[0] != days.NO_YEAR and 10 <= value_of(found["short"]) <= 31:
        return {}
    return {(year, *held[1:]): 1.0}


def _weekday(found: Found, calendar: Calendar) -> Days:
    """A date beyond the coming week stays in its week: "the 16th", then "no, Wednesday"."""
    held, weekday = held_date(found), WEEKDAYS[found["weekday"]]
    if held is None or calendar.when == "past" or found.before in ("this", "next", "last"):
        return {}
    if held - calendar.today < timedelta(_WEEK) and not {"next", "week"} & set(found.inner):
        return {}
    neighbour = days.nearest(held, weekday)
    day = neighbour if abs((neighbour - held).days) <= 1 else days.in_week_of(held, weekday)
    if not calendar.allows(day):
        return {}
    coming = {} if day == held or found.inner else calendar.weekday(weekday, "")
    return {**weighted({other: 0.2 * weight for other, weight in coming.items()}), **on(day)}


RULES: tuple[DateRule, ...] = (
    (rf"(?:on )?{MONTH} (?:the )?{DAY}", _month),
    (rf"(?:on )?(?:the )?(?P<day>{ORDINAL}) (?:of )?{MONTH}", _month),
    (rf"(?:in )?(?:{YEAR}|{STEP} year)", _year),
    (rf"(?:on )?{LEAD}(?P<the>the )?{DAY}", _day),
    (rf"(?:in )?{SHORT_YEAR}", _year),
    (rf"(?:in |of )?{MONTH}", _month),
    (rf"(?:on )?(?:the )?{WEEKDAY}", _weekday),
)
