"""Reads CSV as spreadsheets save it: any common delimiter, title rows, blank rows, any case."""

import csv
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from offhook.errors import OffhookError

MOST_BYTES = 50_000_000
_DELIMITERS = ",;\t"
_TITLE_ROWS = 20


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
    # Each with its line number, and as many cells as the header.
    rows: tuple[tuple[int, tuple[str, ...]], ...]

    def place(self, column: str) -> int | None:
        if self.header.count(column_key(column)) > 1:
            raise OffhookError(f"{self.path}:{self.header_line}: there are two `{column}` columns")
        return self.header.index(column_key(column)) if column_key(column) in self.header else None


def column_key(heading: str) -> str:
    return re.sub(r"[\W_]+", "_", heading.casefold()).strip("_")


def read_sheet(path: Path, needed: Collection[str] = ()) -> Sheet:
    """The header is the first row that names the needed columns or, failing those, the most."""
    try:
        if path.stat().st_size > MOST_BYTES:
            raise OffhookError(f"{path}: larger than the limit of {MOST_BYTES // 10**6} MB")
        with path.open(encoding="utf-8-sig", newline="") as file:
            lines = file.readlines()
        delimiter, start, headings = _header(path, lines, needed)
        header = tuple(map(column_key, headings))
        rows = tuple(_rows(path, lines, delimiter, start, header))
    except OSError as error:
        raise OffhookError(f"{path}: {error.strerror}") from error
    except (UnicodeDecodeError, csv.Error) as error:
        raise OffhookError(f'{path}: not readable as CSV; save it as "CSV UTF-8"') from error
    if not rows:
        raise OffhookError(f"{path}: has no rows")
    return Sheet(path, start, header, headings, rows)


def _header(
    path: Path, lines: list[str], needed: Collection[str]
) -> tuple[str, int, tuple[str, ...]]:
    candidates = [
        (delimiter, number, tuple(map(str.strip, cells)))
        for number, line in enumerate(lines[:_TITLE_ROWS], 1)
        for delimiter in _DELIMITERS
        for cells in csv.reader([line], delimiter=delimiter, skipinitialspace=True)
    ]
    if not candidates:
        raise OffhookError(f"{path}: is empty")
    keys = set(map(column_key, needed))
    best = max(candidates, key=lambda candidate: _likeness(candidate[2], keys))
    header = list(map(column_key, best[2]))
    if missing := sorted(name for name in needed if column_key(name) not in header):
        found = ", ".join(filter(None, header))[:200]
        raise MissingColumn(f"{path}:{best[1]}: there is no `{missing[0]}` column, only {found}")
    return best


def _likeness(cells: tuple[str, ...], keys: set[str]) -> tuple[int, bool, int]:
    """To a header. Figures do not count, since a column of them may have no heading."""
    filled = list(filter(None, cells))
    worded = [cell for cell in filled if not re.fullmatch(r"\W*\d[\d.,: ]*", cell)]
    return len(keys & set(map(column_key, cells))), len(filled) > 1, len(worded)


def _rows(
    path: Path, lines: list[str], delimiter: str, start: int, header: tuple[str, ...]
) -> Iterator[tuple[int, tuple[str, ...]]]:
    reader = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True)
    for raw in reader:
        cells = [" ".join(cell.split()) for cell in raw]
        line = start + reader.line_num
        if not any(cells) or (
            column_key(cells[0]) == header[0] and tuple(map(column_key, cells)) == header
        ):
            continue
        if any(cells[len(header) :]):
            raise OffhookError(f"{path}:{line}: more cells than the header has columns")
        yield line, (*cells[: len(header)], *[""] * (len(header) - len(cells)))
