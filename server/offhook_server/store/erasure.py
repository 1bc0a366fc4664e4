"""Erases a booking, or all that is kept under a phone number, with the calls behind it."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import islice
from typing import Any

import sqlalchemy as sa
from pydantic import BaseModel

from offhook.errors import OffhookError
from offhook_server.store import tables
from offhook_server.store.adoptions import forget_lessons
from offhook_server.store.database import overwrite_deleted, reading, writing
from offhook_server.store.inbox import is_callback
from offhook_server.store.phone_numbers import PhoneNumber
from offhook_server.store.scribe import Scribe
from offhook_server.store.tables import calls, flags, hand_overs, models, recordings, results, turns
from offhook_server.store.teaching.answers import forget_wordings

_VALUES_AT_ONCE = 500
_DATE = re.compile(r"\d{4}-\d\d-\d\d")

_Row = sa.Row[*tuple[Any, ...]]


class NotErasedError(OffhookError):
    """Nothing was erased."""


class NeedsForceError(NotErasedError):
    """It would lose something that somebody counts on."""


class ErasedResult(BaseModel):
    reference: str
    domain: str
    task: str
    # Its changes and its cancellation count too.
    commits: int
    # It is neither cancelled nor known to be past, so it may hold a place.
    standing: bool
    # Its hook has not answered for one of its commits.
    unknown: bool


class ErasedItem(BaseModel):
    call_id: str
    domain: str
    reason: str
    open: bool


class Erased(BaseModel):
    """It names no value of a slot, and no number."""

    results: list[ErasedResult]
    hand_overs: list[ErasedItem]
    flags: list[ErasedItem]
    calls: list[str]
    recordings: int
    # Other bookings from the same calls, which stay.
    kept: list[str]
    # Domains whose adopted model may have learned from those calls.
    learn_again: list[str]
    # Whether SQLite's files were written afresh. Null in a dry run, and on PostgreSQL.
    overwritten: bool | None = None

    def __bool__(self) -> bool:
        return bool(self.results or self.hand_overs or self.flags or self.calls)


@dataclass(frozen=True, slots=True)
class _Traces:
    references: set[str]
    call_ids: set[str]
    # Blocks whose notes hold the number.
    blocks: set[str] = field(default_factory=set)


class Erasure:
    """Each is all or nothing. With `force`, it takes standing and unknown bookings too."""

    def __init__(self, engine: sa.Engine, scribe: Scribe) -> None:
        self._engine, self._scribe = engine, scribe

    def by_reference(self, reference: str, force: bool = False, dry_run: bool = False) -> Erased:
        traces = _Traces({re.sub(r"[\s-]", "", reference)}, set())
        return self._erase(lambda _: traces, force, dry_run)

    def by_phone(self, phone: str, force: bool = False, dry_run: bool = False) -> Erased:
        number = PhoneNumber(phone)
        return self._erase(lambda connection: _traces_of(number, connection), force, dry_run)

    def _erase(
        self, search: Callable[[sa.Connection], _Traces], force: bool, dry_run: bool
    ) -> Erased:
        self._scribe.flush()
        self._scribe.mark_lost()
        # The search reads every row, and no booking should wait for that.
        with reading(self._engine) as connection:
            traces = search(connection)
        with writing(self._engine) as connection:
            erased, call_ids = _survey(connection, traces)
            if dry_run:
                return erased
            _check(connection, erased, force)
            references = [result.reference for result in erased.results]
            _delete(connection, results.c.reference, references)
            _delete(connection, tables.messages.c.reference, references)
            # The reminder of another booking from those calls stays with that booking.
            for among in _among(tables.messages.c.call_id, call_ids):
                connection.execute(tables.messages.delete().where(among).filter_by(reference=None))
            forget_wordings(connection, call_ids)
            for table in (turns, recordings, hand_overs, flags, calls):
                _delete(connection, table.c.call_id, call_ids)
            for among in _among(tables.blocks.c.key, traces.blocks):
                connection.execute(tables.blocks.update().where(among).values(note=""))
            forget_lessons(connection, erased.learn_again, call_ids)
        # Even if nothing was found: this may be a second try at just that.
        erased.overwritten = overwrite_deleted(self._engine)
        return erased


def _traces_of(number: PhoneNumber, connection: sa.Connection) -> _Traces:
    noted = connection.execute(tables.blocks.select())
    traces = _Traces(set(), set(), {row.key for row in noted if number.is_in(row.note)})
    for table in (results, hand_overs, flags, calls):
        names = [n for n in ("call_id", "caller", "reference", "slots", "items") if n in table.c]
        for row in connection.execute(sa.select(*table.c[tuple(names)])).mappings():
            facts = (row.get("slots", {}), *row.get("items", ()))
            values = (value for each in facts for value in each.values())
            if (row["caller"] and number.is_same(row["caller"])) or any(map(number.is_in, values)):
                traces.call_ids.add(row["call_id"])
                if table is results:
                    traces.references.add(row["reference"])
    return traces


def _survey(connection: sa.Connection, traces: _Traces) -> tuple[Erased, set[str]]:
    """With the ids of the calls, whether or not their records are still there."""
    commits = _rows(connection, results.c.reference, traces.references)
    call_ids = traces.call_ids | {row.call_id for row in commits}
    beside = _rows(connection, results.c.call_id, call_ids)
    others = [row for row in beside if row.reference not in traces.references]
    commits += [row for row in others if is_callback(row.task, row.slots)]
    bookings: dict[str, list[_Row]] = {}
    for row in commits:
        bookings.setdefault(row.reference, []).append(row)
    passed_on, flagged, recorded = (
        _rows(connection, table.c.call_id, call_ids) for table in (hand_overs, flags, calls)
    )
    everything = (*commits, *passed_on, *flagged, *recorded)
    sounds = sa.select(sa.func.count()).select_from(recordings)
    taught = {
        model.domain
        for model in connection.execute(sa.select(models.c.domain, models.c.time))
        if any(row.domain == model.domain and row.time <= model.time for row in everything)
    }
    erased = Erased(
        results=list(map(_result, bookings.values())),
        hand_overs=list(map(_item, passed_on)),
        flags=list(map(_item, flagged)),
        calls=[row.call_id for row in recorded],
        recordings=sum(
            connection.execute(sounds.where(among)).scalar_one()
            for among in _among(recordings.c.call_id, call_ids)
        ),
        kept=sorted({row.reference for row in others} - bookings.keys()),
        learn_again=sorted(taught),
    )
    return erased, call_ids


def _result(commits: list[_Row]) -> ErasedResult:
    last = commits[-1]
    return ErasedResult(
        reference=last.reference,
        domain=last.domain,
        task=last.task,
        commits=len(commits),
        standing=any(map(_stands, commits)),
        unknown=any(row.status == "pending" for row in commits),
    )


def _stands(row: _Row) -> bool:
    if row.status != "confirmed" or row.action == "cancelled" or is_callback(row.task, row.slots):
        return False
    # A day early, since the line's own day may be behind UTC's.
    made, today = (f"{time - timedelta(days=1):%Y-%m-%d}" for time in (row.time, tables.now()))
    # An earlier date, such as one of birth, does not say when the booking is for.
    days = [value for value in row.slots.values() if _DATE.fullmatch(value) and value >= made]
    return not days or max(days) >= today


def _item(row: _Row) -> ErasedItem:
    is_open = row.done_at is None
    return ErasedItem(call_id=row.call_id, domain=row.domain, reason=row.reason, open=is_open)


def _check(connection: sa.Connection, erased: Erased, force: bool) -> None:
    for call in _rows(connection, calls.c.call_id, erased.calls):
        if call.outcome == "live":
            # Its server would write it again.
            raise NotErasedError(f"nothing was erased: the call {call.call_id} is still going on")
    risks = []
    for result in erased.results:
        if result.unknown:
            risks.append(f"{result.reference} is unknown, and its hook would not be asked again")
        elif result.standing:
            risks.append(f"{result.reference} still stands, and its place could be booked again")
    if risks and not force:
        raise NeedsForceError(f"nothing was erased: {'; '.join(risks)}")


def _among(column: sa.Column[str], values: Iterable[str]) -> Iterator[sa.ColumnElement[bool]]:
    """A statement takes only so many values."""
    rest = iter(values)
    while some := list(islice(rest, _VALUES_AT_ONCE)):
        yield column.in_(some)


def _rows(connection: sa.Connection, column: sa.Column[str], values: Collection[str]) -> list[_Row]:
    queries = (column.table.select().where(among) for among in _among(column, values))
    found = (row for query in queries for row in connection.execute(query))
    return sorted(found, key=lambda row: row.id)


def _delete(connection: sa.Connection, column: sa.Column[str], values: Collection[str]) -> None:
    for among in _among(column, values):
        connection.execute(column.table.delete().where(among))
