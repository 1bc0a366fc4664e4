"""Every commit, from its recording until it is confirmed or refused.

A commit is a row, kept until it is erased. A booking is the rows that share a reference:

    pending ─┬─ confirmed ─ replaced (by a later change or cancellation)
             └─ refused

Only a commit that has a hook is ever pending. It holds its claims meanwhile.
"""

import hashlib
import json
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import sqlalchemy as sa

from offhook.acts import Facts
from offhook.dialogue.tasks.blocks import is_blocked
from offhook.dialogue.tasks.menus.sold_out import needs_sold_out
from offhook.dialogue.tasks.stored import Stored, claimed_days
from offhook.turn import Booking, Claim, Commit, Committed, CommitUnknown, Outcome, Refusal
from offhook_server.store import tables
from offhook_server.store.bookings import index, references
from offhook_server.store.bookings.closures import blocks_after, marks_of
from offhook_server.store.database import StoreError, StorePart, reading, writing
from offhook_server.store.messages import Draft, drop_outdated, enqueue
from offhook_server.store.origin import Origin
from offhook_server.store.tables import results

# How long a sender has a pending commit to itself, unless it renews its hold.
LEASE = timedelta(seconds=10)

_SAME_NUMBER = timedelta(days=1)

_PENDING = results.c.status == "pending"
_CURRENT = results.c.status.in_(("pending", "confirmed"))


class UnsettledError(StoreError):
    """Nothing true can be said of a booking while a hook has yet to answer for it."""


@dataclass(frozen=True, slots=True)
class Pending:
    """A recorded commit that its holder is to send."""

    idempotency_key: str
    # Counts from 1, and tells this holder from a later one.
    attempts: int
    origin: Origin
    task: str
    action: str
    reference: str
    slots: Facts
    items: tuple[Facts, ...]


