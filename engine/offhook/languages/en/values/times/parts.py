"""Corrections of one part of a time that is held: its hour, its minutes or its half of the day."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from offhook.acts import Problem
from offhook.languages.en import numerals
from offhook.languages.en.values.pieces import AFTER_A_NUMBER, COUNTED, SMALL, TWO_DIGIT, UNIT
from offhook.languages.en.values.times.clock import (
    DAY,
    LEADS,
    clock_value,
    minutes_of,
    minutes_past,
)
from offhook.languages.grammar import Found, Meanings, Rule

_Check = Callable[[str, datetime], Problem | None]

_HOUR_OF_12 = (
    rf"(?P<half_past>half (?:past )?)?(?P<hour>{UNIT}|ten|eleven|twelve|[1-9]|1[0-2])"
    rf"(?:(?P<mark> oclock)|[ :](?P<minute>(?:oh|o|zero) {UNIT}|{TWO_DIGIT}|\d\d))?"
)
_NO_HALF = r"(?! (?:am|pm|oclock|in the \w+|at night|morning|afternoon|evening|tonight) )"
_SAME_PART_OF_DAY = 170
# The hours in which a time that is held may be moved to each part of the day.
_HOURS_OF = {"morning": range(5, 12), "afternoon": range(12, 18), "evening": range(17, 23)}
_HOURS_OF |= {"night": range(19, 24), "am": range(12), "pm": range(12, 24)}


def part_rules(problem: _Check) -> list[Rule]:
    return [
        (rf"(?P<offset>half|(?:a )?quarter|{SMALL}) (?P<way>past|to)(?= $)", _other_offset),
        (rf"(?:at )?{_HOUR_OF_12}{_NO_HALF}", partial(_other_hour, problem)),
        (rf"(?P<minute>(?:oh|o|zero) {UNIT}|{TWO_DIGIT}){_NO_HALF}", _other_minute),
        (r"(?:in the |at )?(?P<half>am|pm|morning|afternoon|evening|night)", _other_half),
    ]


def _apart(one: int, other: int) -> int:
    return min((one - other) % DAY, (other - one) % DAY)


def _other_minute(found: Found) -> Meanings:
    held, minute = minutes_of(found.held), numerals.value_of(found["minute"])
    if held is None or not held % 60 or minute > 59 or found.after not in AFTER_A_NUMBER:
        return {}
    if not found.inner and found.before in ("for", *LEADS):
        return {}
    # A bare "eleven" is an hour or a party, for nobody asks for eleven minutes past.
    if minute % 5 and not (found.inner or held % 5 or found["minute"].startswith(("o", "zero"))):
        return {}
    # Ten, eleven and twelve are more often hours.
    return {clock_value(held - held % 60 + minute): 0.5 if 10 <= minute <= 12 else 1.0}


def _other_offset(found: Found) -> Meanings:
    """Of the hour that was named, which for 7:45 is eight."""
    held = minutes_of(found.held)
    return {} if held is None else {clock_value((held + 29) // 60 * 60 + minutes_past(found)): 1.0}


def _other_half(found: Found) -> Meanings:
    held = minutes_of(found.held)
    if held is None or found.before in ("good", "i", "early", "late", "this"):
        return {}
    hours = _HOURS_OF[found["half"]]
    twin = (held + DAY // 2) % DAY
    # Within a sentence, both halves of "seven" are tried, and one of them is right already.
    meant = [each for each in (twin, held)[: 2 if found.inner else 1] if each // 60 in hours]
    return {clock_value(each): 1.0 for each in meant}


def _other_hour(problem: _Check, found: Found) -> Meanings:
    """After 7:15 PM, "eight" is in the evening too, and may be a quarter past."""
    held, hour = minutes_of(found.held), numerals.value_of(found["hour"])
    # In "for four, I mean five", nothing shows that either is a time.
    if held is None or not 1 <= hour <= 12 or (len(found.inner) == 1 and found.inner[0].isalpha()):
        return {}
    minute = 30 if found["half_past"] else numerals.value_of(found["minute"])
    counts = found.before == "for" and not found.inner
    is_a_clock = found["half_past"] and found.after not in COUNTED
    if minute > 59 or not (is_a_clock or found.after in AFTER_A_NUMBER) or counts:
        return {}
    am = 60 * (hour % 12) + minute
    gap, meant = min((_apart(held, each), each) for each in (am, am + DAY // 2))
    if gap > _SAME_PART_OF_DAY or problem(clock_value(meant), found.now):
        return {}
    bare = not (found["minute"] or found["mark"] or found["half_past"])
    kept = {clock_value(meant + held % 60): 0.2} if bare and hour % 12 != held // 60 % 12 else {}
    return kept | {clock_value(meant): 1.0}
