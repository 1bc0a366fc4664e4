"""Bookings and orders that stand, though their time is blocked out or their dish has run out."""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from functools import cache
from typing import NamedTuple

from offhook.conversation.conversation import Conversation
from offhook.dialogue.tasks.blocks import Block
from offhook.dialogue.tasks.menu import Menu
from offhook.dialogue.tasks.menus.sold_out import menus_of, sold_out_in
from offhook.dialogue.tasks.stored import Stored
from offhook.domain.model import Domain
from offhook.domain.spans import on_the_clock
from offhook.turn import Booking
from offhook_server.store import tables
from offhook_server.store.bookings.book import Entry
from offhook_server.store.bookings.closures import StoredBlock
from offhook_server.store.records import Records
from offhook_server.web.console.day.sheet import DaySheet, Placed

_FOR_EVER = 2**31 - 1
# A commit is stamped before it can be read, and by another server's clock.
_SLACK = timedelta(minutes=1)


class Clash(NamedTuple):
    line: str
    placed: Placed
    block: StoredBlock

    def in_words(self, domain: Domain) -> str:
        whose, note = self.block.block.owner(domain), self.block.note
        words = f"This time is blocked out for {whose}" if whose else "This time is blocked out"
        return f"{words} ({note})." if note else f"{words}."


@dataclass
class _Watch:
    """Every console asks every few seconds, so a block's days are read through only once."""

    sheet: DaySheet
    looked_at: datetime
    blocks: set[Block] = field(default_factory=set)
    suspects: set[str] = field(default_factory=set)


class Clashes:
    def __init__(self, records: Records, served: Mapping[str, Conversation]) -> None:
        self._records, self._served = records, served
        self._watches: dict[str, _Watch] = {}
        self._lock = threading.Lock()

    def of(self, line: str | None) -> dict[str, Clash]:
        """By reference, the soonest first: bookings under a block, until they are over."""
        served = [(name, talk.domain) for name, talk in list(self._served.items())]
        with self._lock:
            found = [c for name, own in served if line in (None, name) for c in self._on(name, own)]
        found.sort(key=lambda clash: (clash.placed.day, clash.placed.start or 0))
        return {clash.placed.entry.reference: clash for clash in found}

    def warner(self) -> Callable[[Entry], list[str]]:
        """Gives what a ticket must warn of. It is for one request, and reads each line once."""
        under_blocks, with_marks = cache(self.of), cache(self._with_marks)

        def warnings(entry: Entry) -> list[str]:
            present = entry.present
            if not (entry.stands and (talk := self._served.get(present.domain))):
                return []
            if clash := under_blocks(present.domain).get(entry.reference):
                return [clash.in_words(talk.domain)]
            if present.done_at or not present.items:
                return []
            stored, domain, menus = with_marks(present.domain)
            order = Booking("", present.slots, tuple(present.items), present.task or "")
            gone = dict.fromkeys(sold_out_in(menus, domain, stored.respelled(order).items))
            return [f"Sold out since it was ordered: {', '.join(gone)}."] if gone else []

        return warnings

    def _with_marks(self, line: str) -> tuple[Stored, Domain, list[Menu]]:
        stored = Stored(domain := self._served[line].domain)
        marked = domain.with_sold_out(stored.marks(self._records.closures.marks(line)))
        return stored, marked, menus_of(marked)

    def _on(self, line: str, domain: Domain) -> list[Clash]:
        now, book = tables.now(), self._records.book
        minute, today = int(now.timestamp()) // 60, domain.local(now).date()
        watch = self._watches.get(line)
        if watch is None or watch.sheet.domain is not domain:
            watch = self._watches[line] = _Watch(DaySheet(line, domain), now)
        is_timed = watch.sheet.places is not None
        blocks = self._records.closures.blocks(line, (minute, _FOR_EVER)) if is_timed else []
        entries = book.entries(sorted(watch.suspects)) if blocks and watch.suspects else []
        if blocks and watch.blocks:
            entries += book.touched(line, watch.looked_at - _SLACK)
        new = {each.block for each in blocks} - watch.blocks
        for first, last in _stretches(new, today, domain):
            entries += book.on_days(line, domain, first, last)
        standing = {entry.reference: entry for entry in entries if entry.stands}
        found = [c for e in standing.values() if (c := _clash(watch.sheet, e, blocks, minute))]
        # A hook's yes to a change moves a booking with no new commit.
        waiting = {reference for reference, entry in standing.items() if entry.state == "waiting"}
        watch.suspects = waiting | {clash.placed.entry.reference for clash in found}
        watch.blocks, watch.looked_at = {each.block for each in blocks}, now
        return found


def _stretches(blocks: Iterable[Block], today: date, domain: Domain) -> Iterator[tuple[date, date]]:
    """Their days, each once. The last visit of the day before may run on past midnight."""
    done = today - timedelta(2)
    for span in sorted(block.span for block in blocks):
        first, last = (on_the_clock(at, domain.zone).date() for at in span)
        if last > done:
            yield max(first - timedelta(1), done + timedelta(1)), last
            done = last


def _clash(sheet: DaySheet, entry: Entry, blocks: Sequence[StoredBlock], now: int) -> Clash | None:
    for placed in sheet.placed([entry], entry.days(sheet.domain)):
        if (placed.span or sheet.whole(placed.day))[1] > now:
            for block in blocks:
                if sheet.is_under(placed, block.block):
                    return Clash(sheet.line, placed, block)
    return None
