"""Reads the sheets of a domain's diaries."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from datetime import datetime
from functools import partial
from itertools import product
from pathlib import Path

from offhook.domain.diary import cells
from offhook.domain.diary.charges import Charge, charge_in, terms_of
from offhook.domain.diary.columns import (
    SERVICE_COLUMNS,
    STAFF_COLUMNS,
    SheetRow,
    further_columns,
    roles_in,
    rows_of,
)
from offhook.domain.diary.grids import Grid, grid_in
from offhook.domain.diary.layouts import by_person, by_service, service_headings, with_bare_names
from offhook.domain.diary.leave import LeaveReader
from offhook.domain.diary.model import (
    DURATION,
    LONGEST_VISIT,
    PRICE,
    Days,
    Diary,
    Service,
    Worker,
)
from offhook.domain.diary.roles import is_desk_job, role_names
from offhook.domain.diary.rota import Rota, span_between
from offhook.domain.durations import minutes_in, unit_in
from offhook.domain.hours import DAY_MINUTES, Span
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
_DENIAL = re.compile(r"(?i)(?:^|(?<=[,;&] )|(?<=and ))not? ")
_NUMBERED = re.compile(r"(.+?) ?(?:\d+| [A-Z])")


def with_diaries(domain: Domain, locate: Callable[[str], Path]) -> Domain:
    """Their services and staff are tables too, so that a question can name any column."""
    for name, task in domain.tasks.items():
        if task.diary is None:
            continue
        reader = DiaryReader(domain, task, task.diary, locate)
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


class DiaryReader:
    def __init__(
        self, domain: Domain, task: TaskSpec, spec: DiarySpec, locate: Callable[[str], Path]
    ) -> None:
        self._domain, self._task, self._spec = domain, task, spec
        self._words = domain.language.words
        self._what = spec.what if spec.services else ""
        self.services: dict[str, SheetRow] = {}
        if spec.services:
            given = service_headings(spec)
            sheet = by_service(read_sheet(locate(spec.services)), given)
            for row in rows_of(sheet, roles_in(sheet, SERVICE_COLUMNS, given), "service duration"):
                name = row.read("service", partial(self._value, spec.what))
                if (first := self.services.setdefault(name, row)) is not row:
                    raise OffhookError(
                        f"{sheet.path}:{row.line}: the same as line {first.line}; give each service"
                        f" a name of its own, such as `{name} ({row[DURATION]})`"
                    )
            self._require(spec.what, self.services, sheet)
        sheet = by_person(read_sheet(locate(spec.staff)))
        given = {"name": spec.who, "services": spec.what, **spec.columns}
        names, who = roles_in(sheet, STAFF_COLUMNS, given).get("name"), domain.types.get(spec.who)
        # A slot that lists its own values may have kept the remarks.
        if names is not None and not (
            who and all(cell_value(n, who) for n in sheet.column(names) if n)
        ):
            sheet = with_bare_names(sheet, names)
        self._staff: dict[str, list[SheetRow]] = defaultdict(list)
        spellings: dict[Words, str] = {}
        for row in rows_of(sheet, roles_in(sheet, STAFF_COLUMNS, given), "name"):
            name = row.read("name", partial(self._value, spec.who))
            self._staff[spellings.setdefault(self._words(name), name)].append(row)
        self._require(spec.who, self._staff, sheet)
        if len(self._staff) > MOST_STAFF:
            raise OffhookError(f"{sheet.path}: has more than the limit of {MOST_STAFF} names")
        self._rota = Rota(sheet, domain.hours.week if domain.spec.hours else None)
        self._further = further_columns(sheet, row.places)
        dates = builtin_type("date", SlotLimits(when="future"), domain.language)
        self._leave = LeaveReader(dates, datetime.now(domain.zone).date())
        self._doubts: list[str] = []
        people = {name: rows[0] for name, rows in self._staff.items()}
        self._people = self._groups(spec.who, {n: self._kinds(n, r) for n, r in people.items()})
        categories = {name: [self._words(each["category"])] for name, each in self.services.items()}
        self._offered = self._beginnings() | self._groups(self._what, categories)
        self.staff_grid = grid_in(row, self._offered, self._words)
        first_service = next(iter(self.services.values()), None)
        self.service_grid = (
            grid_in(first_service, self._people, self._words)
            if first_service
            else Grid({}, frozenset())
        )

    def diary(self) -> Diary:
        spec, domain = self._spec, self._domain
        day, time = self._task.when(domain.spec)
        usual = Service(
            minutes_in(spec.lasts or "0"), minutes_in(spec.buffer), minutes_in(spec.every)
        )
        services = {name: _service(row, usual) for name, row in self.services.items()}
        everyone = partial(self._chosen, self._people, self._hands())
        doers = {
            name: row.read("done_by", everyone)
            - row.read("not_by", partial(self._left_out, self._people, self._staff))
            - self.service_grid.unticked([row])
            for name, row in self.services.items()
        }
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
        yield from self._doubts
        for name, row in self.services.items():
            if diary.able([name]):
                continue
            doubt = f"{row.sheet.path}:{row.line}: nobody does `{name}`"
            if any(name in worker.services for worker in diary.staff.values()):
                doubt += ", as it is too long for their hours; shorten it, or take out a break"
            else:
                doubt += "; list it among somebody's services, or delete its row"
            yield doubt

    def names_services(self, cell: str) -> bool:
        return self._lists(self._offered, self.services, cell)

    def names_people(self, cell: str) -> bool:
        return self._lists(self._people, self._staff, cell)

    def _lists(
        self, groups: Mapping[Words, Collection[str]], among: Collection[str], cell: str
    ) -> bool:
        try:
            return bool(cell and self._chosen(groups, among, cell))
        except ValueError:
            return False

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

    def _kinds(self, name: str, row: SheetRow) -> list[Words]:
        """`Ramp 2` is a ramp."""
        numbered = _NUMBERED.fullmatch(name)
        kinds = role_names(_role(row), self._domain.language)
        kinds += [self._words(f"{name} {row['remark']}")] if row["remark"] else []
        return [*kinds, self._words(numbered[1])] if numbered else kinds

    def _hands(self) -> Collection[str]:
        """Those who do whatever is for anyone: all but a receptionist whom no sheet gives work."""
        ticked = {name for names in self.service_grid.columns.values() for name in names}
        hands = [
            name
            for name, rows in self._staff.items()
            if not is_desk_job(_role(rows[0]), self._domain.language)
            or name in ticked
            or any(row["services"] for row in rows)
            or any(rows[0].cells[at] in self.staff_grid.ticks for at in self.staff_grid.columns)
        ]
        return hands or self._staff

    def _beginnings(self) -> dict[Words, Collection[str]]:
        """A staff sheet may have `11+` for `11+ prep`."""
        found: dict[Words, list[str]] = defaultdict(list)
        for name in self.services:
            words = self._words(name)
            for end in range(1, len(words)):
                found[words[:end]].append(name)
        return {**found}

    def _groups(
        self, slot: str, rows: Mapping[str, Collection[Words]]
    ) -> dict[Words, Collection[str]]:
        """What the other sheet may call each row, or several: `Colour`, `any vet`, `Vets`."""
        kind = self._domain.types.get(slot)
        shared: dict[Words, list[str]] = defaultdict(list)
        for name, groups in rows.items():
            for group, before in product(filter(None, groups), ((), ("any",), ("all",))):
                shared[(*before, *group)].append(name)
        own = {self._words(name): [name] for name in rows}
        known = {**(kind.names if isinstance(kind, Listed) else {}), **shared, **own}
        in_other_number = {
            (*name[:-1], last): meant
            for name, meant in known.items()
            for last in ((f"{name[-1]}s", name[-1].removesuffix("s")) if name else ())
        }
        return {**in_other_number, **known}

    def _chosen(
        self, groups: Mapping[Words, Collection[str]], among: Collection[str], cell: str
    ) -> frozenset[str]:
        kinds = (
            self.services[name]["category"]
            if name in self.services
            else _role(self._staff[name][0])
            for name in among
        )
        written = [*dict.fromkeys(filter(None, (*kinds, *among)))]
        return cells.chosen_in(cell, groups, among, self._words, written)

    def _left_out(
        self, groups: Mapping[Words, Collection[str]], among: Collection[str], cell: str
    ) -> frozenset[str]:
        """Under `Can't do`, "no perms" means what "perms" does."""
        if cells.is_blank(cell):
            return frozenset()
        return self._chosen(groups, among, _DENIAL.sub("", cell))

    def _columns(self, role: str) -> list[str | int]:
        return [role, *(at for at, other in self._further.items() if other == role)]

    def _worker(self, name: str, doers: Mapping[str, Collection[str]]) -> Worker:
        """Rows with the same name add up, so that each day can have hours of its own."""
        rows = self._staff[name]
        week: list[list[Span]] = [[] for _ in _WEEK]
        off: list[Days] = []
        free: set[int] = set()
        for row in rows:
            for column in self._columns("off"):
                leave = row.read(column, self._leave.read)
                free, off = free | leave.weekly, off + leave.dated
                self._doubts += (f"{row.sheet.path}:{row.line}: {each}" for each in leave.doubts)
            pauses = (s for at in self._columns("breaks") for s in row.read(at, cells.spans_in))
            breaks = merged((*pauses, *span_between(row, "break_start", "break_finish")))
            for weekday, spans in self._rota.week(row, is_only=len(rows) == 1).items():
                night = [(start + DAY_MINUTES, end + DAY_MINUTES) for start, end in breaks]
                week[weekday] += (gap for span in spans for gap in gaps(*span, [*breaks, *night]))
        listed = partial(self._chosen, self._offered, self.services)
        stated = [row for row in rows if row["services"]] or rows[:1]
        does = {each for row in stated for each in row.read("services", listed)}
        does -= self.staff_grid.unticked(rows)
        barred = partial(self._left_out, self._offered, self.services)
        for row, column in product(rows, self._columns("cannot")):
            does -= row.read(column, barred)
        return Worker(
            name,
            tuple(() if day in free else self._while_open(day, week[day]) for day in _WEEK),
            tuple(off),
            frozenset(each for each in does if name in doers[each]) if doers else frozenset([""]),
            next((row.read("seats", _seats) for row in rows if row["seats"]), None),
            next((row["calendar"] for row in rows if row["calendar"]), None),
        )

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

    charge, minutes = charge_of(row), length(DURATION, usual.minutes, 5)
    return Service(
        minutes,
        length("buffer", usual.buffer, 0),
        length("every", usual.every, 5),
        charge.price_of(minutes),
        charge.is_least,
    )


def charge_of(row: SheetRow) -> Charge:
    terms = terms_of(row.sheet, row.places[PRICE]) if PRICE in row.places else Charge()
    return row.read(PRICE, partial(charge_in, terms=terms))


def _role(row: SheetRow) -> str:
    return row["role"] or row["remark"]


def _seats(cell: str) -> int:
    if not (cell.isascii() and cell.isdecimal() and 0 < len(cell) < 6 and int(cell)):
        raise ValueError(f"`{cell}` is not a whole number of seats")
    return int(cell)


def _other_columns(row: SheetRow) -> dict[str, str]:
    """A calendar's address is a secret, and the diary itself tells prices and durations."""
    kept = (at for at in range(len(row.cells)) if at not in row.places.values() and row.cells[at])
    told = {role: row[role] for role in ("days", "category") if row[role]}
    return {column_key(row.sheet.header[at]): row.cells[at] for at in kept} | told
