"""The diary, and the list of bookings by their own dates."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel

from offhook.conversation.conversation import Conversation
from offhook.domain.hours import DAY_MINUTES
from offhook.domain.spans import on_the_clock
from offhook.turn import NOBODY_BUSY
from offhook_server.calls.backend import Backend
from offhook_server.store import tables
from offhook_server.web.console.day.clashes import Clashes
from offhook_server.web.console.day.closures import BlockWanted
from offhook_server.web.console.day.orders import takings
from offhook_server.web.console.day.sheet import Day, DaySheet, Placed, Visit
from offhook_server.web.console.requests import served_line

MOST_VISITS, MOST_OVERLAPS = 1000, 50

First = Annotated[date | None, Query(ge=date(2000, 1, 1), le=date(2999, 1, 1))]


class Days(BaseModel):
    days: list[Day]
    # By day and time. Those that were cancelled or refused are left out.
    visits: list[Visit]
    # Of all that there are, of which `visits` may be only a page.
    count: int
    # What the orders among all of them come to, in each currency.
    takings: list[str]
    # These are of the one line that was asked for: its own clock, and what can be done on it.
    now: str | None = None
    can_book: bool = False
    has_menu: bool = False
    # Whose time can be blocked out beside the whole line's. Null if none can.
    places: list[str] | None = None


class Overlaps(BaseModel):
    visits: list[Visit]
    count: int


def add_day(
    api: APIRouter, backend: Backend, served: Mapping[str, Conversation], clashes: Clashes
) -> None:
    records, sheets = backend.records, dict[str, DaySheet]()

    def sheet_of(line: str) -> DaySheet:
        domain = served_line(served, line).domain
        if line not in sheets or sheets[line].domain is not domain:
            sheets[line] = DaySheet(line, domain)
        return sheets[line]

    def standing(sheet: DaySheet, days: Sequence[date]) -> list[Placed]:
        # Yesterday's last visit may run on past midnight.
        first = days[0] - timedelta(sheet.places is not None)
        entries = records.book.on_days(sheet.line, sheet.domain, first, days[-1])
        return list(sheet.placed([entry for entry in entries if entry.stands], days))

    def laid_out(sheet: DaySheet, days: Sequence[date]) -> list[Day]:
        span = sheet.whole(days[0])[0], sheet.whole(days[-1])[1]
        blocks = records.closures.blocks(sheet.line, span)
        calendars = backend.calendars.busy(sheet.line, sheet.domain, NOBODY_BUSY)
        return [sheet.day(day, blocks, calendars) for day in days]

    @api.get("/day")
    def read_days(
        domain: Annotated[str | None, Query(max_length=200)] = None,
        first: First = None,
        days: Annotated[int, Query(ge=1, le=7)] = 1,
        whose: Annotated[str | None, Query(max_length=200)] = None,
        skip: Annotated[int, Query(ge=0, le=10**9)] = 0,
        limit: Annotated[int, Query(ge=1, le=MOST_VISITS)] = 200,
        phones: Annotated[bool, Query(description="If false, only where there is no name.")] = True,
    ) -> Days:
        """Each line by its own dates, from today unless `first` is given. Times are in minutes."""
        chosen = [sheet_of(line) for line in ([domain] if domain else list(served))]
        now = chosen[0].domain.local(tables.now()) if chosen else tables.now()
        wanted = [(first or now.date()) + timedelta(n) for n in range(days)]
        found = [(sheet, placed) for sheet in chosen for placed in standing(sheet, wanted)]
        found = [pair for pair in found if whose in (None, pair[1].whose)]
        found.sort(key=lambda pair: _in_order(pair[1]))
        visits, under_blocks, warnings = [], clashes.of(domain or None), clashes.warner()
        for sheet, placed in found[skip : skip + limit]:
            visits.append(visit := sheet.visit(placed, phones))
            visit.clashes = visit.reference in under_blocks
            if placed.entry.present.items and not visit.clashes:
                visit.warnings = warnings(placed.entry)
        taken = takings((sheet.domain, placed.entry.present) for sheet, placed in found)
        layouts = [laid_out(sheet, wanted) for sheet in chosen]
        if not domain:
            each_day = [
                Day(
                    day=day,
                    hours=None,
                    columns=[],
                    blocks=[b for o in layouts for b in o[at].blocks],
                )
                for at, day in enumerate(wanted)
            ]
            return Days(days=each_day, visits=visits, count=len(found), takings=taken)
        tasks = chosen[0].domain.tasks.values()
        return Days(
            days=layouts[0],
            visits=visits,
            count=len(found),
            takings=taken,
            now=f"{now:%Y-%m-%dT%H:%M}",
            can_book=any(not (task.is_enquiry or task.manages or task.items) for task in tasks),
            has_menu=any(task.items for task in tasks),
            places=chosen[0].places,
        )

    @api.post("/lines/{line}/overlaps")
    def list_overlaps(line: str, body: BlockWanted) -> Overlaps:
        """The standing bookings that such a block would overlap. It stores nothing."""
        sheet = sheet_of(line)
        block = body.checked(sheet.domain)
        first, last = (on_the_clock(at, sheet.domain.zone).date() for at in block.span)
        days = [first + timedelta(n) for n in range((last - first).days + 1)]
        under = {
            placed.entry.reference: placed
            for placed in sorted(standing(sheet, days), key=_in_order, reverse=True)
            if sheet.is_under(placed, block)
        }
        found = sorted(under.values(), key=_in_order)
        return Overlaps(visits=list(map(sheet.visit, found[:MOST_OVERLAPS])), count=len(found))


def _in_order(placed: Placed) -> tuple[date, int]:
    return placed.day, DAY_MINUTES if placed.start is None else placed.start
