"""Reads the sheets of a domain's diaries."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from offhook.domain.diary import cells
from offhook.domain.diary.columns import (
    SERVICE_COLUMNS,
    STAFF_COLUMNS,
    SheetRow,
    roles_in,
    rows_of,
    weekday_columns,
)
from offhook.domain.diary.model import (
    DURATION,
    LONGEST_VISIT,
    PRICE,
    Days,
    Diary,
    Service,
    Worker,
)
from offhook.domain.durations import minutes_in, unit_in
from offhook.domain.hours import DAY_MINUTES, Span, weekdays
from offhook.domain.model import Domain, Row
from offhook.domain.spans import gaps, merged
from offhook.domain.spec import DiarySpec, TaskSpec
from offhook.domain.tables.rows import cell_value, with_currency
from offhook.domain.tables.sheets import Sheet, column_key, read_sheet
from offhook.domain.values.builtin import builtin_type
from offhook.domain.values.listed import Listed
from offhook.errors import OffhookError
from offhook.languages.value_type import SlotLimits, Words

MOST_STAFF = 200
_WEEK = range(7)


def with_diaries(domain: Domain, locate: Callable[[str], Path]) -> Domain:
    """Their services and staff are tables too, so that a question can name any column."""
    for name, task in domain.tasks.items():
        if task.diary is None:
            continue
        reader = _DiaryReader(domain, task, task.diary, locate)
        diary = reader.diary()
        tables = {f"{name} services": reader.service_rows(), f"{name} staff": reader.staff_rows()}
        spec = domain.spec
        for row in reader.services.values():
            spec = with_currency(spec, row.sheet, {row.sheet.header[row.places.get(PRICE, 0)]})
            break
        doubts = (*domain.doubts, *reader.doubts(diary))
        domain = replace(
            domain,
            spec=spec,
            tables={**domain.tables, **tables},
            diaries={**domain.diaries, name: diary},
            doubts=doubts,
        )
    return domain


class _DiaryReader:
    def __init__(
        self, domain: Domain, task: TaskSpec, spec: DiarySpec, locate: Callable[[str], Path]
    ) -> None:
        self._domain, self._task, self._spec = domain, task, spec
        self._words = domain.language.words
        self._what = spec.what if spec.services else ""
        self.services: dict[str, SheetRow] = {}
        if spec.services:
            given = {"service": spec.what, "done_by": spec.who, **spec.columns}
            sheet = read_sheet(locate(spec.services))
            for row in rows_of(sheet, roles_in(sheet, SERVICE_COLUMNS, given), "service duration"):
                name = row.read("service", partial(self._value, spec.what))
                if (first := self.services.setdefault(name, row)) is not row:
                    raise OffhookError(f"{sheet.path}:{row.line}: the same as line {first.line}")
            self._require(spec.what, self.services, sheet)
        self._sheet = sheet = read_sheet(locate(spec.staff))
        given = {"name": spec.who, "services": spec.what, **spec.columns}
        self._staff: dict[str, list[SheetRow]] = defaultdict(list)
        spellings: dict[Words, str] = {}
        for row in rows_of(sheet, roles_in(sheet, STAFF_COLUMNS, given), "name"):
            name = row.read("name", partial(self._value, spec.who))
            self._staff[spellings.setdefault(self._words(name), name)].append(row)
        self._require(spec.who, self._staff, sheet)
        if len(self._staff) > MOST_STAFF:
            raise OffhookError(f"{sheet.path}: has more than the limit of {MOST_STAFF} names")

    def diary(self) -> Diary:
        spec, domain = self._spec, self._domain
        day, time = self._task.when(domain.spec)
        usual = Service(minutes_in(spec.lasts or "0"), *map(minutes_in, (spec.buffer, spec.every)))
        services = {name: _service(row, usual) for name, row in self.services.items()}
        everyone = partial(self._chosen, spec.who, self._staff, {})
        doers = {name: row.read("done_by", everyone) for name, row in self.services.items()}
        away = domain.slots[spec.who].spec.sold_out if spec.who in domain.slots else ()
        staff = {name: self._worker(name, doers) for name in self._staff}
        staff |= {name: replace(staff[name], services=frozenset()) for name in away}
        return Diary(
            self._what,
            spec.who,
            spec.party or "",
            day,
            time,
            services or {"": usual},
            staff,
            minutes_in(spec.notice),
            minutes_in(spec.ahead, "days") // DAY_MINUTES,
            domain.hours,
            domain.zone,
        )

    def doubts(self, diary: Diary) -> Iterator[str]:
        for name, row in self.services.items():
            if not diary.able([name]):
                place = f"{row.sheet.path}:{row.line}"
                yield f"{place}: nobody does `{name}`, or works so long without a break"

    def service_rows(self) -> list[Row]:
        return [_other_columns(row) | {self._what: name} for name, row in self.services.items()]

    def staff_rows(self) -> list[Row]:
        who = self._spec.who
        return [_other_columns(rows[0]) | {who: name} for name, rows in self._staff.items()]

    def _value(self, slot: str, cell: str) -> str:
        if not self._words(cell):
            raise ValueError("is empty")
        if (value := cell_value(cell, self._domain.types.get(slot))) is None:
            raise ValueError(f"`{cell}` is not among the values of {slot}")
        return value

    def _require(self, slot: str, found: Collection[str], sheet: Sheet) -> None:
        kind = self._domain.types.get(slot)
        for value in kind.values if isinstance(kind, Listed) else ():
            if value not in found:
                raise OffhookError(f"{sheet.path}: has no row for the {slot} `{value}`")

    def _chosen(
        self, slot: str, among: Collection[str], more: Mapping[Words, list[str]], cell: str
    ) -> frozenset[str]:
        kind = self._domain.types.get(slot)
        known = kind.names if isinstance(kind, Listed) else {}
        own = {self._words(name): [name] for name in among}
        return cells.chosen_in(cell, {**known, **more, **own}, among, self._words)

    def _worker(self, name: str, doers: Mapping[str, Collection[str]]) -> Worker:
        """Rows with the same name add up, so that each day can have hours of its own."""
        rows = self._staff[name]
        dates = builtin_type("date", SlotLimits(when="future"), self._domain.language)
        week: list[list[Span]] = [[] for _ in _WEEK]
        off: list[Days] = []
        free: set[int] = set()
        for row in rows:
            weekly, dated = row.read("off", partial(cells.days_off_in, dates=dates))
            free, off = free | weekly, off + dated
            breaks = merged(row.read("breaks", cells.spans_in))
            for weekday, spans in self._shifts(row, is_only=len(rows) == 1):
                night = [(start + DAY_MINUTES, end + DAY_MINUTES) for start, end in breaks]
                week[weekday] += (gap for span in spans for gap in gaps(*span, [*breaks, *night]))
        categories = defaultdict(list)
        for service, row in self.services.items():
            categories[self._words(row["category"])].append(service)
        categories.pop((), None)
        listed = partial(self._chosen, self._what, self.services, categories)
        stated = [row for row in rows if row["services"]] or rows[:1]
        does = {each for row in stated for each in row.read("services", listed)}
        return Worker(
            name,
            tuple(() if day in free else self._while_open(day, week[day]) for day in _WEEK),
            tuple(off),
            frozenset(each for each in does if name in doers[each]) if doers else frozenset([""]),
            next((row.read("seats", _seats) for row in rows if row["seats"]), None),
            next((row["calendar"] for row in rows if row["calendar"]), None),
        )

    def _shifts(self, row: SheetRow, is_only: bool) -> Iterator[tuple[int, list[Span]]]:
        if by_day := weekday_columns(row.sheet):
            for place, days in by_day.items():
                yield from ((day, row.read(place, cells.spans_in)) for day in days)
            return
        spans = row.read("hours", cells.spans_in)
        if row["start"] or row["finish"]:
            row.read("start", lambda start: cells.span_of(start, start))
            spans.append(row.read("finish", partial(cells.span_of, row["start"])))
        if not (spans or row["days"] or row["hours"] or is_only):
            # It only adds days off, or services.
            return
        if not (spans or row["hours"] or self._domain.spec.hours):
            raise OffhookError(
                f"{row.sheet.path}:{row.line}: has no hours; give them here, or as the line's"
                " `hours`"
            )
        for day in row.read("days", weekdays) if row["days"] else _WEEK:
            yield day, spans if spans or row["hours"] else list(self._domain.hours.week[day])

    def _while_open(self, weekday: int, spans: list[Span]) -> tuple[Span, ...]:
        week = self._domain.hours.week
        hours = merged(
            (start + ahead * DAY_MINUTES, end + ahead * DAY_MINUTES)
            for ahead in (-1, 0, 1)
            for start, end in week[(weekday + ahead) % 7]
        )
        closed = list(gaps(0, 2 * DAY_MINUTES, hours))
        return tuple(gap for span in merged(spans) for gap in gaps(*span, closed))


def _service(row: SheetRow, usual: Service) -> Service:
    def length(role: str, otherwise: int, least: int) -> int:
        def read(cell: str) -> int:
            if not (cell or otherwise or least == 0):
                raise ValueError("is empty")
            heading = row.sheet.headings[row.places[role]] if cell else ""
            minutes = minutes_in(cell, unit_in(heading)) if cell else otherwise
            if not least <= minutes <= LONGEST_VISIT:
                raise ValueError(f"`{cell}` is not from {least} minutes to 12 hours")
            return minutes

        return row.read(role, read)

    return Service(
        length(DURATION, usual.minutes, 5),
        length("buffer", usual.buffer, 0),
        length("every", usual.every, 5),
        *row.read(PRICE, cells.price_in),
    )


def _seats(cell: str) -> int:
    if not (cell.isascii() and cell.isdecimal() and 0 < len(cell) < 6 and int(cell)):
        raise ValueError(f"`{cell}` is not a whole number of seats")
    return int(cell)


def _other_columns(row: SheetRow) -> dict[str, str]:
    """A calendar's address is a secret, and the diary itself tells prices and durations."""
    kept = (at for at in range(len(row.cells)) if at not in row.places.values() and row.cells[at])
    told = {role: row[role] for role in ("days", "category") if row[role]}
    return {column_key(row.sheet.header[at]): row.cells[at] for at in kept} | told
