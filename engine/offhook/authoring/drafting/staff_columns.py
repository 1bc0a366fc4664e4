"""Which columns of a staff sheet a draft reads, where the headings are the owner's own."""

from collections.abc import Callable, Iterator, Mapping

from offhook.authoring.drafting.columns import reads
from offhook.authoring.drafting.remarks import has_date
from offhook.domain.diary import cells
from offhook.domain.diary.columns import STAFF_COLUMNS, further_columns, roles_in, weekday_columns
from offhook.domain.hours import are_weekdays
from offhook.domain.tables.sheets import Sheet
from offhook.domain.tables.stock import are_marks
from offhook.errors import OffhookError

# A heading that holds one of these has the role, if its cells fit. The first that fits wins.
_HINTS: dict[str, tuple[str, Callable[[str], object]]] = {
    "breaks": ("break breaks lunch lunchtime dinner tea", cells.spans_in),
    "off": ("off holiday holidays hols leave away absent absence vacation pto", str),
    "start": ("start starts starting begins from arrives opens opening", cells.readings),
    "finish": ("finish finishes finishing end ends until till leaves closing", cells.readings),
    "hours": ("hours times shift shifts schedule rota pattern availability", cells.shifts_in),
    "days": ("days day works working available availability in", cells.days_in),
    "services": (
        "services treatments jobs skills do does offers specialities specialties"
        " subjects teaches lessons",
        str,
    ),
}
_DENIALS = {"not", "cant", "cannot", "doesnt", "dont", "wont", "never", "except", "excluding"}
_DENIALS |= {"exceptions", "excluded", "exclusions", "unable", "unavailable", "untrained"}
_OF_PRESENCE = {"available", "unavailable", "work", "working", "in", "here", "days", "dates"}
_OF_WORK = {"do", "teach", "offer", "offered", "trained", "untrained", "qualified", "services"}


def own_headings(sheet: Sheet) -> dict[str, str]:
    """By role, for the diary's `columns`."""
    roles, own = roles_in(sheet, STAFF_COLUMNS, {}), {}
    spare = dict(_spare(sheet, roles))
    if "cannot" in roles:
        # Its cells may be days.
        spare[roles["cannot"]] = _filled(sheet, roles["cannot"])
    for at, filled in list(spare.items()):
        if is_denial(sheet.header[at]):
            role = _denied(sheet.header[at], filled)
            if role and role not in own and roles.get(role) != at:
                own[role] = sheet.header[at]
            del spare[at]
    for role, (hints, reader) in _HINTS.items():
        for at, filled in () if role in roles or role in own else spare.items():
            words = set(sheet.header[at].split("_"))
            if words & {*hints.split()} and reads(reader, filled):
                own[role] = sheet.header[at]
                del spare[at]
                break
    return own


def is_denial(key: str) -> bool:
    return not _DENIALS.isdisjoint(key.replace("n_t", "nt").split("_"))


def _denied(key: str, filled: list[str]) -> str | None:
    """Whether the column has the days that they cannot do, or the services."""
    words = {*key.split("_")}
    if are_marks(filled):
        # They are about what the heading names.
        return None
    is_of_days = all(are_weekdays(cell) or has_date(cell) for cell in filled)
    return "off" if is_of_days or (words & _OF_PRESENCE and not words & _OF_WORK) else "cannot"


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
        if at not in taken and (filled := _filled(sheet, at)):
            yield at, filled


def _filled(sheet: Sheet, place: int) -> list[str]:
    return [cell for cell in sheet.column(place) if not cells.is_blank(cell)]
