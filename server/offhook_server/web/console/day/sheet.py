"""A line's days as the console lays them out: by its own dates, and in minutes by its own clock."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache, cached_property
from typing import NamedTuple

from pydantic import BaseModel, Field

from offhook.dialogue.tasks.blocks import Block, blockable
from offhook.dialogue.tasks.holds import sitting_of
from offhook.dialogue.tasks.stored import Stored
from offhook.domain.diary.model import DURATION, within
from offhook.domain.hours import DAY_MINUTES, Span
from offhook.domain.model import Domain
from offhook.domain.spans import moment, on_the_clock, overlap
from offhook.turn import Booking, Busy
from offhook_server.calls.tickets import NOTE
from offhook_server.store.bookings.book import Entry, State
from offhook_server.store.bookings.closures import StoredBlock
from offhook_server.store.bookings.index import slots_of_a_person
from offhook_server.web.console.day.gists import Gist, Gists


class Column(BaseModel):
    name: str
    # When they can be booked, and when their own calendar has them busy.
    hours: list[Span]
    elsewhere: list[Span] = []
    # Their calendar cannot be read, so callers are offered none of their time.
    unknown: bool = False


class Visit(Gist):
    """A booking on one of its days."""

    line: str
    reference: str
    state: State
    day: date
    start: int | None
    end: int | None
    # The end of the time that is kept free after it.
    held_until: int | None
    whose: str | None
    # It is under a block, and not yet over.
    clashes: bool = False
    # Of an order that is not yet done: what has sold out since.
    warnings: list[str] = Field(default=[])


class Blocked(BaseModel):
    line: str
    key: str
    whose: str | None
    note: str
    # Of this day, and then of the whole block.
    start: int
    end: int
    starts: str
    ends: str


class Day(BaseModel):
    day: date
    # The opening hours. Null for all lines at once, and for one that names none.
    hours: list[Span] | None
    columns: list[Column]
    blocks: list[Blocked]


class Placed(NamedTuple):
    entry: Entry
    day: date
    start: int | None
    whose: str | None = None
    # In minutes since the epoch. It is held for longer where it has a buffer.
    span: Span | None = None
    held: Span | None = None


class DaySheet:
    def __init__(self, line: str, domain: Domain) -> None:
        self.line, self.domain, self._stored = line, domain, Stored(domain)
        self._gists, self._placing = Gists(domain), cache(self._find_placing)

    @cached_property
    def places(self) -> list[str] | None:
        return blockable(self.domain)

    def placed(self, entries: Sequence[Entry], days: Sequence[date]) -> Iterator[Placed]:
        """One that runs through midnight is on both its days, and a return on each leg's."""
        wholes = {day: self.whole(day) for day in days}
        # Of a busy week's thousands, most share their place and time with another.
        alike: dict[object, list[Placed]] = {}
        for entry in entries:
            item = entry.present
            names = self._placing(item.task or "", *item.slots)
            key = item.task, names, *map(item.slots.get, names)
            if key in alike:
                yield from (Placed(entry, *other[1:]) for other in alike[key])
                continue
            booking = self.booking(entry)
            whose, span, held = self._place(booking)
            if span:
                own = (day for day, whole in wholes.items() if overlap(span, whole))
                alike[key] = [
                    Placed(entry, day, self._minute(span[0], day), whose, span, held) for day in own
                ]
                yield from alike[key]
            else:
                for day in (day for day in entry.days(self.domain) if day in days):
                    yield Placed(entry, day, self._start(entry, booking, day), whose)

    def booking(self, entry: Entry) -> Booking:
        item = entry.present
        made = Booking(item.reference or "", item.slots, tuple(item.items), item.task or "")
        return self._stored.respelled(made)

    def _find_placing(self, task: str, *stored: str) -> tuple[str, ...]:
        """Those of a booking's stored names on which its span, and whose it is, can depend."""
        domain = self.domain
        spec, renamed = domain.tasks.get(task), domain.spec.renamed
        if spec and spec.capacity and not spec.diary:
            deciding = {*spec.capacity.per, *spec.when(domain.spec)}
            return tuple(name for name in stored if name in deciding or name in renamed)
        staff = {diary.who for diary in domain.diaries.values()}
        personal = (slots_of_a_person(domain, with_sensitive=True) | {NOTE}) - staff
        return tuple(name for name in stored if name not in personal)

    def is_under(self, placed: Placed, block: Block) -> bool:
        span = placed.span or self.whole(placed.day)
        if not placed.span and placed.start is not None:
            start = moment(placed.day, placed.start, self.domain.zone)
            span = start, start + 1
        return overlap(span, block.span) and block.owner(self.domain) in (None, placed.whose)

    def visit(self, placed: Placed, with_phone: bool = True) -> Visit:
        booking, day = self.booking(placed.entry), placed.day
        gist = self._gists.of(booking, with_phone)
        return Visit(
            line=self.line,
            reference=booking.reference,
            state=placed.entry.state,
            day=day,
            start=placed.start,
            end=self._minute(placed.span[1], day) if placed.span else None,
            held_until=self._minute(placed.held[1], day) if placed.held else None,
            whose=placed.whose,
            **gist,
        )

    def day(self, day: date, blocks: Sequence[StoredBlock], calendars: Busy) -> Day:
        domain, whole = self.domain, self.whole(day)
        hours = [(start, min(end, DAY_MINUTES)) for start, end in domain.hours.on(day)]
        work: dict[str, list[Span]] = defaultdict(list)
        for diary in domain.diaries.values():
            for name in diary.bookable:
                work[name] += self._clipped(diary.shifts(diary.staff[name], day), day)
        columns = [
            Column(
                name=name,
                hours=own,
                elsewhere=self._clipped(within(calendars.spans.get(name, ()), *whole), day),
                unknown=name in calendars.unknown,
            )
            for name, own in (work or dict.fromkeys(self.places or (), hours)).items()
        ]
        return Day(
            day=day,
            hours=hours if domain.spec.hours or not hours else None,
            columns=columns,
            blocks=[self._blocked(b, day) for b in blocks if overlap(b.block.span, whole)],
        )

    def whole(self, day: date) -> Span:
        return moment(day, 0, self.domain.zone), moment(day, DAY_MINUTES, self.domain.zone)

    def _place(self, booking: Booking) -> tuple[str | None, Span | None, Span | None]:
        """Whose it is, how long it lasts, and how long it is held."""
        domain, slots = self.domain, booking.slots
        if diary := domain.diaries.get(booking.task):
            if (hold := self._stored.hold(booking)) is None:
                return slots.get(diary.who), None, None
            start, held_until = hold.span
            minutes = slots.get(DURATION, "")
            end = start + int(minutes) if minutes.isdecimal() else held_until
            return slots.get(diary.who), (start, end), hold.span
        task = domain.tasks.get(booking.task)
        if not (task and task.capacity):
            return None, None, None
        named = (slots.get(name) for name in task.capacity.per)
        whose = next((name for name in named if name in (self.places or ())), None)
        return whose, sitting_of(booking.task, slots, domain), None

    def _start(self, entry: Entry, booking: Booking, day: date) -> int | None:
        """An order that names no time is for when it was placed."""
        domain, task = self.domain, self.domain.tasks.get(booking.task)
        if task is None:
            return None
        out, name = task.when(domain.spec)
        if task.returns and booking.slots.get(out) != str(day):
            name = task.returns.time
        minute = domain.types[name].position(booking.slots.get(name, "")) if name else None
        if (
            minute is None
            and not out
            and (made := domain.local(entry.commits[0].time)).date() == day
        ):
            return 60 * made.hour + made.minute
        return None if minute is None else int(minute)

    def _blocked(self, stored: StoredBlock, day: date) -> Blocked:
        block, zone = stored.block, self.domain.zone
        starts, ends = (f"{on_the_clock(at, zone):%Y-%m-%dT%H:%M}" for at in block.span)
        return Blocked(
            line=self.line,
            key=stored.key,
            whose=block.owner(self.domain),
            note=stored.note,
            start=self._minute(block.span[0], day),
            end=self._minute(block.span[1], day),
            starts=starts,
            ends=ends,
        )

    def _clipped(self, spans: Sequence[Span], day: date) -> list[Span]:
        clipped = ((self._minute(start, day), self._minute(end, day)) for start, end in spans)
        return [(start, end) for start, end in clipped if start < end]

    def _minute(self, at: int, day: date) -> int:
        """What lies outside the day is at its beginning or its end."""
        clock = on_the_clock(at, self.domain.zone)
        minute = (clock.date() - day).days * DAY_MINUTES + 60 * clock.hour + clock.minute
        return min(max(minute, 0), DAY_MINUTES)
