"""Bookings as people think of them: each with its present state, and the commits that led to it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any, Literal

import sqlalchemy as sa

from offhook.domain.model import Domain
from offhook.turn import CALLBACK_TASK
from offhook_server.store.bookings import index
from offhook_server.store.database import StorePart
from offhook_server.store.inbox import Item
from offhook_server.store.tables import results

State = Literal["booked", "changed", "cancelled", "waiting", "refused"]

_BY_ACTION: dict[str | None, State] = {
    "new": "booked",
    "changed": "changed",
    "cancelled": "cancelled",
}
_COMMITS = sa.select(*(column for column in results.c if column.name in Item.model_fields))
_IS_BOOKING = results.c.task != CALLBACK_TASK
# As an expression, so that the index on the status is not used: nearly every row is confirmed.
_CONFIRMED = results.c.status + "" == "confirmed"
_waiting = results.alias("waiting")
_SETTLED = _CONFIRMED & results.c.reference.not_in(
    sa.select(_waiting.c.reference).where(_waiting.c.status == "pending")
)
# Each booking has just one commit that meets one of these.
_IN_STATE: dict[State, sa.ColumnElement[bool]] = {
    **{state: _SETTLED & (results.c.action == action) for action, state in _BY_ACTION.items()},
    "waiting": results.c.status == "pending",
    "refused": (results.c.status == "refused") & (results.c.action == "new"),
}


@dataclass(frozen=True, slots=True)
class Entry:
    """One booking or order."""

    # Oldest first, with those that are pending or were refused.
    commits: tuple[Item, ...]

    @property
    def present(self) -> Item:
        """The commit that holds. While none does, what was asked for."""
        return next((c for c in self.commits if c.status == "confirmed"), self.commits[-1])

    @property
    def reference(self) -> str:
        return self.present.reference or ""

    @property
    def state(self) -> State:
        if any(commit.status == "pending" for commit in self.commits):
            return "waiting"
        return "refused" if self.present.status == "refused" else _BY_ACTION[self.present.action]

    @property
    def stands(self) -> bool:
        """It holds its place, if only until the owner's system has answered."""
        return self.present.status != "refused" and self.present.action != "cancelled"

    def days(self, domain: Domain) -> list[date]:
        """Those that it is for: two for a return, and the day it was made if it names none."""
        made = domain.local(self.commits[0].time).date()
        found = set()
        for name, value in self.present.slots.items():
            slot = domain.slots.get(name) or domain.slots.get(domain.spec.renamed.get(name, ""))
            when = slot.spec.when if slot else None
            # An earlier date, such as one of birth, does not say when the booking is for.
            if (when == "future" or (not when and value >= str(made))) and (day := _day(value)):
                found.add(day)
        return sorted(found) or [made]


class Book(StorePart):
    def entry(self, reference: str) -> Entry | None:
        return next(iter(self._entries([reference])), None)

    def on_days(self, name: str, domain: Domain, first: date, last: date) -> list[Entry]:
        """A line's bookings for those days and all between, in any state, in the order made."""
        index.catch_up(self._engine)
        # One that names no day is indexed by UTC's.
        near = [str(first + timedelta(n)) for n in range(-1, (last - first).days + 2)]
        found = sa.select(results.c.reference).where(
            results.c.id.in_(index.on_days(name, near)), _IS_BOOKING
        )
        entries = self._entries(found)
        return [each for each in entries if any(first <= d <= last for d in each.days(domain))]

    def latest(
        self, domain: str | None, state: State | None, limit: int, before: int | None = None
    ) -> list[tuple[int, Entry]]:
        """What last happened comes first. Each has the id from below which to go on."""
        wanted = _IN_STATE[state] if state else sa.or_(*_IN_STATE.values())
        return self._page(limit, before, wanted, *_of_line(domain))

    def found(
        self,
        domain: str | None,
        text: str,
        searched: index.Searched,
        limit: int,
        before: int | None = None,
    ) -> list[tuple[int, Entry]]:
        """The same, for those that hold the text, or once did."""
        index.catch_up(self._engine)
        matches = sa.select(results.c.reference).where(index.matching(text, searched))
        among = results.c.reference.in_(matches.correlate(None))
        return self._page(limit, before, among, sa.or_(*_IN_STATE.values()), *_of_line(domain))

    def _page(
        self, limit: int, before: int | None, *conditions: sa.ColumnElement[bool]
    ) -> list[tuple[int, Entry]]:
        query = sa.select(results.c.id, results.c.reference).where(_IS_BOOKING, *conditions)
        if before is not None:
            query = query.where(results.c.id < before)
        rows = self._read(query.order_by(results.c.id.desc()).limit(limit))
        entries = {e.reference: e for e in self._entries([row["reference"] for row in rows])}
        # One may have been erased meanwhile.
        return [(row["id"], entries[ref]) for row in rows if (ref := row["reference"]) in entries]

    def _entries(self, references: Sequence[str] | sa.Select[Any]) -> list[Entry]:
        if isinstance(references, sa.Select):
            references = references.correlate(None)
        query = _COMMITS.where(results.c.reference.in_(references))
        return _grouped(sorted(self._read(query), key=lambda row: row["id"]))


def _of_line(domain: str | None) -> list[sa.ColumnElement[bool]]:
    return [results.c.domain == domain] if domain else []


def _grouped(rows: Iterable[sa.RowMapping]) -> list[Entry]:
    commits: dict[str, list[Item]] = {}
    for row in rows:
        commits.setdefault(row["reference"], []).append(Item(**row))
    return [Entry(tuple(each)) for each in commits.values()]


def _day(value: str) -> date | None:
    try:
        return date.fromisoformat(value) if index.ISO_DAY.fullmatch(value) else None
    except ValueError:
        return None
