"""Which column of a diary's sheets holds what, by its heading."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from offhook.domain.hours import weekdays
from offhook.domain.tables.sheets import Sheet, column_key
from offhook.errors import OffhookError

Value = TypeVar("Value")

# The headings of each, apart from a unit or a currency: `Duration (mins)`, `Price £`.
SERVICE_COLUMNS = {
    "service": "service services treatment treatments name item job appointment type",
    "duration": "duration length time minutes mins min hours hrs takes how_long time_needed",
    "buffer": "buffer gap cleanup clean_up turnaround changeover",
    "every": "every interval step",
    "price": "price cost fee charge rate",
    "category": "category group section",
    "done_by": "done_by who staff by offered_by",
    "not_by": "not_by not_done_by not_with except",
}
STAFF_COLUMNS = {
    "name": "name staff who person employee staff_member room table",
    "days": "days day working_days work_days works",
    "hours": "hours shift working times",
    "start": "start starts from start_time opens open in",
    "finish": "finish finishes end ends to until end_time finish_time closes close out",
    "breaks": "breaks break lunch lunch_break",
    "break_start": "lunch_start lunch_from break_start break_from",
    "break_finish": "lunch_end lunch_to lunch_finish break_end break_to break_finish",
    "off": "off days_off day_off holiday holidays leave vacation time_off away annual_leave hols",
    "services": "services service does treatments skills can_do jobs",
    "cannot": "cannot can_t cannot_do can_t_do cant_do doesn_t_do doesnt_do does_not_do don_t_do"
    " won_t_do not_trained not_trained_for not_trained_in except",
    "role": "role position job_title job profession category title",
    "remark": "after_the_name",
    "seats": "seats capacity covers",
    "calendar": "calendar ical ics",
}
# Of these, a sheet may have several columns: `Day off` and `Holidays`.
_ADDING_UP = ("breaks", "off", "cannot")
_OF_A_DAY = re.compile(
    r"(?i)\b(?:hours|hrs|shift|times?|starts?|finish|ends?|from|to|until|in|out)\W*$"
)
_INITIALS = re.compile("mtwtf(?:ss?)?")
_UNITS = {"mins", "min", "minutes", "hrs", "hours", "gbp", "usd", "eur", "s"}


def roles_in(sheet: Sheet, known: Mapping[str, str], given: Mapping[str, str]) -> dict[str, int]:
    """The place of each role that the sheet has. `given` has the author's own headings."""
    named = {role: sheet.place(given[role]) for role in known if role in given}
    places = {role: place for role, place in named.items() if place is not None}
    stems = [_stem(key) for key in sheet.header]
    for role, headings in known.items():
        found = (at for key in headings.split() for at, stem in enumerate(stems) if stem == key)
        place = next((at for at in found if at not in places.values()), None)
        if role not in places and place is not None:
            places[role] = place
    return places


def further_columns(sheet: Sheet, places: Mapping[str, int]) -> dict[int, str]:
    """The role of each column of a staff sheet that adds to another."""
    return {
        at: role
        for role in _ADDING_UP
        for at, key in enumerate(sheet.header)
        if _stem(key) in STAFF_COLUMNS[role].split() and at not in places.values()
    }


def weekday_columns(sheet: Sheet) -> dict[int, frozenset[int]]:
    """The places of headings such as `Mon`, `Tue-Fri`, `Sat start`, or `M T W T F`."""
    found = {}
    for place, heading in enumerate(sheet.headings):
        with suppress(ValueError):
            # A rota that was made for one week has its dates.
            found[place] = weekdays(re.sub(r"\s\d.*", "", _OF_A_DAY.sub("", heading)))
    initials = "".join(key[0] if 0 < len(key) < 4 else " " for key in sheet.header)
    if run := _INITIALS.search(initials):
        found |= {at: frozenset([at - run.start()]) for at in range(*run.span())}
    return found


def _stem(key: str) -> str:
    first, *rest = column_key(key).split("_")
    return "_".join((first, *(word for word in rest if word not in _UNITS))) if rest else first


@dataclass(frozen=True)
class SheetRow:
    sheet: Sheet
    places: Mapping[str, int]
    line: int
    cells: tuple[str, ...]

    def __getitem__(self, role: str) -> str:
        return self.cells[self.places[role]] if role in self.places else ""

    def read(self, role: str | int, reader: Callable[[str], Value]) -> Value:
        """A reader's ValueError is told with the file, line and heading."""
        place = role if isinstance(role, int) else self.places.get(role)
        try:
            return reader("" if place is None else self.cells[place])
        except ValueError as error:
            heading = role if place is None else self.sheet.headings[place]
            raise OffhookError(f"{self.sheet.path}:{self.line}: {heading}: {error}") from None


def rows_of(sheet: Sheet, places: Mapping[str, int], needed: str) -> Iterator[SheetRow]:
    if missing := [role for role in needed.split() if role not in places]:
        raise OffhookError(
            f"{sheet.path}:{sheet.header_line}: no column is headed `{missing[0]}`; name yours"
            " under the diary's `columns`"
        )
    at, above = places.get("name"), ""
    for line, cells in sheet.rows:
        if at is not None:
            # A merged cell has its name in the first row alone.
            above = cells[at] or (above if "days" in places else "")
            cells = (*cells[:at], above, *cells[at + 1 :])
        yield SheetRow(sheet, places, line, cells)
