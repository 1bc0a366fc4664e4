"""Which columns of a staff sheet a draft reads, where the headings are the owner's own."""

from collections.abc import Callable, Iterator, Mapping

from offhook.authoring.drafting.columns import reads
from offhook.domain.diary import cells
from offhook.domain.diary.columns import STAFF_COLUMNS, further_columns, roles_in, weekday_columns
from offhook.domain.hours import are_weekdays
from offhook.domain.tables.sheets import Sheet
from offhook.errors import OffhookError

# A heading that holds one of these has the role, if its cells fit. The first that fits wins.
_HINTS: dict[str, tuple[str, Callable[[str], object]]] = {
    "breaks": ("break breaks lunch lunchtime dinner tea", cells.spans_in),
    "off": ("off holiday holidays hols leave away absent absence vacation pto", str),
    "start": ("start starts starting begins from arrives opens opening", cells.readings),
    "finish": ("finish finishes finishing end ends until till leaves closing", cells.readings),
    "hours": ("hours times shift shifts schedule rota pattern availability", cells.shifts_in),
    "days": ("days day works working available availability in", cells.days_in),
    "services": ("services treatments jobs skills do does offers specialities specialties", str),
}


def own_headings(sheet: Sheet) -> dict[str, str]:
    """By role, for the diary's `columns`."""
    roles, own = roles_in(sheet, STAFF_COLUMNS, {}), {}
    spare = dict(_spare(sheet, roles))
    for role, (hints, reader) in _HINTS.items():
        for at, filled in () if role in roles else spare.items():
            words = set(sheet.header[at].split("_"))
            if words & {*hints.split()} and not words & {"not", "t"} and reads(reader, filled):
                own[role] = sheet.header[at]
                del spare[at]
                break
    return own


def refuse_unread_times(sheet: Sheet, roles: Mapping[str, int]) -> None:
    """To pass over such a column would book somebody who is not there."""
    for at, filled in _spare(sheet, roles):
        is_of_a_day = any(map(are_weekdays, sheet.header[at].split("_")))
        if is_of_a_day or reads(cells.shifts_in, filled) or all(map(are_weekdays, filled)):
            raise OffhookError(
                f"{sheet.path}:{sheet.header_line}: cannot tell what the days or times under"
                f" `{sheet.headings[at]}` are; head them `Days`, `Hours`, `Breaks`, `Off` or with"
                " a day alone, or delete them"
            )


def _spare(sheet: Sheet, roles: Mapping[str, int]) -> Iterator[tuple[int, list[str]]]:
    """The columns that have no use yet, with their cells that say anything."""
    taken = {*roles.values(), *further_columns(sheet, roles), *weekday_columns(sheet)}
    for at in range(len(sheet.header)):
        if at not in taken and (filled := [c for c in sheet.column(at) if not cells.is_blank(c)]):
            yield at, filled
