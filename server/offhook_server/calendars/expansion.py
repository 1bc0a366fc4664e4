"""Turns iCalendar text into busy times. It is a program: text on its input, JSON on its output.

A rule of recurrence can take any amount of time and memory, and a large calendar takes seconds to
read. So this runs in a process of its own, which has limits and holds up no call's audio.
"""

import json
import os
import re
import resource
import sys
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from math import ceil
from typing import Any
from zoneinfo import ZoneInfo

import recurring_ical_events
from icalendar import Calendar, Component

MOST_EVENTS = 20_000

_MOST_CPU_S, _MOST_MEMORY = 30, 1 << 30
_OPENING = re.compile(rb"^(?:\xef\xbb\xbf)?BEGIN:VCALENDAR", re.IGNORECASE | re.MULTILINE)
# Before a fold, a space is a part of the value.
_TRAILING = re.compile(rb"(?<![ \t])[ \t]+$(?!\n[ \t]+\S)", re.MULTILINE)
_RECURRING = ("RRULE", "RDATE", "RECURRENCE-ID")
_TIMES = ("DTSTART", "DTEND", "DURATION", "EXDATE", *_RECURRING)


class Unreadable(Exception):
    """Its message quotes nothing from the calendar, which is private."""


def busy_times(
    text: bytes, first: date, last: date, zone: ZoneInfo | None, own_ending: str
) -> list[tuple[int, int]]:
    """In minutes since the epoch. Events whose UID has `own_ending` are the line's own bookings."""
    begin, end = (_placed(day, zone) for day in (first, last))
    text = _TRAILING.sub(b"", b"\n".join(text.splitlines()))
    calendars = Calendar.from_ical(text, multiple=True)
    # The library drops one that is cut short.
    begun = len(_OPENING.findall(text))
    if not calendars or [each.name for each in calendars] != ["VCALENDAR"] * begun:
        raise Unreadable("it is not a whole iCalendar file")
    found = []
    for calendar in calendars:
        calendar.subcomponents = [
            part
            for part in calendar.subcomponents
            if not (str(part.get("UID", "")).endswith(own_ending) or _is_over(part, first))
        ]
        for starts, ends in (*_events(calendar, begin, end), *_periods(calendar)):
            start_s, end_s = (_placed(each, zone).timestamp() for each in (starts, ends))
            if start_s < end_s:
                found.append((int(start_s // 60), ceil(end_s / 60)))
    if len(found) > MOST_EVENTS:
        raise Unreadable(f"it has more than {MOST_EVENTS:,} events to come")
    return found


def _events(calendar: Component, begin: datetime, end: datetime) -> Iterator[tuple[date, date]]:
    for event in calendar.walk("VEVENT"):
        _check(event)
    for event in recurring_ical_events.of(calendar).between(begin, end):
        marks = (str(event.get(name, "")).upper() for name in ("TRANSP", "STATUS"))
        if {"TRANSPARENT", "CANCELLED"}.isdisjoint(marks):
            yield event["DTSTART"].dt, event["DTEND"].dt


def _periods(calendar: Component) -> Iterator[tuple[date, date]]:
    for part in calendar.walk("VFREEBUSY"):
        for period in _all(part, "FREEBUSY"):
            if period.params.get("FBTYPE", "BUSY").upper() != "FREE":
                yield period.start, period.end


def _check(event: Component) -> None:
    """The libraries pass over what they cannot read, which would make that time look free."""
    if "DTSTART" not in event or any(name in (None, *_TIMES) for name, _ in event.errors):
        raise Unreadable("it has an event whose time cannot be read")
    for value in (*_all(event, "DTSTART"), *_all(event, "DTEND")):
        if "TZID" in value.params and isinstance(value.dt, datetime) and not value.dt.tzinfo:
            raise Unreadable(f"its event on {value.dt:%Y-%m-%d} is in an unknown time zone")
    for rule in _all(event, "RRULE"):
        if {"SECONDLY", "MINUTELY"} & {*rule.get("FREQ", ())}:
            raise Unreadable("it has an event that recurs by the second or minute")


def _is_over(part: Component, first: date) -> bool:
    """Most of a calendar is its past, where even a damaged event does no harm."""
    if part.name != "VEVENT" or any(name in part for name in _RECURRING):
        return False
    if any(name in _RECURRING for name, _ in part.errors):
        return False
    with suppress(ValueError, AttributeError):
        latest: int = max(part.get(name).dt.toordinal() for name in ("DTSTART", "DTEND"))
        return latest < (first - timedelta(2)).toordinal()
    return False


def _all(part: Component, name: str) -> list[Any]:
    found = part.get(name, [])
    return found if isinstance(found, list) else [found]


def _placed(when: date, zone: ZoneInfo | None) -> datetime:
    """A whole day, and a time that names no zone, go by the line's clock."""
    moment = when if isinstance(when, datetime) else datetime.combine(when, time())
    if moment.tzinfo:
        return moment
    return moment.replace(tzinfo=zone) if zone else moment.astimezone()


def main(first: str, last: str, zone: str, own_ending: str) -> None:
    os.nice(5)
    for kind, most in ((resource.RLIMIT_CPU, _MOST_CPU_S), (resource.RLIMIT_AS, _MOST_MEMORY)):
        # macOS takes no limit on memory.
        with suppress(ValueError, OSError):
            resource.setrlimit(kind, (most, most))
    days = date.fromisoformat(first), date.fromisoformat(last)
    answer: object
    try:
        text = sys.stdin.buffer.read()
        answer = busy_times(text, *days, ZoneInfo(zone) if zone else None, own_ending)
    except Unreadable as error:
        answer = str(error)
    except MemoryError:
        answer = "its events recur too often to work out"
    except Exception:
        answer = "it cannot be read as iCalendar"
    json.dump(answer, sys.stdout)


if __name__ == "__main__":
    main(*sys.argv[1:])
