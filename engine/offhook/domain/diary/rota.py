"""The hours that a staff sheet gives, however it is laid out."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial

from offhook.domain.diary import cells
from offhook.domain.diary.columns import SheetRow, weekday_columns
from offhook.domain.diary.grids import ticks_in
from offhook.domain.hours import Span
from offhook.domain.tables.sheets import Sheet
from offhook.errors import OffhookError

_WEEK = range(7)
Week = dict[int, list[Span]]


class Rota:
    def __init__(self, sheet: Sheet, line_hours: Sequence[Sequence[Span]] | None) -> None:
        self._line_hours = line_hours
        by_day = weekday_columns(sheet)
        self._ticks = ticks_in(sheet, by_day)
        self._places: dict[frozenset[int], list[int]] = defaultdict(list)
        # `Wed` has the last word over `Mon-Fri`.
        for place, days in sorted(by_day.items(), key=lambda column: -len(column[1])):
            self._places[days].append(place)

    def week(self, row: SheetRow, is_only: bool) -> Week:
        """`is_only` is whether the person has no other row."""
        usual = _usual_hours(row)
        if self._places:
            week = self._on_listed_days(row, usual) if row["days"] else {}
            for days, places in self._places.items():
                for day in days if any(row.cells[at] for at in places) else ():
                    week[day] = self._on(day, row, places, usual)
            return week
        # A further row may only add days off, or services.
        return self._on_listed_days(row, usual) if usual or row["days"] or is_only else {}

    def _on_listed_days(self, row: SheetRow, usual: cells.Shifts) -> Week:
        if any(map(str.isdigit, row["days"])):
            usual = row.read("days", cells.shifts_in)
        elif row["days"]:
            return {day: self._usual(day, row, usual) for day in row.read("days", cells.days_in)}
        days = [day for day in _WEEK if not usual or {day, None} & usual.keys()]
        return {day: self._usual(day, row, usual) for day in days}

    def _on(self, day: int, row: SheetRow, places: list[int], usual: cells.Shifts) -> list[Span]:
        written = [row.cells[at] for at in places]
        if self._ticks.issuperset(written):
            return self._usual(day, row, usual)
        with suppress(ValueError):
            start, finish = written
            return [cells.span_of(start, finish)]
        return [span for at in places for span in row.read(at, cells.spans_in)]

    def _usual(self, day: int, row: SheetRow, usual: Mapping[int | None, list[Span]]) -> list[Span]:
        if usual:
            return usual.get(day, usual.get(None, []))
        if self._line_hours is None:
            raise OffhookError(
                f"{row.sheet.path}:{row.line}: has no hours; give them here, under `Hours`, or as"
                " the line's `hours`"
            )
        return list(self._line_hours[day])


def span_between(row: SheetRow, start: str, finish: str) -> list[Span]:
    """From the columns with these roles, unless both are blank."""
    if cells.is_blank(row[start]) and cells.is_blank(row[finish]):
        return []
    row.read(start, lambda cell: cells.span_of(cell, cell))
    return [row.read(finish, partial(cells.span_of, row[start]))]


def _usual_hours(row: SheetRow) -> cells.Shifts:
    shifts = row.read("hours", cells.shifts_in)
    if row["start"] or row["finish"]:
        shifts[None] = [*shifts.get(None, ()), *span_between(row, "start", "finish")]
    return shifts
