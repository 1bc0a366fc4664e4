"""Which columns of a price list and a staff sheet a drafted diary reads, and what as."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from offhook.authoring.drafting.columns import DESCRIPTIONS, Column, kinds, reads
from offhook.authoring.drafting.part import account, listed
from offhook.authoring.drafting.prices import holds_money
from offhook.authoring.drafting.remarks import PLACES, Unread, hints
from offhook.authoring.drafting.staff_columns import is_denial, own_headings, refuse_unread_times
from offhook.domain.diary.cells import shifts_in
from offhook.domain.diary.charges import charge_in
from offhook.domain.diary.columns import (
    SERVICE_COLUMNS,
    STAFF_COLUMNS,
    further_columns,
    roles_in,
    weekday_columns,
)
from offhook.domain.diary.grids import Grid, is_mark, ticks_in
from offhook.domain.diary.layouts import by_person, has_people_across, kind_column, with_bare_names
from offhook.domain.durations import minutes_in, unit_in
from offhook.domain.tables.prices import PRICE_WORDS, has_sign
from offhook.domain.tables.sheets import Sheet
from offhook.domain.tables.stock import read_stock
from offhook.errors import OffhookError

WHAT = "service"
# These headings of a column of names would not do as the name of its slot.
_NO_SLOT_NAMES = {"name", "who", "person", "date", "time", "phone", WHAT}
_WEEK_ROLES = {"days", "hours", "start", "finish"}
# A heading that holds one of these has the role, unless another column has.
_SERVICE_HINTS = {
    "duration": {"time", "duration", "length", "long", "mins", "minutes", "hours", "hrs", "slot"},
    "done_by": {"who", "by", "staff"},
    "buffer": {"buffer", "gap", "cleanup", "cleaning", "turnaround", "tidy", "travel"},
}
_USES = {
    "service": "what callers book",
    "duration": "how long it takes",
    "buffer": "the time kept free after it",
    "every": "how far apart its starts are",
    "price": "its price",
    "category": "its category",
    "done_by": "who does it",
    "not_by": "who does not do it",
    "name": "whom callers book",
    "days": "the days that they work",
    "hours": "their hours",
    "start": "when they start",
    "finish": "when they finish",
    "breaks": "their breaks",
    "break_start": "when their break starts",
    "break_finish": "when their break ends",
    "off": "their days off",
    "services": "the services that they do",
    "cannot": "the services that they do not do",
    "remark": "not said to callers. It counts as their role, if they have no other",
    "role": "their role, by which the price list can name them",
    "calendar": "the address of their calendar",
}


def is_staff_sheet(sheet: Sheet) -> bool:
    roles = roles_in(sheet, STAFF_COLUMNS, own_headings(sheet))
    # "Hours" may be how long a service takes.
    is_priced = (
        "price" in roles_in(sheet, SERVICE_COLUMNS, {}) and len(roles.keys() & _WEEK_ROLES) < 2
    )
    is_grid = weekday_columns(sheet) or has_people_across(sheet)
    hours = sheet.column(roles["hours"]) if roles.keys() & _WEEK_ROLES == {"hours"} else ()
    are_lengths = any(hours) and not any(reads(shifts_in, [cell]) for cell in hours if cell)
    is_priced |= are_lengths and reads(partial(minutes_in, bare_unit="h"), hours)
    return bool(is_grid or (roles.keys() & _WEEK_ROLES and not is_priced))


def has_durations(sheet: Sheet) -> bool:
    return _durations(sheet, roles_in(sheet, SERVICE_COLUMNS, {})) is not None


@dataclass(frozen=True)
class DiarySheets:
    services: Sheet
    staff: Sheet
    # Whether the file has a column for each person, where `staff` has a row.
    is_turned: bool
    # The slot that names the person.
    who: str
    # The places of each sheet's roles, and the headings of those that are not the usual ones.
    service_roles: Mapping[str, int]
    staff_roles: Mapping[str, int]
    own_headings: Mapping[str, str]

    @property
    def are_places(self) -> bool:
        """Whether it books bays or rooms, which callers neither choose nor call "who"."""
        return self.who in PLACES

    @property
    def description(self) -> str | None:
        spare = (at for at in range(len(self.services.header)) if any(self.services.column(at)))
        names = (self.services.header[at] for at in spare if at not in self.service_roles.values())
        return next((name for name in names if name in DESCRIPTIONS), None)

    def service_account(self, what: str, grid: Grid) -> list[str]:
        uses = {at: f"whether it is done by {listed([*who])}" for at, who in grid.columns.items()}
        if (kind := kind_column(self.services, self.service_roles)) is not None:
            uses[kind] = "added to the names that several rows share"
        if self.description:
            uses[self.services.header.index(self.description)] = "told to callers who ask"
        return _account(self.services, what, self.service_roles, hints(self.services, True) | uses)

    def staff_account(self, what: str, grid: Grid) -> list[str]:
        days, further = weekday_columns(self.staff), further_columns(self.staff, self.staff_roles)
        use = "whether they work" if ticks_in(self.staff, days) else "their hours"
        uses = dict.fromkeys(days, f"{use} on that day")
        uses |= {at: f"whether they do {listed([*each])}" for at, each in grid.columns.items()}
        uses |= {at: _USES[role] for at, role in further.items()}
        what += ", with a column for each" * self.is_turned
        return _account(self.staff, what, self.staff_roles, hints(self.staff, False) | uses)

    def unread_of_services(self, grid: Grid) -> Unread:
        kind = kind_column(self.services, self.service_roles)
        return _unread(self.services, {*self.service_roles.values(), *grid.columns, kind})

    def unread_of_staff(self, grid: Grid) -> Unread:
        further = further_columns(self.staff, self.staff_roles)
        used = {*self.staff_roles.values(), *weekday_columns(self.staff), *further, *grid.columns}
        return _unread(self.staff, {*used})


def _unread(sheet: Sheet, used: set[int | None]) -> Unread:
    return Unread(sheet, [at for at in range(len(sheet.header)) if at not in used])


def diary_sheets(services: Sheet, given_staff: Sheet) -> DiarySheets:
    staff = by_person(given_staff)
    person = _people(staff)
    staff, key = with_bare_names(staff, person), staff.header[person]
    who = key if key.isascii() and key.isalpha() and key not in _NO_SLOT_NAMES else "staff"
    usual = roles_in(services, SERVICE_COLUMNS, {"done_by": who})
    if (duration := _durations(services, usual)) is None:
        raise OffhookError(
            f"{services.path}:{services.header_line}: no column says how long each service takes;"
            " add one that is headed `Duration`"
        )
    found = {"duration": duration, "price": _prices(services, {**usual, "duration": duration})}
    for role in ("buffer", "done_by"):
        spare_places = (at for at in _hinted(services, role, usual) if at not in found.values())
        found[role] = usual.get(role, next(spare_places, None))
    if (by := found["done_by"]) is not None and is_denial(services.header[by]):
        found |= {"done_by": None, "not_by": by}
    own = {
        r: services.header[at] for r, at in found.items() if at is not None and at != usual.get(r)
    }
    named = usual.get("service")
    if named is None or services.header[named] == "type":
        spare = _first_names(services, {*usual.values(), *found.values()})
        named = named if spare is None else spare
    if named is None:
        raise OffhookError(f"{services.path}: found no column of names; head it `Service`")
    given = {"service": services.header[named], "done_by": who, **own}
    own |= own_headings(staff)
    staff_roles = roles_in(staff, STAFF_COLUMNS, {"name": key, "services": WHAT, **own})
    refuse_unread_times(staff, staff_roles)
    service_roles = roles_in(services, SERVICE_COLUMNS, given)
    return DiarySheets(
        services, staff, has_people_across(given_staff), who, service_roles, staff_roles, own
    )


def _people(staff: Sheet) -> int:
    roles = roles_in(staff, STAFF_COLUMNS, {})
    named = roles.get("name")
    # Beside "Stylist", "Room" only says where they work.
    if named is None or staff.header[named] in PLACES:
        spare = _first_names(staff, {*roles.values(), *weekday_columns(staff)})
        named = spare if named is None or (spare is not None and spare < named) else named
    if named is None:
        raise OffhookError(f"{staff.path}: found no column of names; head it `Name`")
    if not any(staff.column(named)):
        raise OffhookError(f"{staff.path}:{staff.rows[0][0]}: {staff.headings[named]}: is empty")
    return named


def _first_names(sheet: Sheet, taken: set[int | None]) -> int | None:
    """Of the columns of words, the first in which most rows differ."""
    columns = {at: Column(name, sheet.column(at)) for at, name in enumerate(sheet.header)}
    fitting = [
        at
        for at, column in columns.items()
        if at not in taken and column.name and column.holds_words and not is_mark(column.cells[0])
    ]
    varied = (at for at in fitting if 2 * kinds(columns[at]) > len(sheet.rows))
    return next(varied, next(iter(fitting), None))


def _hinted(sheet: Sheet, role: str, roles: Mapping[str, int]) -> list[int]:
    hints = _SERVICE_HINTS[role]
    spare = (at for at in range(len(sheet.header)) if at not in roles.values())
    return [at for at in spare if hints & {*sheet.header[at].split("_")} and any(sheet.column(at))]


def _durations(sheet: Sheet, roles: Mapping[str, int]) -> int | None:
    """By its heading, or else by the units in most of its cells."""
    if "duration" in roles:
        return roles["duration"]
    hinted = _hinted(sheet, "duration", roles)
    taken = {*roles.values(), *_hinted(sheet, "buffer", roles)}
    for at in (*hinted, *range(len(sheet.header))):
        cells = sheet.column(at)
        length = partial(minutes_in, bare_unit=unit_in(sheet.headings[at]))
        lengths = [cell for cell in cells if cell and reads(length, [cell])]
        telling = [cell for cell in lengths if at in hinted or cell[-1].isalpha()]
        if sheet.header[at] and at not in taken and 2 * len(telling) > len(cells):
            return at
    return None


def _prices(sheet: Sheet, roles: Mapping[str, int]) -> int | None:
    others = {at for role, at in roles.items() if role != "price"}
    sums = [
        at
        for at, name in enumerate(sheet.header)
        if name and at not in others and (holds_money(sheet, at) or _holds_least_prices(sheet, at))
    ]
    headed = [at for at in sums if (PRICE_WORDS - {"cost"}) & {*sheet.header[at].split("_")}]
    if "price" in roles and not headed[1:] and headed in ([], [roles["price"]]):
        return roles["price"]
    sums = [at for at in headed or sums if "deposit" not in sheet.header[at]]
    if sums[1:]:
        headings = ", ".join(f"`{sheet.headings[at]}`" for at in sums)
        raise OffhookError(
            f"{sheet.path}:{sheet.header_line}: cannot tell which of {headings} callers pay; keep"
            " one, with a row for each price or with the lowest as `from 25`"
        )
    return sums[0] if sums else None


def _holds_least_prices(sheet: Sheet, place: int) -> bool:
    cells = sheet.column(place)
    return reads(charge_in, cells) and 2 * sum(map(has_sign, cells)) >= len(cells)


def _account(sheet: Sheet, what: str, roles: Mapping[str, int], uses: dict[int, str]) -> list[str]:
    stock = read_stock(sheet).columns
    uses |= {at: "which rows are offered" for at, name in enumerate(sheet.header) if name in stock}
    return account(sheet, what, uses | {at: _USES[r] for r, at in roles.items() if r in _USES})