class Ledger(StorePart):
    def record(
        self,
        origin: Origin,
        serial: int,
        commit: Commit,
        to_send: bool = False,
        stored: Stored | None = None,
        drafts: Callable[[Booking], Iterable[Draft]] = lambda _: (),
    ) -> Outcome | Pending:
        """Returns once it is on disk. The same arguments never store a second commit.

        A commit that has claims needs `stored`, to make sense of what was booked before it.
        `drafts` gives the messages that are to go out once it is confirmed.
        """
        content = _content(commit)
        key = f"{origin.call_id}-{serial}-{_digest(content, commit.replaces, commit.cancels)[:16]}"
        with writing(self._engine) as connection:
            if before := _first(connection, results.c.idempotency_key == key):
                return _outcome(before)
            index.take_in(connection)
            row = _new_row(connection, origin, commit, content, stored)
            if isinstance(row, Refusal):
                return row
            row |= origin.columns() | {"idempotency_key": key, "status": "pending"}
            if to_send:
                row |= {"attempts": 1, "leased_until": tables.now() + LEASE}
            kept = connection.execute(results.insert().returning(results), row).mappings().one()
            index.take_in(connection)
            enqueue(connection, origin, drafts(as_booking(kept)), kept["reference"], key)
            if to_send:
                return _pending(kept)
            _confirm(connection, key, kept["reference"])
            return Committed(kept["reference"])

    def taken(
        self, domain: str, claims: Collection[Claim], without: str | None, stored: Stored
    ) -> dict[Claim, int]:
        """How much of each claim is used, by all bookings but the reference `without`."""
        index.catch_up(self._engine)
        with reading(self._engine) as connection:
            return _taken(connection, domain, claims, without, stored)

    def standing(self, domain: str) -> Iterator[Booking]:
        with reading(self._engine) as connection:
            yield from map(as_booking, connection.execute(holding(domain)).mappings())

    def current(self, domain: str, reference: str) -> tuple[int, Booking] | None:
        """A standing booking, and a number that every commit to it changes."""
        with reading(self._engine) as connection:
            row = _standing(connection, domain, results.c.reference == reference)
        return (row["id"], as_booking(row)) if row else None

    def outcome_of(self, origin: Origin) -> tuple[Outcome, Booking] | None:
        """Of its latest commit."""
        with reading(self._engine) as connection:
            ours = results.c.call_id == origin.call_id, results.c.domain == origin.domain
            row = _first(connection, *ours)
        return (_outcome(row), as_booking(row)) if row else None

    def lease(self, domains: Collection[str], most: int) -> list[Pending]:
        """The pending commits that are due for another attempt, now held by the caller."""
        now = tables.now()
        due = sa.select(results.c.id).where(
            _PENDING,
            results.c.domain.in_(domains),
            results.c.leased_until <= now,
            sa.or_(results.c.retry_at.is_(None), results.c.retry_at <= now),
        )
        due = due.order_by(results.c.leased_until).limit(most)
        with reading(self._engine) as connection:
            if connection.scalar(due) is None:
                return []
        with writing(self._engine) as connection:
            held = results.update().where(results.c.id.in_(connection.scalars(due).all()))
            held = held.values(attempts=results.c.attempts + 1, leased_until=tables.now() + LEASE)
            return list(map(_pending, connection.execute(held.returning(results)).mappings()))

    def renew(self, pending: Pending) -> None:
        self._update_held(pending, leased_until=tables.now() + LEASE)

    def postpone(self, pending: Pending, problem: str, wait: timedelta) -> None:
        now = tables.now()
        self._update_held(pending, problem=problem, leased_until=now, retry_at=now + wait)

    def hurry(self, domains: Collection[str]) -> None:
        """Ends every wait for another attempt. What somebody is sending stays theirs."""
        with writing(self._engine) as connection:
            waiting = results.update().where(_PENDING, results.c.domain.in_(domains))
            connection.execute(waiting.values(retry_at=None))

    def settle(self, pending: Pending, refusal: Refusal | None) -> Outcome:
        """Takes the hook's answer. Of two answers, the first holds."""
        this = results.c.idempotency_key == pending.idempotency_key
        with writing(self._engine) as connection:
            row = connection.execute(results.select().where(this)).mappings().one()
            if row["status"] != "pending":
                return _outcome(row)
            # Whoever ticked it off while it was unknown has yet to see the answer.
            connection.execute(results.update().where(this).values(done_at=None))
            if refusal:
                refused = {"status": "refused", "problem": refusal.message}
                connection.execute(results.update().where(this), refused)
                drop_outdated(connection, pending.reference, pending.idempotency_key, False)
                return refusal
            _confirm(connection, pending.idempotency_key, pending.reference)
            return Committed(pending.reference)

    def _update_held(self, pending: Pending, **values: object) -> None:
        held = results.update().filter_by(
            idempotency_key=pending.idempotency_key, attempts=pending.attempts, status="pending"
        )
        with writing(self._engine) as connection:
            connection.execute(held.values(values))


def as_booking(row: sa.RowMapping) -> Booking:
    # A day early, since the line's own day may be behind UTC's.
    made = row["time"].date() - timedelta(days=1)
    return Booking(row["reference"], row["slots"], tuple(row["items"]), row["task"], made)


def has_text(piece: str) -> sa.ColumnElement[bool]:
    """It only narrows, as text: PostgreSQL's JSON operators fail on any row with a NUL in it."""
    return sa.cast(results.c.slots, sa.Text).contains(json.dumps(piece)[1:-1], autoescape=True)


def _new_row(
    connection: sa.Connection, origin: Origin, commit: Commit, content: str, stored: Stored | None
) -> dict[str, Any] | Refusal:
    row: dict[str, Any] = {
        "action": commit.action,
        "task": commit.task,
        "slots": dict(commit.slots),
        "items": [dict(item) for item in commit.items],
        "content": content,
    }
    if commit.replaces:
        earlier = _standing(connection, origin.domain, results.c.reference == commit.replaces)
        if earlier is None:
            return Refusal("gone")
        booking = stored.respelled(as_booking(earlier)) if stored else as_booking(earlier)
        if commit.before and commit.before != booking:
            return Refusal("outdated", booking=booking)
        if commit.cancels:
            row |= {"task": booking.task, "slots": booking.slots, "items": list(booking.items)}
    elif not commit.second and _is_redial(connection, origin, content):
        return Refusal("duplicate")
    if commit.items and stored and _is_sold_out(connection, origin.domain, commit, stored):
        return Refusal("sold_out")
    if claims := commit.claims:
        assert stored, "a claim is counted by its domain"
        taken = _taken(connection, origin.domain, claims, commit.replaces, stored)
        if any(taken.get(claim, 0) + claim.count > claim.limit for claim in claims):
            return Refusal("full")
    reference = commit.replaces or _free_reference(connection, origin.domain, commit.task, stored)
    return row | {"reference": reference}


