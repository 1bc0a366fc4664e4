"""Stored calls: finding, reading, correcting and deleting them."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from pydantic import BaseModel

from offhook.records.corpus import CorpusCall, Label
from offhook.records.turn_record import TurnRecord
from offhook.turn import CALLBACK_TASK
from offhook_server.store.bookings import index
from offhook_server.store.database import StorePart, reading, writing
from offhook_server.store.inbox import is_callback
from offhook_server.store.outcomes import IS_EMERGENCY, OUTCOME, has_outcome
from offhook_server.store.scribe import searchable
from offhook_server.store.tables import calls, flags, hand_overs, recordings, results, turns

# Calls that one statement reads or deletes, so that no booking waits long for the database.
_BATCH = 200
_CALLS = sa.select(
    *(column for column in calls.c if column.name != "outcome"), OUTCOME.label("outcome")
)


_Chooser = Callable[[sa.Table], sa.ColumnElement[bool]]


class CallSummary(BaseModel):
    id: int
    call_id: str
    time: datetime
    seen_at: datetime
    domain: str
    caller: str | None
    zone: str | None
    via: str
    outcome: str
    reason: str | None
    turns: int
    reply_ms: int | None
    rating: int | None
    words: str


class StoredTurn(BaseModel):
    id: int
    call_id: str
    domain: str
    doubt: float | None
    has_audio: bool
    record: TurnRecord
    label: Label | None


@dataclass(frozen=True, slots=True)
class Which:
    """Calls that match all that is given."""

    domain: str | None = None
    outcome: str | None = None
    since: datetime | None = None
    until: datetime | None = None
    # Some of the caller's words or number, of a reference or of what the call stored, or its id.
    search: str | None = None
    call_ids: Sequence[str] = ()
    # Where in what it stored. Only a domain knows which of its slots are not sensitive.
    searched: index.Searched = field(default_factory=dict)

    def conditions(self) -> Iterator[sa.ColumnElement[bool]]:
        if self.domain:
            yield calls.c.domain == self.domain
        if self.outcome:
            yield has_outcome(self.outcome)
        if self.since:
            yield calls.c.time >= self.since
        if self.until:
            yield calls.c.time < self.until
        if self.call_ids:
            yield calls.c.call_id.in_(self.call_ids)
        if text := searchable(self.search or "").strip():
            numbers = index.number_forms(text) if index.folded(text).isdecimal() else {text}
            stored = sa.select(results.c.call_id).where(index.matching(text, self.searched))
            yield sa.or_(
                calls.c.words.contains(text, autoescape=True),
                *(calls.c.caller.contains(each, autoescape=True) for each in numbers),
                calls.c.call_id == text,
                calls.c.call_id.in_(stored),
            )


_HAS_AUDIO = sa.exists().where(
    recordings.c.call_id == turns.c.call_id, recordings.c.number == turns.c.number
)
_TURNS = sa.select(turns, _HAS_AUDIO.label("has_audio"))


class Archive(StorePart):
    def calls(self, which: Which, limit: int, before: int | None = None) -> list[CallSummary]:
        """Latest first, from below the id `before`."""
        query = _CALLS.where(*which.conditions()).order_by(calls.c.id.desc()).limit(limit)
        if before is not None:
            query = query.where(calls.c.id < before)
        return [CallSummary(**row) for row in self._read(query)]

    def emergencies(self, call_ids: Collection[str]) -> set[str]:
        """Those of the calls in which a caller spoke of one."""
        query = sa.select(flags.c.call_id).where(flags.c.call_id.in_(call_ids), IS_EMERGENCY)
        return {row["call_id"] for row in self._read(query)}

    def batches(self, which: Which) -> Iterator[list[CallSummary]]:
        before = None
        while batch := self.calls(which, _BATCH, before):
            yield batch
            before = batch[-1].id

    def turns(self, *call_ids: str) -> list[StoredTurn]:
        return self._turns(_TURNS.where(turns.c.call_id.in_(call_ids)).order_by(turns.c.number))

    def queue(
        self, domain: str | None, limit: int, before: tuple[float, int] | None = None
    ) -> list[StoredTurn]:
        """The least certain turns that nobody has reviewed, from below that doubt and id."""
        order = (turns.c.doubt.desc(), turns.c.id.desc())
        ids = sa.select(turns.c.id).where(turns.c.doubt.is_not(None))
        if domain:
            # As an expression, so that the index on doubt is the one that is used.
            ids = ids.where(turns.c.domain + "" == domain)
        if before:
            ids = ids.where(sa.tuple_(turns.c.doubt, turns.c.id) < before)
        return self._turns(
            _TURNS.where(turns.c.id.in_(ids.order_by(*order).limit(limit))).order_by(*order)
        )

    def audio(self, call_id: str, number: int) -> bytes | None:
        query = sa.select(recordings.c.flac).filter_by(call_id=call_id, number=number)
        return next((row["flac"] for row in self._read(query)), None)

    def correct(self, turn: StoredTurn, label: Label) -> None:
        """The same answer to the same question leaves the queue with it."""
        this = turns.c.id == turn.id
        with writing(self._engine, alone=False) as connection:
            written = label.model_dump(mode="json", exclude_defaults=True)
            connection.execute(turns.update().where(this).values(label=written, doubt=None))
            if phrase := connection.scalar(sa.select(turns.c.phrase).where(this)):
                alike = turns.update().where(turns.c.phrase == phrase, turns.c.doubt.is_not(None))
                connection.execute(alike.values(doubt=None))

    def rate(self, call_id: str, rating: int | None) -> None:
        with writing(self._engine, alone=False) as connection:
            connection.execute(calls.update().filter_by(call_id=call_id).values(rating=rating))

    def corpus(self, which: Which) -> Iterator[tuple[CallSummary, CorpusCall, list[StoredTurn]]]:
        for batch in self.batches(which):
            stored: dict[str, list[StoredTurn]] = {call.call_id: [] for call in batch}
            for turn in self.turns(*stored):
                stored[turn.call_id].append(turn)
            for call in batch:
                own = stored[call.call_id]
                spoken = tuple(turn.record.for_corpus(turn.label) for turn in own)
                started = call.time.astimezone(ZoneInfo(call.zone) if call.zone else None)
                whole = CorpusCall(
                    id=call.call_id, started=started, turns=spoken, rating=call.rating
                )
                yield call, whole, own

    def delete(self, which: Which) -> int:
        """Calls that have ended. Their bookings stay, and all that is open. Returns how many."""
        count = 0
        for batch in self.batches(which):
            count += self._delete([call.call_id for call in batch if call.outcome != "live"])
        if count:
            self._empty_journal()
        return count

    def delete_leftovers(self, until: datetime) -> None:
        """What outlasted its call because it was open, and has been ticked off since."""

        def left_over(table: sa.Table) -> sa.ColumnElement[bool]:
            return (table.c.time < until) & ~sa.exists().where(calls.c.call_id == table.c.call_id)

        with reading(self._engine) as connection:
            if not any(_done(connection, left_over).values()):
                return
        with writing(self._engine) as connection:
            _delete_done(connection, left_over)
        self._empty_journal()

    def _delete(self, call_ids: Sequence[str]) -> int:
        with writing(self._engine, alone=False) as connection:
            _delete_done(connection, lambda table: table.c.call_id.in_(call_ids))
            for table in (turns, recordings, calls):
                connection.execute(table.delete().where(table.c.call_id.in_(call_ids)))
        return len(call_ids)

    def _empty_journal(self) -> None:
        """It still holds the pages as they were."""
        if self._engine.dialect.name == "sqlite":
            with reading(self._engine) as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def _turns(self, query: sa.Select[*tuple[object, ...]]) -> list[StoredTurn]:
        return [StoredTurn(**row) for row in self._read(query)]


def _done(connection: sa.Connection, chosen: _Chooser) -> dict[sa.Table, list[int]]:
    """The ids of the hand-overs, flags and call-backs that are ticked off."""

    def ticked(table: sa.Table) -> sa.Select[*tuple[object, ...]]:
        return table.select().where(table.c.done_at.is_not(None), chosen(table))

    found = {table: list(connection.execute(ticked(table))) for table in (hand_overs, flags)}
    rows = connection.execute(ticked(results).filter_by(task=CALLBACK_TASK))
    found[results] = [row for row in rows if is_callback(row.task, row.slots)]
    return {table: [row.id for row in rows] for table, rows in found.items()}


def _delete_done(connection: sa.Connection, chosen: _Chooser) -> None:
    for table, ids in _done(connection, chosen).items():
        for row_id in ids:
            connection.execute(table.delete().filter_by(id=row_id))
