"""Reads a table as people keep it: CSV or a worksheet, with title rows, blank rows, any case."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path

from offhook.domain.hours import are_weekdays
from offhook.domain.tables.sections import Line, asides_in, carried_down, sections_of
from offhook.domain.tables.text_files import read_text, tidy
from offhook.domain.tables.workbooks import is_workbook, read_worksheet
from offhook.errors import OffhookError

CATEGORY = "category"
_DELIMITERS = ",;\t"
_TITLE_ROWS = 20
_LEAST_DAYS_ACROSS = 4
REMEMBERED_CELLS = 100_000
_LETTER_OR_DIGIT, _BETWEEN_WORDS = re.compile(r"[^\W_]"), re.compile(r"[\W_]+")
# The rows above the header; and the header and the rows below it, with their lines.
_Split = tuple[list[list[str]], Iterator[tuple[int, list[str]]]]


class MissingColumn(OffhookError):
    pass


@dataclass(frozen=True)
class Sheet:
    path: Path
    header_line: int
    # As `column_key` spells them.
    header: tuple[str, ...]
    # As they were typed.
    headings: tuple[str, ...]
    # Each with as many cells as the header.
    rows: tuple[Line, ...]
    # Section headings and footnotes, with their lines.
    asides: tuple[tuple[int, str], ...] = ()
    # Whether empty cells were given the category above them.
    is_carried_down: bool = False
    # What stands above the header, with its lines.
    titles: tuple[tuple[int, str], ...] = ()

    def place(self, column: str) -> int | None:
        if self.header.count(column_key(column)) > 1:
            raise OffhookError(f"{self.path}:{self.header_line}: there are two `{column}` columns")
        return self.header.index(column_key(column)) if column_key(column) in self.header else None

    def column(self, place: int) -> tuple[str, ...]:
        return tuple([cells[place] for _, cells in self.rows])


def column_key(heading: str) -> str:
    return "no" if heading == "#" else _BETWEEN_WORDS.sub("_", heading.casefold()).strip("_")


def read_sheet(path: Path, needed: Collection[str] = ()) -> Sheet:
    """The header is the first row that names the needed columns or, failing those, the most."""
    keys = set(map(column_key, needed))
    try:
        above, numbered = _worksheet(path, keys) if is_workbook(path) else _csv(path, keys)
        start, cells = next(numbered)
        headings = tuple(map(tidy, cells))
        headings = _with_corner(headings)
        header = tuple(map(column_key, headings))
        # Without a needed column, the rows may be split at the wrong delimiter.
        rows = tuple(_rows(path, numbered, header)) if keys - {CATEGORY} <= {*header} else ()
    except csv.Error as error:
        raise OffhookError(f'{path}: not readable as CSV; save it as "CSV UTF-8"') from error
    titles = tuple(
        (line, text) for line, cells in enumerate(above, 1) if (text := tidy(" ".join(cells)))
    )
    sheet = Sheet(path, start, header, headings, rows, titles=titles)
    sheet = _with_merged_categories(_with_sections(sheet))
    require_columns(sheet, needed)
    if not rows:
        raise OffhookError(f"{path}: has no rows")
    return sheet


def require_columns(sheet: Sheet, needed: Collection[str]) -> None:
    if missing := [name for name in needed if column_key(name) not in sheet.header]:
        name = min(missing, key=lambda name: (column_key(name) == CATEGORY, name))
        place, found = f"{sheet.path}:{sheet.header_line}", ", ".join(filter(None, sheet.header))
        raise MissingColumn(f"{place}: there is no `{name}` column, only {found[:200]}")


def _csv(path: Path, keys: set[str]) -> _Split:
    # StringIO would take four bytes for each character.
    lines = io.TextIOWrapper(io.BytesIO(read_text(path).encode()), "utf-8", newline="")
    top = list(islice(lines, _TITLE_ROWS))
    candidates = [
        (delimiter, number, cells)
        for number, line in enumerate(top, 1)
        for delimiter in _DELIMITERS
        for cells in csv.reader([line], delimiter=delimiter, skipinitialspace=True)
    ]
    if not candidates:
        raise OffhookError(f"{path}: is empty")
    delimiter, start, _ = max(candidates, key=lambda candidate: _likeness(candidate[2], keys))
    reader = csv.reader(chain(top[start - 1 :], lines), delimiter=delimiter, skipinitialspace=True)
    above = [cells for each, number, cells in candidates if each == delimiter and number < start]
    below = ((start - 1 + reader.line_num, cells) for cells in reader)
    return above, chain([(start, next(reader))], below)


def _worksheet(path: Path, keys: set[str]) -> _Split:
    if not (grid := read_worksheet(path)):
        raise OffhookError(f"{path}: is empty")
    top = max(range(len(grid[:_TITLE_ROWS])), key=lambda at: _likeness(grid[at], keys))
    width = max(map(len, grid))
    header = grid[top] + [""] * (width - len(grid[top]))
    return grid[:top], enumerate([header, *grid[top + 1 :]], top + 1)


def _likeness(cells: Sequence[str], keys: set[str]) -> tuple[int, bool, int, int]:
    """To a header. Figures do not count, since a column of them may have no heading."""
    filled = list(filter(None, map(str.strip, cells)))
    worded = [cell for cell in filled if not re.fullmatch(r"\W*\d[\d.,: -]*", cell)]
    # A rota's corner is often empty. Days run across its header, or down its side.
    days = 1 if _has_days_across(filled) else -any(map(are_weekdays, filled[:1]))
    return (
        len(keys & set(map(column_key, filled))),
        len(filled) > 1,
        days,
        len(worded) * (days >= 0),
    )


def _has_days_across(cells: Iterable[str]) -> bool:
    return sum(cell.isalpha() and are_weekdays(cell) for cell in cells) >= _LEAST_DAYS_ACROSS


def _with_corner(headings: tuple[str, ...]) -> tuple[str, ...]:
    """The names down the side of a rota need no heading."""
    before = next((at for at, heading in enumerate(headings) if heading), 0) - 1
    if before >= 0 and are_weekdays(headings[before + 1]) and _has_days_across(headings):
        return (*headings[:before], "Name", *headings[before + 1 :])
    return headings


def _rows(
    path: Path, numbered: Iterable[tuple[int, list[str]]], header: tuple[str, ...]
) -> Iterator[Line]:
    # A large table repeats most of its cells, which then are one string.
    tidied, width = lru_cache(REMEMBERED_CELLS)(tidy), len(header)
    for line, raw in numbered:
        cells = tuple(map(tidied, raw))
        # Nor does a rule of dashes list anything, or the fence around a pasted table.
        if not any(map(_LETTER_OR_DIGIT.search, cells)):
            continue
        if len(cells) != width:
            if any(cells[width:]):
                raise OffhookError(f"{path}:{line}: more cells than the header has columns")
            cells = (*cells[:width], *[""] * (width - len(cells)))
        if column_key(cells[0]) != header[0] or tuple(map(column_key, cells)) != header:
            yield line, cells


def _with_merged_categories(sheet: Sheet) -> Sheet:
    if CATEGORY not in sheet.header:
        return sheet
    at = sheet.header.index(CATEGORY)
    if not (categories := carried_down(sheet.column(at))):
        return sheet
    rows = tuple(
        (line, (*cells[:at], category, *cells[at + 1 :]))
        for (line, cells), category in zip(sheet.rows, categories, strict=True)
    )
    return replace(sheet, rows=rows, is_carried_down=True)


def _with_sections(sheet: Sheet) -> Sheet:
    """Section headings become a column of categories, unless there is one."""
    if not (asides := asides_in(sheet.header, sheet.rows)):
        return sheet
    rows = tuple(row for row in sheet.rows if row[0] not in asides)
    sections = sections_of(sheet.rows, asides)
    sheet = replace(sheet, rows=rows, asides=tuple(asides.items()))
    if not any(sections) or (
        CATEGORY in sheet.header and any(sheet.column(sheet.header.index(CATEGORY)))
    ):
        return sheet
    kept = [at for at, name in enumerate(sheet.header) if name != CATEGORY]
    return replace(
        sheet,
        header=(*(sheet.header[at] for at in kept), CATEGORY),
        headings=(*(sheet.headings[at] for at in kept), CATEGORY.capitalize()),
        rows=tuple(
            (line, (*(cells[at] for at in kept), section))
            for (line, cells), section in zip(rows, sections, strict=True)
        ),
    )
