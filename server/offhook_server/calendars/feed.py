"""A diary's bookings as iCalendar."""

import hashlib
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from offhook.conversation.privacy import Privacy
from offhook.dialogue.tasks.stored import Stored
from offhook.domain.diary.model import DURATION
from offhook.domain.model import Domain
from offhook.errors import OffhookError
from offhook.languages.value_type import ANY_DAY
from offhook_server.store import tables
from offhook_server.store.bookings.feeds import Feeds, History

PATH = "/calendars/"

_KEPT_AFTER = timedelta(days=30)
_CLOSING = b"END:VCALENDAR\r\n"


class _Visit(NamedTuple):
    uid: str
    revision: int
    changed: datetime
    # In minutes since the epoch.
    start: int
    end: int
    is_cancelled: bool
    summary: str
    description: str


def uid_ending(line: str) -> str:
    """By this a line knows its own events, when they come back in somebody's calendar."""
    return f"@{_digest(line)[:12]}.offhook"


def path_of(secret: str) -> str:
    return f"{PATH}{secret}.ics"


def whose(domain: Domain, person: str | None) -> str | None:
    """As the staff sheet spells them today. None is the whole line."""
    staff = [name for diary in domain.diaries.values() for name in diary.staff]
    if not staff:
        raise OffhookError(f"{domain.name} has no diary, so it has no calendar")
    if person is None:
        return None
    for wanted in (person, domain.spec.renamed.get(person, person)):
        for name in staff:
            if name.casefold() == wanted.casefold():
                return name
    raise OffhookError(f"the staff of {domain.name} are {', '.join(staff)}")


def feed(feeds: Feeds, line: str, domain: Domain, person: str | None) -> bytes:
    # Imported here, so that a server that is never asked for a feed does not carry it.
    from icalendar import Calendar

    ahead = timedelta(max(diary.days_ahead for diary in domain.diaries.values()))
    histories = feeds.histories(line, tables.now() - _KEPT_AFTER - ahead)
    title = ": ".join(filter(None, (domain.spec.title or line, person)))
    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Offhook//Diary//EN")
    for name in ("name", "x-wr-calname"):
        calendar.add(name, _one_line(title))
    calendar.add("x-published-ttl", "PT15M")
    opening: bytes = calendar.to_ical().removesuffix(_CLOSING)
    return b"".join((opening, *map(_event, _visits(histories, line, domain, person)), _CLOSING))


def _visits(
    histories: Iterable[History], line: str, domain: Domain, person: str | None
) -> Iterable[_Visit]:
    stored, privacy = Stored(domain), Privacy(domain)
    oldest = (tables.now() - _KEPT_AFTER).timestamp() / 60
    for history in histories:
        booking = stored.respelled(history.booking)
        hold = stored.hold(booking)
        if not hold or hold.span[1] < oldest or (person and person not in hold.staff):
            continue
        diary = domain.diaries.get(booking.task) or next(iter(domain.diaries.values()))
        told = {
            name: _one_line(domain.types[name].write(value, ANY_DAY) if name != "note" else value)
            for name, value in privacy.shareable(booking.slots).items()
            if (name in domain.slots or name == "note") and name not in (diary.day, diary.time)
        }
        callers = (n for n in told if n in domain.slots and domain.types[n].name == "name")
        heading = [told.get(diary.what), told.get(next(callers, ""))]
        summary = ", ".join(filter(None, heading)) or domain.spec.title or line
        if not person and diary.who not in privacy.sensitive and len(hold.staff) == 1:
            summary = f"{hold.staff[0]}: {summary}"
        labels = {name: slot.label for name, slot in domain.slots.items()}
        (start, end), minutes = hold.span, booking.slots.get(DURATION, "")
        yield _Visit(
            # Not from its reference, which is short enough to be found from a digest.
            _digest(history.first_key)[:32] + uid_ending(line),
            history.revision,
            history.changed,
            start,
            start + int(minutes) if minutes.isdecimal() else end,
            history.is_cancelled,
            summary,
            "\n".join(f"{labels.get(name, name)}: {value}" for name, value in told.items()),
        )


# Calendar apps ask again and again, and writing an event is most of the work.
@lru_cache(maxsize=20_000)
def _event(visit: _Visit) -> bytes:
    from icalendar import Event

    event = Event()
    event.add("uid", visit.uid)
    event.add("sequence", visit.revision)
    for name in ("dtstamp", "last-modified"):
        event.add(name, visit.changed)
    for name, minute in (("dtstart", visit.start), ("dtend", visit.end)):
        event.add(name, datetime.fromtimestamp(60 * minute, UTC))
    event.add("status", "CANCELLED" if visit.is_cancelled else "CONFIRMED")
    event.add("transp", "TRANSPARENT" if visit.is_cancelled else "OPAQUE")
    event.add("summary", visit.summary)
    event.add("description", visit.description)
    text: bytes = event.to_ical()
    return text


def _one_line(text: str) -> str:
    """Some calendar apps show a description as HTML, so it has no angle brackets either."""
    return " ".join("".join(c if c.isprintable() and c not in "<>" else " " for c in text).split())


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
