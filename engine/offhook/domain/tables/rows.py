"""Turns the rows of a domain's CSV tables into the domain's own spellings."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import lru_cache, partial
from pathlib import Path

from offhook.domain.gtfs.feed import is_feed
from offhook.domain.hours import weekdays
from offhook.domain.menus.columns import MenuColumns
from offhook.domain.model import SOLD_OUT, Domain, Row, Table
from offhook.domain.spec import DomainSpec, ItemsSpec
from offhook.domain.tables import prices
from offhook.domain.tables.sheets import (
    REMEMBERED_CELLS,
    MissingColumn,
    Sheet,
    column_key,
    read_sheet,
)
from offhook.domain.tables.stock import is_tagged_gone, read_stock
from offhook.domain.templates import placeholders
from offhook.domain.values.listed import Listed
from offhook.errors import OffhookError
from offhook.languages.value_type import ValueType

# A table's values hold on any day, so it does not matter when they are read.
SOME_DAY = datetime(2000, 1, 1)
_CANONICAL = {
    "time": re.compile(r"([01]\d|2[0-3]):[0-5]\d"),
    "number": re.compile(r"0|[1-9]\d*"),
    "digits": re.compile(r"\d+"),
}


@dataclass
class _Use:
    """What the domain needs of one table."""

    columns: set[str] = field(default_factory=set)
    may_be_empty: set[str] = field(default_factory=set)
    days: set[str] = field(default_factory=set)
    # A caller picks a row by each of these sets of columns, so no two rows may agree in one.
    keys: set[tuple[str, ...]] = field(default_factory=set)
    size_and_price: tuple[str, str] | None = None
    # The menus that it is, and those of their columns whose cells are read by `MenuColumns`.
    menus: list[ItemsSpec] = field(default_factory=list)
    as_written: set[str] = field(default_factory=set)


def with_tables(domain: Domain, locate: Callable[[str], Path]) -> Domain:
    """Also with the currency of their prices, unless the domain names one."""
    spec = domain.spec
    # Read where a table has them. Columns that the domain never names are left out.
    optional: set[str] = set()
    optional |= {
        name for entry in spec.requestable.values() for name in placeholders(entry.answer or "")
    }
    optional |= {name for name, entry in spec.requestable.items() if not entry.answer}
    optional |= {name for slot in spec.slots.values() for name in slot.only_if}
    for capacity in filter(None, (task.capacity for task in domain.tasks.values())):
        optional |= {capacity.limit, *capacity.per}
    tables: dict[str, Table] = {}
    doubts = list(domain.doubts)
    for name, use in _uses(domain).items():
        sheet = _sheet(locate(name), use, domain, doubts)
        use.may_be_empty |= optional - use.columns
        stock = read_stock(sheet, taken={*domain.slots, *use.days, *use.as_written})
        doubts += stock.doubts
        rows = list(_rows(sheet, use.columns | optional, use, domain))
        for key in use.keys:
            _check_distinct(sheet, rows, key)
        for menu in use.menus:
            columns = MenuColumns(menu, rows, domain.types, domain.language)
            for at, mistake in columns.mistakes():
                raise OffhookError(f"{sheet.path}:{sheet.rows[at][0]}: {mistake}")
        tables[name] = tuple(
            {**row, SOLD_OUT: "yes"} if at in stock.gone else row for at, row in enumerate(rows)
        )
        money = {n for n in use.columns | optional if _is_money(n, domain)}
        spec = with_currency(spec, sheet, set(map(column_key, money)))
    return replace(domain, spec=spec, tables=tables, doubts=tuple(doubts))


def _sheet(path: Path, use: _Use, domain: Domain, doubts: list[str]) -> Sheet:
    """A menu without a column of sizes may have a column of prices under each size."""
    try:
        return read_sheet(path, use.columns)
    except MissingColumn:
        if use.size_and_price is None:
            raise
        size, price = use.size_and_price
        sheet = read_sheet(path, use.columns - {size, price})
        names = {at: prices.size_in(heading) for at, heading in enumerate(sheet.headings)}
        sizes = {at: v for at in names if (v := _size_of(sheet, at, domain.types[size]))}
        if sheet.place(size) is not None or not any(map(names.get, sizes)):
            raise
    doubts += (
        f"{path}:{sheet.header_line}: `{name}` is not among the values of {size}; add it"
        for at, name in names.items()
        if at not in sizes and prices.is_size(name)
    )
    return prices.by_size(sheet, sizes, column_key(size), column_key(price))


def _size_of(sheet: Sheet, place: int, sizes: ValueType) -> str | None:
    """Beside `Half`, a bare `Price` is for the plain size."""
    heading = sheet.headings[place]
    is_price = sheet.header[place].partition("_")[0] in prices.PRICE_WORDS
    plain = prices.PLAIN_SIZES if is_price or prices.has_sign(heading) else ()
    names = (heading, name) if (name := prices.size_in(heading)) else plain
    return next(filter(None, (cell_value(each, sizes) for each in names)), None)


def _is_money(name: str, domain: Domain) -> bool:
    return name in domain.types and domain.types[name].name == "money"


def with_currency(spec: DomainSpec, sheet: Sheet, columns: set[str]) -> DomainSpec:
    fitting = prices.currencies(sheet, columns)
    if prices.fits(spec.currency.upper(), fitting):
        return spec
    if "currency" not in spec.model_fields_set:
        return spec.model_copy(update={"currency": fitting[0]})
    raise OffhookError(
        f"{sheet.path}: its prices are in {fitting[0]}, but the domain's `currency` is"
        f" {spec.currency}"
    )


def cell_value(cell: str, value_type: ValueType | None) -> str | None:
    """The cell in its type's spelling, if the whole of it is exactly one value."""
    if value_type is None or not cell:
        return cell
    if isinstance(value_type, Listed):
        return value_type.spelled(cell)
    if value_type.name == "time" and (clock := re.fullmatch(r"(\d?\d)(:\d\d)(:00)?", cell)):
        # A timetable that says neither AM nor PM keeps the 24-hour clock.
        cell = clock[1].zfill(2) + clock[2]
    if (canonical := _CANONICAL.get(value_type.name)) and canonical.fullmatch(cell):
        return cell
    if value_type.name == "money":
        return prices.amount(cell)
    spoken = value_type.words(cell)
    whole = (m for m in value_type.find(spoken, SOME_DAY) if m.end - m.start == len(spoken))
    values = {match.value for match in whole if match.weight == 1}
    return values.pop() if len(values) == 1 else None


