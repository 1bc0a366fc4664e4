"""What needs a person. All that one call left is one item, since there is one caller to ring."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

import sqlalchemy as sa

from offhook.acts import has
from offhook.records.turn_record import TurnRecord
from offhook.turn import CALLBACK_TASK
from offhook_server.store import tables
from offhook_server.store.database import StorePart, reading, writing
from offhook_server.store.inbox import Item
from offhook_server.store.outcomes import IS_EMERGENCY, STORED
from offhook_server.store.questions import IS_QUESTION
from offhook_server.store.tables import calls, flags, hand_overs, results, turns

Source = Literal["flag", "hand-over", "commit", "callback"]
# Where an item stands in its list: whether it is an open emergency, its time and its call.
Place = tuple[int, datetime, str]

_SOURCES: dict[Source, tuple[sa.Table, sa.ColumnElement[bool]]] = {
    "flag": (flags, ~IS_QUESTION),
    "hand-over": (hand_overs, sa.true()),
    "commit": (results, results.c.status.in_(("pending", "refused"))),
    "callback": (results, STORED & (results.c.task == CALLBACK_TASK)),
}


@dataclass(frozen=True, slots=True)
class Matter:
    """It is open while any of its parts is."""

    place: Place
    # Oldest first.
    parts: Sequence[tuple[Source, Item]]
    # What the same call did store.
    stored: Sequence[Item]
    # Its row of `calls`. None if no call raised it, or the record has expired.
    call: sa.RowMapping | None
    # The turns that raised an emergency, from that record. A masked turn has no words.
    said: Sequence[str]


class Needs(StorePart):
    def matters(
        self, domain: str | None, done: bool, limit: int, before: Place | None = None
    ) -> list[Matter]:
        """Open emergencies first, then the latest. Those that are done go by when that was."""
        parts = _parts(domain, done)
        time = sa.func.max(parts.c.done_at if done else parts.c.time)
        order = (sa.func.max(parts.c.urgent), time, parts.c.call_id)
        query = sa.select(*order).group_by(parts.c.call_id)
        if done:
            query = query.where(parts.c.call_id.not_in(sa.select(_parts(domain, False).c.call_id)))
        if before:
            query = query.having(sa.tuple_(*order) < before)
        with reading(self._engine) as connection:
            found = connection.execute(query.order_by(*map(sa.desc, order)).limit(limit))
            return _gathered(connection, [(urgent, at, call_id) for urgent, at, call_id in found])

    def open_count(self, domain: str | None) -> int:
        query = sa.select(sa.func.count(_parts(domain, False).c.call_id.distinct()).label("open"))
        return int(self._read(query)[0]["open"])

    def emergencies(self, limit: int) -> tuple[int, list[Matter]]:
        """How many are open on any line, and the latest of them."""
        time = sa.func.max(flags.c.time)
        query = sa.select(time, flags.c.call_id).where(IS_EMERGENCY, flags.c.done_at.is_(None))
        with reading(self._engine) as connection:
            found = connection.execute(query.group_by(flags.c.call_id).order_by(time.desc())).all()
            return len(found), _gathered(connection, [(1, at, call) for at, call in found[:limit]])

    def tick(self, call_id: str, parts: Collection[tuple[Source, int]] | None, done: bool) -> bool:
        """All at once. With `parts` only those, so that none is ticked unseen. False: no such."""
        ticked = 0
        with writing(self._engine, alone=False) as connection:
            for source, (table, belongs) in _SOURCES.items():
                update = table.update().where(belongs, table.c.call_id == call_id)
                if parts is not None:
                    update = update.where(table.c.id.in_([n for s, n in parts if s == source]))
                done_at = sa.func.coalesce(table.c.done_at, _moment(table)) if done else None
                ticked += connection.execute(update.values(done_at=done_at)).rowcount
        return ticked > 0


def _moment(table: sa.Table) -> sa.ColumnElement[datetime]:
    return sa.literal(tables.now(), table.c.done_at.type)


def _parts(domain: str | None, done: bool) -> sa.Subquery:
    def rows(table: sa.Table, belongs: sa.ColumnElement[bool]) -> sa.Select[*tuple[Any, ...]]:
        is_urgent = IS_EMERGENCY if table is flags and not done else sa.false()
        urgent = sa.case((is_urgent, 1), else_=0).label("urgent")
        ticked = table.c.done_at.is_not(None) if done else table.c.done_at.is_(None)
        query = sa.select(*table.c["call_id", "time", "done_at"], urgent).where(belongs, ticked)
        return query.where(table.c.domain == domain) if domain else query

    return sa.union_all(*(rows(*each) for each in _SOURCES.values())).subquery()


def _gathered(connection: sa.Connection, places: Sequence[Place]) -> list[Matter]:
    if not (call_ids := [call_id for *_, call_id in places]):
        return []

    def read(table: sa.Table, *columns: Any) -> sa.MappingResult:
        query = sa.select(table, *columns).where(table.c.call_id.in_(call_ids))
        return connection.execute(query.order_by(table.c.id)).mappings()

    parts: dict[str, list[tuple[Source, Item]]] = defaultdict(list)
    stored: dict[str, list[Item]] = defaultdict(list)
    for table in (flags, hand_overs, results):
        cases = [(belongs, name) for name, (own, belongs) in _SOURCES.items() if own is table]
        for row in read(table, sa.case(*cases).label("source")):
            if row["source"]:
                parts[row["call_id"]].append((row["source"], Item(**row)))
            elif table is results:
                stored[row["call_id"]].append(Item(**row))
    records = {row["call_id"]: row for row in read(calls)}
    said = _emergency_words(connection, call_ids)
    return [
        Matter(place, sorted(own, key=lambda p: p[1].time), stored[at], records.get(at), said[at])
        for place, at in zip(places, call_ids, strict=True)
        # It may have been erased meanwhile.
        if (own := parts[at])
    ]


def _emergency_words(connection: sa.Connection, call_ids: Sequence[str]) -> dict[str, list[str]]:
    urgent = sa.select(flags.c.call_id).where(flags.c.call_id.in_(call_ids), IS_EMERGENCY)
    query = sa.select(turns.c.call_id, turns.c.record).where(turns.c.call_id.in_(urgent))
    said: dict[str, list[str]] = defaultdict(list)
    for call_id, stored in connection.execute(query.order_by(turns.c.number)):
        turn = TurnRecord.model_validate(stored)
        if has(turn.acts, "emergency") and turn.text:
            said[call_id].append(turn.text)
    return said
