"""When the staff of each line's diaries are booked.

Every search needs all that is to come, so what each row holds is worked out once and kept. Which
rows stand is still asked each time, since another server may have stored or cancelled one.
"""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from threading import Lock

import sqlalchemy as sa

from offhook.dialogue.tasks.holds import Hold, busy_with
from offhook.dialogue.tasks.stored import Stored
from offhook.domain.model import Domain
from offhook.turn import NOBODY_BUSY, Busy
from offhook_server.store import tables
from offhook_server.store.bookings.ledger import as_booking, holding
from offhook_server.store.database import StorePart, reading
from offhook_server.store.tables import results

# Servers' clocks may differ by less than this.
_SLACK = timedelta(days=1)
_KEYS_AT_ONCE = 500


@dataclass
class _Known:
    domain: Domain
    # By each standing row's idempotency key: when it was stored, and what it holds.
    rows: dict[str, tuple[datetime, Hold | None]] = field(default_factory=dict)
    # Whatever was stored before this is over.
    since: datetime | None = None
    busy: Busy = NOBODY_BUSY
    lock: Lock = field(default_factory=Lock)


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
            if without is None:
                return known.busy
            return busy_with((hold for _, hold in known.rows.values() if hold), without)

    def _refresh(self, name: str, known: _Known, stored: Stored) -> None:
        standing = holding(name).add_columns(results.c.idempotency_key)
        standing = standing.where(results.c.time >= known.since) if known.since else standing
        with reading(self._engine) as connection:
            only_keys = standing.with_only_columns(results.c.idempotency_key)
            keys = set(connection.scalars(only_keys).all())
            if keys == known.rows.keys():
                return
            if len(new := keys - known.rows.keys()) <= _KEYS_AT_ONCE:
                standing = standing.where(results.c.idempotency_key.in_(new))
            for row in connection.execute(standing).mappings():
                hold = stored.hold(stored.respelled(as_booking(row)))
                known.rows[row["idempotency_key"]] = row["time"], hold
        gone = tables.now() - _SLACK
        minute = gone.timestamp() / 60
        rows = {key: row for key, row in known.rows.items() if key in keys}
        to_come = [(time, hold) for time, hold in rows.values() if hold and hold.span[1] > minute]
        known.since = since = min([gone, *(time for time, _ in to_come)])
        known.rows = {key: row for key, row in rows.items() if row[0] >= since}
        known.busy = busy_with(hold for _, hold in to_come)
