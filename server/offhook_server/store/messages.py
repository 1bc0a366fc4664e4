"""The outbox of messages. Each is written in the transaction of what it tells of.

    waiting ─┬─ sent
             ├─ failed     its service did not take it in time
             ├─ withheld   by a limit
             └─ dropped    it is no longer true, or no longer wanted

Only one that is waiting has its recipient and its words.
"""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, fields
from datetime import datetime, timedelta
from typing import Literal

import sqlalchemy as sa

from offhook_server.store import tables
from offhook_server.store.database import StorePart, reading, writing
from offhook_server.store.origin import Origin
from offhook_server.store.tables import messages, results

Ending = Literal["sent", "failed", "withheld", "dropped"]

# The alert that a hook has yet to answer for a commit.
UNKNOWN = "unknown"
# Longer than any attempt takes, so only a sender that has died loses its hold.
LEASE = timedelta(minutes=2)

_DAY, _HOUR = timedelta(days=1), timedelta(hours=1)
_WAITING = messages.c.status == "waiting"
_EMPTIED = {"recipient": None, "subject": "", "body": ""}
_UNSETTLED = sa.exists().where(
    results.c.reference == messages.c.reference, results.c.status == "pending"
)


@dataclass(frozen=True, slots=True)
class Draft:
    kind: str
    channel: str
    subject: str
    body: str
    due_at: datetime
    expires_at: datetime
    # None for an alert.
    recipient: str | None = None
    mailbox: str | None = None
    # Why it must not be sent. It is only listed.
    problem: str | None = None


@dataclass(frozen=True, slots=True)
class Leased:
    """A message that its holder is to send."""

    id: int
    # Counts from 1, and tells this holder from a later one.
    attempts: int
    call_id: str
    domain: str
    kind: str
    channel: str
    recipient: str | None
    subject: str
    body: str


@dataclass(frozen=True, slots=True)
class Quota:
    per_number: int
    per_day: int
    alerts_per_hour: int


def enqueue(
    connection: sa.Connection,
    origin: Origin,
    drafts: Iterable[Draft],
    reference: str | None = None,
    commit_key: str | None = None,
) -> None:
    for draft in drafts:
        same = {"call_id": origin.call_id, "commit_key": commit_key}
        same |= {"kind": draft.kind, "channel": draft.channel}
        # A caller may say again and again that it is an emergency.
        if connection.execute(messages.select().filter_by(**same)).first():
            continue
        row = asdict(draft) | origin.columns() | same | {"reference": reference, "attempts": 0}
        # An alert must not keep a number whose call has been deleted.
        row |= {} if draft.mailbox else {"caller": None}
        row |= _EMPTIED | {"status": "withheld"} if draft.problem else {"status": "waiting"}
        connection.execute(messages.insert(), row)


def drop_outdated(connection: sa.Connection, reference: str, key: str, is_confirmed: bool) -> None:
    """Once the commit with that key is confirmed or refused."""
    own = messages.c.commit_key == key
    outdated = ~own | (messages.c.kind == UNKNOWN) if is_confirmed else own
    _end(connection, (messages.c.reference == reference) & _WAITING & outdated, "dropped", None)


class Messages(StorePart):
    def lease(self, domain: str, quota: Quota, most: int) -> tuple[list[Leased], set[str]]:
        """Those that are due, now held by the caller; and why any others will never be sent."""
        due = messages.select().where(
            _WAITING,
            messages.c.domain == domain,
            messages.c.due_at <= tables.now(),
            (messages.c.kind == UNKNOWN) | ~_UNSETTLED,
        )
        # An alert never queues behind a day's reminders.
        due = due.order_by(messages.c.mailbox.is_not(None), messages.c.due_at, messages.c.id)
        if not self._read(due.limit(min(most, 1))):
            return [], set()
        held, problems, now = [], set[str](), tables.now()
        with writing(self._engine) as connection:
            for row in connection.execute(due.limit(most)).mappings().all():
                this = messages.c.id == row["id"]
                if row["expires_at"] <= now:
                    problems.add(problem := row["problem"] or "no server was there in time")
                    _end(connection, this, "failed", problem)
                elif not row["tried_at"] and (problem := _excess(connection, row, quota)):
                    problems.add(problem)
                    _end(connection, this, "withheld", problem)
                else:
                    hold = {"attempts": row["attempts"] + 1, "due_at": now + LEASE}
                    hold |= {"tried_at": row["tried_at"] or now}
                    connection.execute(messages.update().where(this).values(hold))
                    taken = {**row, **hold}
                    held.append(Leased(*(taken[each.name] for each in fields(Leased))))
        return held, problems

    def end(self, message: Leased, status: Ending, problem: str | None = None) -> None:
        # What has gone out is listed so, whatever has become of its booking meanwhile.
        this = messages.c.id == message.id if status == "sent" else _held(message)
        with writing(self._engine) as connection:
            _end(connection, this & (messages.c.call_id == message.call_id), status, problem)

    def postpone(self, message: Leased, problem: str, wait: timedelta) -> None:
        later = messages.update().values(problem=problem, due_at=tables.now() + wait)
        with writing(self._engine) as connection:
            connection.execute(later.where(_held(message)))

    def latest(self, domain: str, most: int) -> Sequence[sa.RowMapping]:
        """Oldest first, and without their recipients or words."""
        told = ("time", "call_id", "kind", "channel", "status", "due_at", "problem")
        query = sa.select(*messages.c[told]).filter_by(domain=domain)
        return self._read(query.order_by(messages.c.id.desc()).limit(most))[::-1]

    def delete_expired(self, until: datetime) -> None:
        """The last day's are kept in any case, since the limits count them."""
        old = messages.c.expires_at < min(until, tables.now() - _DAY)
        with reading(self._engine) as connection:
            if not connection.scalar(sa.select(sa.exists().where(old))):
                return
        with writing(self._engine) as connection:
            connection.execute(messages.delete().where(old))


def _held(message: Leased) -> sa.ColumnElement[bool]:
    return _WAITING & (messages.c.id == message.id) & (messages.c.attempts == message.attempts)


def _end(
    connection: sa.Connection, which: sa.ColumnElement[bool], status: Ending, problem: str | None
) -> None:
    ended = messages.update().values(status=status, problem=problem, **_EMPTIED)
    connection.execute(ended.where(which))


def _excess(connection: sa.Connection, row: sa.RowMapping, quota: Quota) -> str | None:
    """The limit that this message would pass."""

    def tried(within: timedelta, *conditions: sa.ColumnElement[bool]) -> int:
        recent = sa.select(sa.func.count()).where(messages.c.tried_at > tables.now() - within)
        return connection.execute(recent.where(*conditions)).scalar_one()

    def same(*names: str) -> list[sa.ColumnElement[bool]]:
        return [messages.c[name] == row[name] for name in names]

    if not row["mailbox"]:
        is_over = tried(_HOUR, *same("domain", "kind", "channel")) >= quota.alerts_per_hour
        return f"`alerts_per_hour` was reached for `{row['kind']}`" if is_over else None
    if tried(_DAY, *same("domain"), messages.c.mailbox.is_not(None)) >= quota.per_day:
        return "`per_day` was reached"
    if tried(_DAY, *same("mailbox")) >= quota.per_number:
        return "`per_number` was reached for its recipient"
    if row["caller"] and tried(_DAY, *same("caller")) >= quota.per_number:
        return "`per_number` was reached for the calling number"
    return None
