"""Bookings as people think of them: each with its present state, and the commits that led to it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa

from offhook.conversation import callback
from offhook.domain.model import Domain
from offhook.turn import CALLBACK_TASK
from offhook_server.store.bookings import index, namesakes
from offhook_server.store.database import StorePart
from offhook_server.store.inbox import Item, is_callback
from offhook_server.store.tables import results

State = Literal["booked", "changed", "cancelled", "waiting", "refused"]
Pile = Literal["to-do", "done", "cancelled"]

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
_SAYS_STATE = sa.or_(*_IN_STATE.values())
_SEARCHED_FIRST, _MOST_NAMED = 1000, 1000
_IS_ORDER = sa.cast(results.c["items"], sa.Text) != "[]"
_OPEN, _ENDS = results.c.done_at.is_(None), results.c.action == "cancelled"
_IN_PILE: dict[Pile, sa.ColumnElement[bool]] = {
    "to-do": _OPEN & ~_ENDS,
    "done": ~_OPEN & ~_ENDS,
    "cancelled": _ENDS,
}


@dataclass(frozen=True, slots=True)
class Entry:
    """One booking or order."""

    # Oldest first, with those that are pending or were refused.
    commits: tuple[Item, ...]

    @property
    def present(self) -> Item:
        """The commit that holds. While none does, what was asked for."""
        for commit in self.commits:
            if commit.status == "confirmed":
                break
        return commit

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
        made, found = domain.local(self.commits[0].time).date(), set()
        for name, value in self.present.slots.items():
            if value[4:5] != "-" or (day := _day(value)) is None:
                continue
            slot = domain.slots.get(name) or domain.slots.get(domain.spec.renamed.get(name, ""))
            when = slot.spec.when if slot else None
            # An earlier date, such as one of birth, does not say when the booking is for.
            if when == "future" or (not when and day >= made):
                found.add(day)
        return sorted(found) or [made]


class Placing(NamedTuple):
    """What it takes to give an order its turn."""

    key: str
    reference: str
    task: str
    slots: dict[str, str]
    time: datetime
    # A change does not cost an order its place.
    first_id: int


_Page = list[tuple[int, Entry]]


class Book(StorePart):
    def entry(self, reference: str) -> Entry | None:
        return next(iter(self.entries([reference])), None)

    def on_days(self, name: str, domain: Domain, first: date, last: date) -> list[Entry]:
        """A line's bookings for those days and all between, in any state, in the order made."""
        index.catch_up(self._engine)
        near = [str(first + timedelta(n)) for n in range(-1, (last - first).days + 2)]
        # One that names no day is indexed by UTC's, so it may be under a day on either side.
        since = datetime.combine(first - timedelta(1), time(), UTC)
        is_wanted = (results.c.time >= since) | results.c.id.in_(index.on_days(name, near[1:-1]))
        found = sa.select(results.c.reference).where(
            results.c.id.in_(index.on_days(name, near)), is_wanted, _IS_BOOKING
        )
        entries = self.entries(found)
        return [each for each in entries if any(first <= d <= last for d in each.days(domain))]

    def latest(
        self, domain: str | None, state: State | None, limit: int, before: int | None = None
    ) -> _Page:
        """What last happened comes first. Each has the id from below which to go on."""
        wanted = _IN_STATE[state] if state else _SAYS_STATE
        return self._page(limit, before, wanted, *_of_line(domain))

    def found(
        self,
        domain: str | None,
        text: str,
        searched: index.Searched,
        limit: int,
        before: int | None = None,
    ) -> _Page:
        """The same, for those that hold the text, or once did."""
        index.catch_up(self._engine)

        def page(among: sa.Select[Any] | None, *more: sa.ColumnElement[bool]) -> _Page:
            matches = sa.select(results.c.reference).where(index.matching(text, searched, among))
            # Or PostgreSQL searches afresh for each booking.
            once = matches.cte().prefix_with("MATERIALIZED", dialect="postgresql")
            is_found = results.c.reference.in_(sa.select(once.c.reference))
            return self._page(limit, before, is_found, _SAYS_STATE, *_of_line(domain), *more)

        # What very many hold fills a page from the latest, and the rest need not be searched.
        earlier = sa.true() if before is None else results.c.id < before
        latest = sa.select(results.c.id).where(earlier).order_by(results.c.id.desc())
        for edge in self._read(latest.offset(_SEARCHED_FIRST).limit(1)):
            is_late = earlier & (results.c.id > edge["id"])
            late = sa.select(results.c.reference).where(is_late).correlate(None)
            theirs = sa.select(results.c.id).where(results.c.reference.in_(late)).correlate(None)
            if len(found := page(theirs, is_late)) == limit:
                return found
        return page(None)

    def callbacks(self, domain: str | None, text: str, limit: int) -> list[Item]:
        """The latest requests for a call back whose number, or whose caller's, holds the text."""
        if not index.folded(text).isdecimal():
            return []
        asked = ~_IS_BOOKING, *_of_line(domain)
        lines = self._read(sa.select(results.c.domain).where(*asked).distinct())
        searched = {row["domain"]: [callback.SLOT] for row in lines}
        if not searched:
            return []
        index.catch_up(self._engine)
        among = sa.select(results.c.id).where(*asked).correlate(None)
        query = _COMMITS.where(index.matching(text, searched, among))
        found = self._read_as(Item, query.order_by(results.c.id.desc()).limit(limit))
        return [each for each in found if is_callback(each.task or "", each.slots)]

    def lines(self) -> list[str]:
        """Those that have stored anything."""
        return sorted(row["domain"] for row in self._read(sa.select(results.c.domain).distinct()))

    def touched(self, name: str, since: datetime) -> list[Entry]:
        """A line's bookings that have been made, changed or cancelled since then."""
        lately = results.c.time >= since, results.c.domain + "" == name, _IS_BOOKING
        return self.entries(sa.select(results.c.reference).where(*lately))

    def sounding_like(
        self, text: str, names: index.Searched, limit: int, before: int | None = None
    ) -> list[tuple[int, Entry]]:
        """As `found`, for those with a name in one of these slots that sounds like the text."""
        spellings = self._read(namesakes.spellings(names))[0]["spellings"] or ""
        if not (alike := namesakes.alike(text, spellings.split())):
            return []
        theirs = sa.select(results.c.reference).where(
            results.c.id.in_(namesakes.commits_with(alike, names))
        )
        among = results.c.reference.in_(theirs.correlate(None))
        return self._page(limit, before, among, sa.or_(*_IN_STATE.values()))

    def of_calls(self, call_ids: Collection[str]) -> list[Entry]:
        theirs = results.c.call_id.in_(call_ids)
        return self.entries(sa.select(results.c.reference).where(theirs, _IS_BOOKING))

    def orders(
        self, lines: Collection[str], pile: Pile, limit: int, before: int | None = None
    ) -> _Page:
        """Those that went through. A change that is made after a tick is to do again."""
        return self._page(limit, before, _orders_of(lines), _IN_PILE[pile])

    def keys_to_do(self, line: str) -> Sequence[str]:
        """The idempotency keys of their commits. An id may come again after an erasure."""
        # As one text, since a row for each of 50,000 takes twice as long.
        keys = sa.func.aggregate_strings(results.c.idempotency_key, "\n").label("keys")
        found = self._read(sa.select(keys).where(_orders_of([line]), _IN_PILE["to-do"]))
        return str(found[0]["keys"] or "").splitlines()

    def placings(self, line: str, keys: Collection[str]) -> list[Placing]:
        """Of the orders to do with these keys. For very many, of all that are to do."""
        if not keys:
            return []
        key, earlier = results.c.idempotency_key, results.alias()
        first = sa.select(sa.func.min(earlier.c.id)).where(
            earlier.c.reference == results.c.reference
        )
        first_id = sa.case((results.c.action == "new", results.c.id), else_=first.scalar_subquery())
        query = sa.select(
            key.label("key"),
            *results.c["reference", "task", "slots", "time"],
            first_id.label("first_id"),
        )
        if len(keys) <= _MOST_NAMED:
            return self._read_as(Placing, query.where(key.in_(keys)))
        return self._read_as(Placing, query.where(_orders_of([line]), _IN_PILE["to-do"]))

    def count_to_do(self, lines: Collection[str]) -> int:
        count = sa.select(sa.func.count().label("count"))
        return int(self._read(count.where(_orders_of(lines), _IN_PILE["to-do"]))[0]["count"])

    def unseen(self, lines: Collection[str], since: datetime) -> Sequence[sa.RowMapping]:
        """The orders, changes and cancellations since then that nobody has ticked off."""
        query = sa.select(*results.c["id", "action", "reference"])
        rows = self._read(query.where(_orders_of(lines), _OPEN, results.c.time >= since))
        return sorted(rows, key=lambda row: row["id"])

    def _page(self, limit: int, before: int | None, *conditions: sa.ColumnElement[bool]) -> _Page:
        query = sa.select(results.c.id, results.c.reference).where(_IS_BOOKING, *conditions)
        if before is not None:
            query = query.where(results.c.id < before)
        rows = self._read(query.order_by(results.c.id.desc()).limit(limit))
        entries = {e.reference: e for e in self.entries([row["reference"] for row in rows])}
        # One may have been erased meanwhile.
        return [(row["id"], entries[ref]) for row in rows if (ref := row["reference"]) in entries]

    def entries(self, references: Sequence[str] | sa.Select[Any]) -> list[Entry]:
        if isinstance(references, sa.Select):
            references = references.correlate(None)
        query = _COMMITS.where(results.c.reference.in_(references))
        return _grouped(sorted(self._read_as(Item, query), key=lambda item: item.id))


def _orders_of(lines: Collection[str]) -> sa.ColumnElement[bool]:
    return results.c.domain.in_(lines) & _CONFIRMED & _IS_ORDER


def _of_line(domain: str | None) -> list[sa.ColumnElement[bool]]:
    return [results.c.domain == domain] if domain else []


def _grouped(items: Iterable[Item]) -> list[Entry]:
    commits: dict[str | None, list[Item]] = {}
    for item in items:
        commits.setdefault(item.reference, []).append(item)
    return [Entry(tuple(each)) for each in commits.values()]


def _day(value: str) -> date | None:
    if not index.ISO_DAY.fullmatch(value):
        return None
    try:
        return date.fromisoformat(value)
    except ValueError:
        return None
