"""Grids of ticks: who works on which day, and who does what."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass

from offhook.domain.diary.cells import is_blank
from offhook.domain.diary.columns import SheetRow
from offhook.domain.tables.sheets import Sheet
from offhook.domain.tables.stock import CROSSES, YES, plain_mark
from offhook.languages.value_type import Words

# Wingdings shows ü as a tick.
_TICKS = {*YES, "1", "√", "•", "●", "ü", "in", "working", "all day", "full day"}
_ABLE = re.compile(r"(?i)\b(?:can do|can|does|tester|trained|qualified|certified|y/n)\b")


def ticks_in(sheet: Sheet, places: Iterable[int]) -> frozenset[str]:
    """The cells that say yes. A cross does only where nothing else could."""
    cells = {cell for place in places for cell in sheet.column(place)}
    crosses = {cell for cell in cells if plain_mark(cell) in CROSSES}
    if all(map(is_blank, cells - crosses)):
        return frozenset(crosses)
    return frozenset(cell for cell in cells if plain_mark(cell) in _TICKS)


def is_mark(cell: str) -> bool:
    return is_blank(cell) or plain_mark(cell) in _TICKS


@dataclass(frozen=True)
class Grid:
    """The columns that are headed by services on a staff sheet, or by people on a price list."""

    # What each place stands for.
    columns: Mapping[int, Collection[str]]
    ticks: frozenset[str]

    def unticked(self, rows: Collection[SheetRow]) -> set[str]:
        def is_ticked(cell: str) -> bool:
            if not is_mark(cell):
                raise ValueError(f"`{cell}` is not a clear yes or no")
            return cell in self.ticks

        ticked = {at for at in self.columns for row in rows if row.read(at, is_ticked)}
        left: set[str] = set()
        # A service's own column has the last word over that of its category.
        for at, names in sorted(self.columns.items(), key=lambda column: -len(column[1])):
            left = left.difference(names) if at in ticked else left.union(names)
        return left


def grid_in(
    row: SheetRow, groups: Mapping[Words, Collection[str]], words: Callable[[str], Words]
) -> Grid:
    """Of the sheet that the row is in."""
    sheet = row.sheet
    columns = {
        at: names
        for at, heading in enumerate(sheet.headings)
        if at not in row.places.values() and any(map(is_mark, filter(None, sheet.column(at))))
        if (names := groups.get(words(heading)) or groups.get(words(_ABLE.sub("", heading))))
    }
    return Grid(columns, ticks_in(sheet, columns))
