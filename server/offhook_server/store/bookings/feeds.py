"""The secret addresses of calendar feeds, and the bookings behind them.

Only a secret's digest is stored, so a copy of the database opens no feed.
"""

import secrets
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa
from pydantic import BaseModel

from offhook.turn import Booking
from offhook_server.store.access.tokens import digest
from offhook_server.store.bookings.ledger import as_booking
from offhook_server.store.database import StorePart, writing
from offhook_server.store.outcomes import STORED
from offhook_server.store.tables import feeds, results


class Feed(BaseModel):
    id: int
    time: datetime
    domain: str
    # Null for the whole line.
    person: str | None


@dataclass(frozen=True, slots=True)
class History:
    """A booking as it stands after all its commits."""

    booking: Booking
    first_key: str
    revision: int
    changed: datetime
    is_cancelled: bool


class Feeds(StorePart):
    def make(self, domain: str, person: str | None, replaces: list[Feed]) -> str:
        secret = secrets.token_urlsafe(24)
        theirs = (feeds.c.domain == domain) & (feeds.c.person == person)
        with writing(self._engine) as connection:
            earlier = feeds.c.id.in_([feed.id for feed in replaces])
            connection.execute(feeds.delete().where(theirs | earlier))
            row = {"domain": domain, "person": person, "digest": digest(secret)}
            connection.execute(feeds.insert(), row)
        return secret

    def withdraw(self, feed_id: int) -> bool:
        with writing(self._engine) as connection:
            return connection.execute(feeds.delete().filter_by(id=feed_id)).rowcount > 0

    def listed(self, domain: str | None) -> list[Feed]:
        query = feeds.select().filter_by(domain=domain) if domain else feeds.select()
        return [Feed(**row) for row in self._read(query.order_by(feeds.c.id))]

    def opened_by(self, secret: str) -> Feed | None:
        rows = self._read(feeds.select().filter_by(digest=digest(secret)))
        return next((Feed(**row) for row in rows), None)

    def histories(self, domain: str, since: datetime) -> list[History]:
        """Of the bookings that have had a commit since then."""
        ours = STORED & (results.c.domain == domain)
        recent = sa.select(results.c.reference).where(ours, results.c.time >= since)
        columns = results.c["reference", "task", "slots", "items", "time", "action"]
        query = sa.select(*columns, results.c.idempotency_key).order_by(results.c.id)
        found: dict[str, History] = {}
        for row in self._read(query.where(ours, results.c.reference.in_(recent))):
            before = found.get(row["reference"])
            found[row["reference"]] = History(
                as_booking(row),
                before.first_key if before else row["idempotency_key"],
                before.revision + 1 if before else 0,
                row["time"],
                row["action"] == "cancelled",
            )
        return list(found.values())