def _uses(domain: Domain) -> dict[str, _Use]:
    uses: dict[str, _Use] = defaultdict(_Use)
    for task in domain.tasks.values():
        if (search := task.search) and search.table and not is_feed(search.table):
            use, days = uses[search.table], [search.days] if search.days else []
            sentences = (search.option, task.done or "", *task.read_back)
            named = {name for sentence in sentences for name in placeholders(sentence)}
            given = {*task.all_slots, "values", "reference", *(["total"] if search.per else [])}
            use.columns |= {*search.match, search.slot, *days, *search.columns, *(named - given)}
            use.days.update(days)
            use.keys.add((*search.match, search.slot, *days))
        if (items := task.items) and items.table:
            use = uses[items.table]
            use.columns |= {*items.match, *filter(None, [items.price]), *items.further_columns}
            use.may_be_empty |= {*items.match[1:], *items.further_columns}
            use.as_written |= {*items.further_columns} - {*items.match}
            use.menus.append(items)
            use.keys.add(items.match)
            if items.price and items.match[1:]:
                use.size_and_price = items.match[-1], items.price
    return uses


def _rows(sheet: Sheet, names: set[str], use: _Use, domain: Domain) -> Iterator[Row]:
    names = names - {SOLD_OUT}
    places = sorted((place, name) for name in names if (place := sheet.place(name)) is not None)
    columns = [
        (place, name, lru_cache(REMEMBERED_CELLS)(partial(_spelling, name, use, domain)))
        for place, name in places
    ]
    for line, cells in sheet.rows:
        row = {}
        for place, name, spelling in columns:
            try:
                if (value := spelling(cells[place])) is not None:
                    row[name] = value
            except ValueError as error:
                raise OffhookError(f"{sheet.path}:{line}: {name}: {error}") from None
        yield row


def _spelling(name: str, use: _Use, domain: Domain, cell: str) -> str | None:
    """None for a cell that is left out of its row."""
    if not cell and name in use.may_be_empty:
        return None
    if _is_money(name, domain) and name not in domain.slots and is_tagged_gone(cell):
        return None
    if not cell:
        raise ValueError("is empty")
    if name in use.days:
        weekdays(cell)
        return cell
    value_type = None if name in use.as_written else domain.types.get(name)
    value = cell_value(cell, value_type)
    if value is None and isinstance(value_type, Listed):
        raise ValueError(f"`{cell}` is not among the slot's values")
    if value is None:
        raise ValueError(f"`{cell}` is not a clear {domain.types[name].name} value")
    return value


def _check_distinct(sheet: Sheet, rows: list[Row], columns: tuple[str, ...]) -> None:
    first_lines: dict[tuple[str | None, ...], int] = {}
    for (line, _), row in zip(sheet.rows, rows, strict=True):
        first = first_lines.setdefault(tuple(map(row.get, columns)), line)
        if first != line:
            same = ", ".join(columns)
            raise OffhookError(f"{sheet.path}:{line}: the same {same} as line {first}")
