"""What calls leave for a person to deal with, and to tick off."""

from datetime import datetime
from typing import Literal

import sqlalchemy as sa
from pydantic import BaseModel

from offhook.acts import Facts
from offhook.conversation import callback
from offhook.turn import CALLBACK_TASK
from offhook_server.store import tables
from offhook_server.store.database import StorePart, reading, writing
from offhook_server.store.outcomes import NOT_STORED, STORED
from offhook_server.store.questions import IS_QUESTION, unpacked
from offhook_server.store.tables import flags, hand_overs, results

Tray = Literal[
    "results", "callbacks", "unknown", "refused", "failed", "hand-overs", "flags", "questions"
]

_TRAYS: dict[Tray, tuple[sa.Table, sa.ColumnElement[bool]]] = {
    "results": (results, STORED & (results.c.task != CALLBACK_TASK)),
    "callbacks": (results, STORED & (results.c.task == CALLBACK_TASK)),
    "unknown": (results, results.c.status == "pending"),
    "refused": (results, results.c.status == "refused"),
    "failed": (hand_overs, NOT_STORED),
    "hand-overs": (hand_overs, ~NOT_STORED),
    "flags": (flags, ~IS_QUESTION),
    "questions": (flags, IS_QUESTION),
}


class Item(BaseModel):
    id: int
    time: datetime
    call_id: str
    domain: str
    caller: str | None
    done_at: datetime | None
    task: str | None = None
    action: str | None = None
    status: str | None = None
    reference: str | None = None
    slots: dict[str, str] = {}
    items: list[dict[str, str]] = []
    reason: str | None = None
    problem: str | None = None
    question: str | None = None


def is_callback(task: str, slots: Facts) -> bool:
    """A domain may give that name to a task of its own, whose results are bookings."""
    return task == CALLBACK_TASK and set(slots) == {callback.SLOT}


class Inbox(StorePart):
    def items(
        self, tray: Tray, domain: str | None, done: bool | None, limit: int, before: int | None
    ) -> list[Item]:
        """Latest first, from below the id `before`."""
        table, query = _TRAYS[tray][0], _select(tray, domain, done)
        if before is not None:
            query = query.where(table.c.id < before)
        rows = self._read(query.order_by(table.c.id.desc()).limit(limit))
        return [Item(**(unpacked(row) if tray == "questions" else row)) for row in rows]

    def of_call(self, call_id: str) -> list[Item]:
        query = results.select().filter_by(call_id=call_id).order_by(results.c.id)
        return [Item(**row) for row in self._read(query)]

    def open_counts(self, domain: str | None) -> dict[Tray, int]:
        with reading(self._engine) as connection:
            return {
                tray: connection.execute(
                    _select(tray, domain, done=False).with_only_columns(
                        sa.func.count(), maintain_column_froms=True
                    )
                ).scalar_one()
                for tray in _TRAYS
            }

    def tick(self, tray: Tray, item_id: int, done: bool) -> bool:
        """False if that tray holds no such item."""
        table, belongs = _TRAYS[tray]
        update = table.update().where(belongs, table.c.id == item_id)
        with writing(self._engine, alone=False) as connection:
            done_at = tables.now() if done else None
            return connection.execute(update.values(done_at=done_at)).rowcount > 0


def _select(tray: Tray, domain: str | None, done: bool | None) -> sa.Select[*tuple[object, ...]]:
    table, belongs = _TRAYS[tray]
    query = table.select().where(belongs)
    if done is not None:
        query = query.where(table.c.done_at.is_not(None) if done else table.c.done_at.is_(None))
    return query.where(table.c.domain == domain) if domain else query
