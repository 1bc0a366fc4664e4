"""When the staff of each line's diaries are booked or blocked out.

Every search needs all that is to come, so what the rows hold is worked out once and kept, in
batches. Another server may have stored or cancelled something, so each search asks for a summary
of every batch, and reads again those whose summary has changed.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from threading import Lock
from typing import NamedTuple

import sqlalchemy as sa

from offhook.dialogue.tasks.blocks import holds_of
from offhook.dialogue.tasks.holds import Hold, busy_with
from offhook.dialogue.tasks.stored import Stored
from offhook.domain.model import Domain
from offhook.turn import NOBODY_BUSY, Busy
from offhook_server.store import tables
from offhook_server.store.bookings.closures import blocks_after
from offhook_server.store.bookings.ledger import as_booking, holding
from offhook_server.store.database import StorePart, reading
from offhook_server.store.tables import results

# Servers' clocks differ by less than this.
_SLACK = timedelta(days=1)
_BATCH_ROWS = 64
_BATCH = results.c.id // sa.literal_column(str(_BATCH_ROWS), sa.Integer)
# An id is used again after an erasure, but never with the same time.
_SUMMARY = (sa.func.count(), sa.func.sum(results.c.id), sa.func.max(results.c.time))


class _Batch(NamedTuple):
    summary: tuple[object, ...]
    # Those that were to come when it was read, and when the first of them was stored.
    holds: list[Hold]
    oldest: datetime | None


@dataclass
class _Known:
    domain: Domain
    batches: dict[int, _Batch] = field(default_factory=dict)
    blocked: list[Hold] = field(default_factory=list)
    # Whatever was stored before this is over.
    since: datetime = datetime(1970, 1, 1, tzinfo=UTC)
    busy: Busy = NOBODY_BUSY
    lock: Lock = field(default_factory=Lock)

    def holds(self) -> Iterator[Hold]:
        yield from self.blocked
        yield from (hold for batch in self.batches.values() for hold in batch.holds)


class Diaries(StorePart):
    def __init__(self, engine: sa.Engine) -> None:
        super().__init__(engine)
        self._known: dict[str, _Known] = {}

    def busy(self, name: str, stored: Stored, without: str | None = None) -> Busy:
        """By all bookings but the reference `without`."""
        known = self._known.get(name)
        if known is None or known.domain is not stored.domain:
            known = self._known[name] = _Known(stored.domain)
        with known.lock:
            self._refresh(name, known, stored)
            return busy_with(known.holds(), without) if without else known.busy

    def _refresh(self, name: str, known: _Known, stored: Stored) -> None:
        standing = holding(name).where(results.c.time >= known.since)
        gone = tables.now() - _SLACK
        with reading(self._engine) as connection:
            found = connection.execute(
                standing.with_only_columns(_BATCH, *_SUMMARY).group_by(_BATCH)
            )
            summaries = {number: tuple(summary) for number, *summary in found}
            same = {n: old for n, old in known.batches.items() if old.summary == summaries.get(n)}
            blocked = list(holds_of(blocks_after(connection, name, gone), stored.domain))
            if len(same) == len(summaries) == len(known.batches) and blocked == known.blocked:
                return
            for number in summaries.keys() - same.keys():
                ids = results.c.id.between(number * _BATCH_ROWS, (number + 1) * _BATCH_ROWS - 1)
                rows = connection.execute(standing.where(ids)).mappings()
                held = (
                    (row["time"], stored.hold(stored.respelled(as_booking(row)))) for row in rows
                )
                due = [
                    (t, hold) for t, hold in held if hold and 60 * hold.span[1] > gone.timestamp()
                ]
                oldest = min((time for time, _ in due), default=None)
                same[number] = _Batch(summaries[number], [hold for _, hold in due], oldest)
        known.batches, known.blocked = same, blocked
        since = min([gone, *filter(None, (batch.oldest for batch in same.values()))])
        # By whole days, or the first batch would change at every search.
        known.since = since.replace(hour=0, minute=0, second=0, microsecond=0)
        known.busy = busy_with(known.holds())
