"""Whose time a booking takes, and from when to when."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from offhook.acts import Facts
from offhook.domain.diary.model import DURATION, Diary
from offhook.domain.durations import minutes_in
from offhook.domain.hours import DAY_MINUTES, Span
from offhook.domain.model import Domain
from offhook.domain.spans import merged, moment
from offhook.turn import Booking, Busy


class Hold(NamedTuple):
    reference: str
    # More than one, where the booking does not say whom it is with.
    staff: tuple[str, ...]
    # With its buffer.
    span: Span


def hold_of(booking: Booking, diary: Diary, domain: Domain) -> Hold | None:
    """What the diary no longer knows is taken at its most, so that no edit frees a place."""
    facts = booking.slots
    names = [name for name in diary.services_in(facts) if name in diary.services]
    is_known = names and len(names) == len(diary.services_in(facts))
    longest = max(diary.services, key=lambda name: diary.services[name].minutes)
    visit = diary.visit(names if is_known else [*names, longest])
    minutes = int(facts[DURATION]) if facts.get(DURATION, "").isdecimal() else visit.minutes
    span = span_of(facts, diary.day, diary.time, minutes + visit.buffer, domain)
    who = facts.get(diary.who)
    if who in diary.staff and who:
        staff = [who]
    elif who in domain.spec.retired:
        staff = []
    else:
        staff = [name for name, worker in diary.staff.items() if worker.services >= {*names}]
    return Hold(booking.reference, tuple(staff), span) if span else None


def sitting_of(task: str, facts: Facts, domain: Domain) -> Span | None:
    """For a task whose capacity `lasts`."""
    spec = domain.tasks[task]
    lasts = spec.capacity and spec.capacity.lasts
    return span_of(facts, *spec.when(domain.spec), minutes_in(lasts), domain) if lasts else None


def span_of(facts: Facts, day: str, time: str, minutes: int, domain: Domain) -> Span | None:
    """One without a time takes its whole day, and one without a day takes nothing."""
    with suppress(ValueError):
        on = date.fromisoformat(facts.get(day, ""))
        minute = domain.types[time].position(facts.get(time, "")) if time else None
        if minute is None:
            return moment(on, 0, domain.zone), moment(on, DAY_MINUTES, domain.zone)
        start = moment(on, int(minute), domain.zone)
        return start, start + minutes
    return None


def busy_with(holds: Iterable[Hold], without: str | None = None) -> Busy:
    spans = defaultdict(list)
    for reference, staff, span in holds:
        for name in staff if reference != without else ():
            spans[name].append(span)
    return Busy({name: merged(each) for name, each in spans.items()})
