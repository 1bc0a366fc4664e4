"""Which rows of a sheet cannot be had just now, however its owner has marked them."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from offhook.domain.tables.sheets import Sheet, column_key

# A heading is one of these once its fillers are gone.
_CAN_BE_HAD = {
    *("available", "availability", "avail", "stock", "instock", "stocked", "inventory", "left"),
    *("remaining", "on_menu", "on_hand", "for_sale", "active", "enabled", "orderable", "status"),
}
_CANNOT = {
    *("sold_out", "soldout", "out", "out_of_stock", "oos", "run_out", "unavailable", "off_menu"),
    *("not_available", "not_stock", "86", "86d", "86_d", "86ed", "discontinued", "inactive"),
    *("disabled", "hidden"),
}
_FILLERS = {
    *("is", "it", "in", "the", "item", "product", "current", "currently", "now", "today"),
    *("tonight", "y", "n", "yes", "no", "or", "qty", "quantity", "units", "level", "count"),
}
NOTES = {"note", "notes", "comment", "comments", "remarks"}

# Cells that say it themselves, under any such heading.
_THERE = {"available", "in stock", "instock", "low", "low stock", "limited", "active", "on menu"}
_GONE = {
    *("sold out", "soldout", "out", "out of stock", "oos", "no stock", "none left", "run out"),
    *("unavailable", "not available", "not in stock", "gone", "86'd", "86d", "discontinued"),
    *("inactive", "off menu"),
}
# Cells that answer the heading.
YES = {"yes", "y", "true", "t", "on", "ok", "✓", "✔", "✅", "☑"}
_NO = {"no", "n", "false", "f", "off", "none", "☐"}
CROSSES = {"x", "✗", "✘", "❌", "\N{MULTIPLICATION SIGN}"}
_CLOCK = re.compile(r"(?i)[2-9]|\d\d?(?:[:.]\d\d)+ ?(?:[ap]m)?|\d\d? ?[ap]m")
# In any column: a cell of its own, or a tag after a name.
_TAGGED = re.compile(r"(?i)(^|[(\[*:\u2013-] ?)(sold[ -]?out|out of stock)( today)?[)\]*!.]*$")


@dataclass
class Stock:
    # The columns that say it, by their keys.
    columns: set[str] = field(default_factory=set)
    # Places in the sheet's rows. A row in doubt is among them, since it must not be promised.
    gone: set[int] = field(default_factory=set)
    doubts: list[str] = field(default_factory=list)


def read_stock(sheet: Sheet, taken: Collection[str] = ()) -> Stock:
    """`taken` are columns that the domain gives another meaning."""
    stock = Stock()
    for place, name in enumerate(sheet.header):
        cells = sheet.column(place)
        distinct = set(cells)
        tagged = set(filter(is_tagged_gone, distinct))
        if name in NOTES:
            tagged |= {cell for cell in distinct if plain_mark(cell) in _GONE}
        if tagged:
            stock.gone.update(at for at, cell in enumerate(cells) if cell in tagged)
        if name in taken or (meanings := _meanings(name, distinct)) is None:
            continue
        stock.columns.add(name)
        for at, cell in enumerate(cells):
            if not meanings[cell]:
                stock.gone.add(at)
            if meanings[cell] is None:
                stock.doubts.append(_doubt(sheet, at, name, cell))
    stock.doubts = list(dict.fromkeys(stock.doubts))
    return stock


def is_tagged_gone(cell: str) -> bool:
    return _TAGGED.search(cell) is not None


def are_marks(cells: Sequence[str]) -> bool:
    """Whether a column holds only yes and no, in any spelling."""
    return set(map(plain_mark, cells)) <= {"", *YES, *_NO, *CROSSES, *_THERE, *_GONE}


def _meanings(heading: str, cells: set[str]) -> dict[str, bool | None] | None:
    """For each cell, whether its row can be had, or None if unclear. None for other columns."""
    words = [word for word in column_key(heading).split("_") if word not in _FILLERS]
    subject = "_".join(words[:-1] if words[1:] and words[-1] == "status" else words)
    subject = subject.removesuffix("_to_order")
    if subject == "out" and any(_CLOCK.fullmatch(cell) for cell in cells):
        # A rota's `In` and `Out`.
        return None
    if subject in _CANNOT:
        return {cell: _under_sold_out(plain_mark(cell)) for cell in cells}
    if subject not in _CAN_BE_HAD:
        return None
    meanings = {cell: _under_available(plain_mark(cell)) for cell in cells}
    clear = set(meanings.values()) - {None}
    crosses = [cell for cell in cells if plain_mark(cell) in CROSSES]
    if not (clear or crosses) and ("" not in cells or subject == "status"):
        # It tells when or how things can be had, such as "lunch only", and not whether.
        return None
    if True in clear:
        # Beside ticks, a cross is a no, and a blank may be one. Alone, a cross may be a tick.
        return (
            meanings | dict.fromkeys(crosses, False) | ({"": True} if subject == "status" else {})
        )
    return meanings if crosses else meanings | {"": True}


def _under_available(cell: str) -> bool | None:
    if re.fullmatch(r"-?\d+(\.0+)?", cell):
        return float(cell) > 0
    return True if cell in YES | _THERE else False if cell in _NO | _GONE else None


def _under_sold_out(cell: str) -> bool | None:
    if cell in {"1", "86", *YES, *CROSSES, *_GONE}:
        return False
    return True if cell in {"", "0", "-", *_NO, *_THERE} else None


def plain_mark(cell: str) -> str:
    """Without the emoji selector, the curly apostrophe and the stops that editors add."""
    text = cell.casefold().replace("\ufe0f", "").replace("\u2019", "'").rstrip(".!")
    return re.sub(r"(?<=\w)[-_](?=\w)", " ", text)


def _doubt(sheet: Sheet, at: int, name: str, cell: str) -> str:
    what = f"`{cell}`" if cell else "an empty cell"
    return f"{sheet.path}:{sheet.rows[at][0]}: {name}: {what} is not a clear yes or no; write one"
