"""Brings a diary's sheets into one shape: a name for each service, and rows for each person."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import accumulate

from offhook.domain.diary.columns import SERVICE_COLUMNS, STAFF_COLUMNS, roles_in, weekday_columns
from offhook.domain.diary.grids import is_mark
from offhook.domain.hours import are_weekdays
from offhook.domain.spec import DiarySpec
from offhook.domain.tables.sections import Line
from offhook.domain.tables.sheets import Sheet, column_key

_ENDS = {*STAFF_COLUMNS["start"].split(), *STAFF_COLUMNS["finish"].split()}
# A longer cell describes a service, and does not name its kind.
_MOST_KIND_WORDS = 3
_REMARKED = re.compile(r"(.*?\w\.?)(?: ?\((.+)\)| [-\u2013\u2014] (.+))")


def service_headings(spec: DiarySpec) -> dict[str, str]:
    return {"service": spec.what, "done_by": spec.who, **spec.columns}


def kind_column(sheet: Sheet, roles: Mapping[str, int]) -> int | None:
    """The one that tells rows with the same name apart, such as `Size`."""
    if "service" not in roles:
        return None
    names = [name.casefold() for name in sheet.column(roles["service"])]
    shared = _shared(names)
    taken = {at for role, at in roles.items() if role != "category"}
    for place in (at for at in range(len(sheet.header)) if shared and at not in taken):
        kinds = [
            (n, kind) for n, kind in zip(names, sheet.column(place), strict=True) if n in shared
        ]
        if len(set(kinds)) == len(kinds) and all(_is_kind(kind) for _, kind in kinds):
            return place
    return None


def by_service(sheet: Sheet, headings: Mapping[str, str]) -> Sheet:
    """Rows with the same name become `Groom (small)` and `Groom (large)`."""
    roles = roles_in(sheet, SERVICE_COLUMNS, headings)
    if (kind := kind_column(sheet, roles)) is None:
        return sheet
    at = roles["service"]
    shared = _shared([name.casefold() for name in sheet.column(at)])
    rows = tuple(
        (line, (*cells[:at], f"{cells[at]} ({cells[kind]})", *cells[at + 1 :]))
        if cells[at].casefold() in shared
        else (line, cells)
        for line, cells in sheet.rows
    )
    return replace(sheet, rows=rows)


def has_people_across(sheet: Sheet) -> bool:
    """Whether it has a row for each day and a column for each person."""
    first, *others = _filled(sheet)
    days = sheet.column(first)
    named = set(roles_in(sheet, STAFF_COLUMNS, {}).values())
    is_by_day = 2 * sum(map(are_weekdays, days)) > len(days)
    return is_by_day and bool(others) and named.isdisjoint(others)


def by_person(sheet: Sheet) -> Sheet:
    """With one row of headings, and a row for each person where it had a column."""
    if has_people_across(sheet):
        first, *people = _filled(sheet)
        rows = ((sheet.header_line, (sheet.headings[at], *sheet.column(at))) for at in people)
        return _headed(sheet, ("Name", *sheet.column(first)), tuple(rows))
    below, days = sheet.rows[0][1], weekday_columns(sheet)
    if days and sheet.rows[1:] and all(below[at].casefold() in _ENDS for at in days):
        # Each day is merged over its `Start` and `End`.
        above = accumulate(sheet.headings, _or_the_last)
        headings = tuple(
            f"{day} {end}" if end.casefold() in _ENDS and are_weekdays(day) else end or own
            for own, day, end in zip(sheet.headings, above, below, strict=True)
        )
        return _headed(sheet, headings, sheet.rows[1:])
    return sheet


def with_bare_names(sheet: Sheet, place: int) -> Sheet:
    """`Gill (owner)` is Gill, unless there is another. The rest gets a column of its own."""
    spellings = {name.casefold() for name in sheet.column(place)}
    shared = _shared([_name_and_remark(name)[0] for name in spellings])
    parted = [
        (name, "") if _name_and_remark(name)[0].casefold() in shared else _name_and_remark(name)
        for name in sheet.column(place)
    ]
    if not any(remark for _, remark in parted):
        return sheet
    rows = tuple(
        (line, (*cells[:place], name, *cells[place + 1 :], remark))
        for (line, cells), (name, remark) in zip(sheet.rows, parted, strict=True)
    )
    return _headed(sheet, (*sheet.headings, "After the name"), rows)


def _name_and_remark(cell: str) -> tuple[str, str]:
    found = _REMARKED.fullmatch(cell)
    return (found[1], found[2] or found[3]) if found else (cell, "")


def _or_the_last(last: str, heading: str) -> str:
    return heading or last


def _headed(sheet: Sheet, headings: tuple[str, ...], rows: tuple[Line, ...]) -> Sheet:
    return replace(sheet, header=tuple(map(column_key, headings)), headings=headings, rows=rows)


def _shared(names: list[str]) -> set[str]:
    return {name for name, count in Counter(names).items() if name and count > 1}


def _is_kind(cell: str) -> bool:
    is_short = len(cell.split()) <= _MOST_KIND_WORDS
    return is_short and any(map(str.isalpha, cell)) and not is_mark(cell)


def _filled(sheet: Sheet) -> list[int]:
    return [at for at in range(len(sheet.header)) if any(sheet.column(at))]