def _standing(
    connection: sa.Connection, domain: str, which: sa.ColumnElement[bool]
) -> sa.RowMapping | None:
    found = _first(connection, results.c.domain == domain, _CURRENT, which)
    if found and _first(connection, _PENDING, results.c.reference == found["reference"]):
        raise UnsettledError("an earlier commit of this booking is still unknown")
    return found if found and found["action"] != "cancelled" else None


def _is_redial(connection: sa.Connection, origin: Origin, content: str) -> bool:
    """Only by its number: anybody else may be a stranger, who must not hear of this order."""
    recent = results.c.time > tables.now() - _SAME_NUMBER
    twin = (results.c.content == content) & (results.c.caller == origin.caller) & recent
    return bool(origin.caller and _standing(connection, origin.domain, twin))


def _is_sold_out(connection: sa.Connection, domain: str, commit: Commit, stored: Stored) -> bool:
    marks = stored.marks(marks_of(connection, domain))
    return bool(marks) and needs_sold_out(stored.domain.with_sold_out(marks), commit.items)


def _taken(
    connection: sa.Connection,
    domain: str,
    claims: Collection[Claim],
    without: str | None,
    stored: Stored,
) -> dict[Claim, int]:
    rows = holding(domain).where(results.c.reference != without)
    if days := claimed_days(claims):
        rows = rows.where(results.c.id.in_(index.on_days(domain, days)))
    taken = stored.taken(claims, map(as_booking, connection.execute(rows).mappings()))
    blocks = blocks_after(connection, domain, tables.now() - timedelta(days=1))
    return taken | {c: c.limit for c in claims if blocks and is_blocked(c, blocks, stored.domain)}


def holding(domain: str) -> sa.Select[Any]:
    """The rows that hold a place: each standing booking, and any change to it that is pending."""
    columns = sa.select(*results.c["reference", "task", "slots", "items", "time"])
    return columns.where(results.c.domain == domain, _CURRENT, results.c.action != "cancelled")


def _confirm(connection: sa.Connection, key: str, reference: str) -> None:
    earlier = results.update().filter_by(reference=reference, status="confirmed")
    connection.execute(earlier.values(status="replaced"))
    this = results.update().filter_by(idempotency_key=key)
    connection.execute(this.values(status="confirmed", problem=None))
    drop_outdated(connection, reference, key, True)


def _free_reference(
    connection: sa.Connection, domain: str, task: str, stored: Stored | None
) -> str:
    if stored is None or not stored.has_order_number(task):
        return references.new_reference(connection)
    # A day early, since the line's own day may be behind UTC's.
    yesterday = tables.now().replace(tzinfo=None) - timedelta(days=1)

    def is_past(row: sa.RowMapping) -> bool:
        booking = stored.respelled(as_booking(row))
        is_due = stored.is_dated(booking) and not stored.is_over(booking, yesterday)
        return row["domain"] == domain and not is_due

    return references.new_order_number(connection, is_past)


def _first(connection: sa.Connection, *conditions: sa.ColumnElement[bool]) -> sa.RowMapping | None:
    latest = results.select().where(*conditions).order_by(results.c.id.desc()).limit(1)
    return connection.execute(latest).mappings().first()


def _outcome(row: sa.RowMapping) -> Outcome:
    if row["status"] == "refused":
        return Refusal("hook", message=row["problem"])
    return (CommitUnknown if row["status"] == "pending" else Committed)(row["reference"])


def _pending(row: sa.RowMapping) -> Pending:
    plain = ("idempotency_key", "attempts", "task", "action", "reference", "slots")
    origin = Origin(row["call_id"], row["domain"], row["caller"])
    return Pending(origin=origin, items=tuple(row["items"]), **{name: row[name] for name in plain})


def _content(commit: Commit) -> str:
    """The same for the same order, in whatever order its items were named."""
    items = sorted(sorted(item.items()) for item in commit.items)
    return _digest(commit.task, sorted(commit.slots.items()), items)


def _digest(*values: object) -> str:
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()
