"""Drafts a domain from a table: a timetable if it has a column of times, else a menu."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

from offhook.authoring.drafting_prices import Pricing, find_prices
from offhook.domain.hours import weekdays
from offhook.domain.tables.prices import currencies
from offhook.domain.tables.rows import cell_value
from offhook.domain.tables.sheets import Sheet, read_sheet
from offhook.domain.tables.stock import are_marks, read_stock
from offhook.domain.values.builtin import builtin_type
from offhook.errors import OffhookError
from offhook.languages import DEFAULT_TAG, language_for
from offhook.languages.value_type import SlotLimits

Yaml = dict[str, Any]

_NAME_WORDS = {"name", "item", "product", "dish", "service"}
# Longer cells describe a thing; they are no name to call it by.
_MOST_NAME_WORDS = 5
_DESCRIPTIONS = ("description", "ingredients", "details", "toppings")
_UNASKED = ("kind", "category", "type", "group")
_FROM = {"called": "starting point", "ask": "Where from?", "say": "from {value}"}
_TO = {"called": "destination", "ask": "Where to?", "say": "to {value}"}
_ENDS = {"from": _FROM, "origin": _FROM, "to": _TO, "destination": _TO}
# A longer menu is no use read aloud.
_MOST_NAMES_READ = 12
_A_SUNDAY = date(2030, 3, 3)
_TIME = builtin_type("time", SlotLimits(), language_for(DEFAULT_TAG))


@dataclass(frozen=True)
class _Column:
    name: str
    cells: tuple[str, ...]

    @property
    def label(self) -> str:
        return self.name.replace("_", " ")

    @property
    def is_id(self) -> bool:
        return self.name.split("_")[-1] in ("id", "sku", "code") or self.name in ("no", "nr")

    @property
    def is_headed_as_name(self) -> bool:
        return self.name.split("_")[-1] in _NAME_WORDS

    @property
    def is_name(self) -> bool:
        filled = [cell for cell in self.cells if cell]
        is_short = all(len(cell.split()) <= _MOST_NAME_WORDS for cell in filled)
        return (
            self.name not in _DESCRIPTIONS
            and not self.is_id
            and (is_short or self.is_headed_as_name)
            and all(any(map(str.isalpha, cell)) for cell in filled)
        )

    @property
    def holds_times(self) -> bool:
        return all(":" in cell and cell_value(cell, _TIME) for cell in set(self.cells))

    @property
    def holds_days(self) -> bool:
        try:
            return all(map(weekdays, set(self.cells)))
        except ValueError:
            return False


class DomainDraft(NamedTuple):
    # The contents of domain.yaml and of tests.yaml.
    domain: Yaml
    tests: list[Yaml]
    # What the table did not say, and its owner should look at.
    notes: list[str]


def draft(table: Path, title: str) -> DomainDraft:
    pricing = find_prices(read_sheet(table))
    sheet, stock = pricing.sheet, read_stock(pricing.sheet)
    if stock.doubts:
        raise OffhookError(stock.doubts[0])
    columns = [
        _Column(name, tuple(cells[place] for _, cells in sheet.rows))
        for place, name in enumerate(sheet.header)
        if name and name not in (*stock.columns, *pricing.unused)
        if any(cells[place] for _, cells in sheet.rows)
    ]
    price, size = (
        next((c for c in columns if c.name == name), None) for name in (pricing.price, pricing.size)
    )
    times = [column for column in columns if column.holds_times]
    names = [column for column in columns if column not in (price, size, *times) and column.is_name]
    _check_rows(sheet, names)
    # The script orders or books this one.
    row = next((at for at in range(len(sheet.rows)) if at not in stock.gone), None)
    if row is None:
        raise OffhookError(f"{table}: every row is marked as not available")
    if times and size:
        raise OffhookError(f"{table}: a timetable has one price for each row; keep one column")
    if times:
        domain, script, used = _timetable(table.name, times[0], names, price, row)
    else:
        domain, script, used = _menu(table.name, names, price, size, pricing.sizes, row)
    for column in columns:
        if column not in (*used, price) and column.name not in _UNASKED and not column.is_id:
            domain["requestable"][column.name] = _question(column, None if times else used[0])
    fitting = currencies(sheet, [price.name] if price else [])
    line = {
        "title": title,
        "currency": (*fitting, "USD")[0],
        "greeting": f"Thanks for calling {title}. How can I help?",
    }
    facts = [column for column in columns if column not in used]
    return DomainDraft(line | domain, [script], list(_notes(pricing, fitting, facts)))


def _notes(pricing: Pricing, fitting: tuple[str, ...], facts: list[_Column]) -> Iterator[str]:
    if not pricing.price:
        yield "Found no prices, so the line tells none. If there are any, head them `Price`."
    elif len(fitting) != 1:
        taken = (*fitting, "USD")[0]
        yield f"The prices are taken to be in {taken}. If they are not, change `currency`."
    for name in pricing.unused:
        yield f"Callers pay `{pricing.price}`, and are not told `{name}`."
    for column in facts:
        if are_marks(column.cells) or "avail" in column.name:
            yield (
                f"`{column.name}` keeps no row from being offered. If it should, head it"
                " `Available`, and put yes or no in each row."
            )


def _check_rows(sheet: Sheet, names: list[_Column]) -> None:
    if not names:
        raise OffhookError(f"{sheet.path}: found no column of names")
    fullest = min(names, key=lambda column: column.cells.count(""))
    for (line, _), cell in zip(sheet.rows, fullest.cells, strict=True):
        if not cell:
            raise OffhookError(f"{sheet.path}:{line}: {fullest.name}: is empty")
    line, last_row = sheet.rows[-1]
    if (first := next(filter(None, last_row))).casefold() in ("total", "totals", "sum"):
        raise OffhookError(f"{sheet.path}:{line}: `{first}` would be offered too; delete this row")


def _question(column: _Column, head: _Column | None) -> Yaml:
    cell, it = f"{{{column.name}}}", f"the {{{head.name}}}" if head else "that"
    examples = [f"what is the {column.label} of {it}", f"what's the {column.label}"]
    if head and column.name in _DESCRIPTIONS:
        examples = [f"what's in {it}", f"what's on {it}", f"tell me about {it}"]
        return {"examples": examples, "answer": f"The {{{head.name}}}: {cell}."}
    return {"examples": examples, "answer": f"{column.label.capitalize()}: {cell}."}


def _telling_apart(keys: list[_Column], others: list[_Column]) -> list[_Column]:
    """Adds the most telling of the others, until no two rows agree or nothing helps."""
    while others:
        best = max(others, key=lambda column: _kinds(*keys, column))
        if _kinds(*keys, best) == _kinds(*keys):
            break
        keys = [*keys, best]
    return keys[:1] + [column for column in others if column in keys[1:]]


def _kinds(*columns: _Column) -> int:
    """How many different rows these columns make."""
    return len(set(zip(*(map(str.casefold, column.cells) for column in columns), strict=True)))


def _menu(
    table: str,
    names: list[_Column],
    price: _Column | None,
    size: _Column | None,
    all_sizes: tuple[str, ...],
    row: int,
) -> tuple[Yaml, Yaml, list[_Column]]:
    """The domain, a script, and the columns that tell the rows apart."""
    whole = (column for column in names if all(column.cells))
    named = max(whole, key=lambda c: (c.is_headed_as_name, _kinds(c)))
    sizes = [size] if size else []
    keys = _telling_apart([named, *sizes], names) + sizes
    slots = [column.name for column in keys]
    thing, head = " ".join(f"{{{name}}}" for name in reversed(slots)), f"{{{named.name}}}"
    items = {"slots": slots, "quantity": "count", "table": table, "match": list(slots)}
    questions: Yaml = {}
    if 1 < _kinds(named) <= _MOST_NAMES_READ:
        questions["menu"] = {
            "examples": ["what's on the menu", "what do you have", "what can I order"],
            "answer": "We have {on_offer}.",
        }
    if price:
        items["price"] = price.name
        questions[price.name] = {
            "examples": [f"how much is a {head}", f"what does the {thing} cost"],
            "answer": f"The {{full_name}} is {{{price.name}}}.",
        }
        questions["total"] = {
            "examples": ["what's my total", "how much is that"],
            "answer": "That comes to {total}.",
        }
    domain = {
        "slots": {name: {"table": table} for name in slots}
        | {c.name: {"values": list(all_sizes)} for c in sizes}
        | {"count": {"type": "number", "min": 1, "max": 20, "called": "quantity"}},
        "requestable": questions,
        "tasks": {
            "order": {
                "items": items,
                "question": "Shall I place the order?",
                "done": "Thank you. Your order number is {reference}.",
                "examples": ["I'd like to order", f"can I have a {thing}"],
            }
        },
    }
    wanted = " ".join(filter(None, (column.cells[row] for column in reversed(keys))))
    turns = [
        {"say": f"can I have a {wanted}"},
        {"say": "no, that's all"},
        {"say": "yes", "stores": {}, "items": [{named.name: named.cells[row]}]},
    ]
    return domain, {"name": "takes an order", "now": f"{_A_SUNDAY} 18:00", "turns": turns}, keys


def _timetable(
    table: str, time: _Column, names: list[_Column], price: _Column | None, row: int
) -> tuple[Yaml, Yaml, list[_Column]]:
    whole = [column for column in names if all(column.cells)]
    days = next((column for column in whole if column.holds_days), None)
    # A caller chooses by what several rows share, such as a town, and not by a flight's number.
    shared = [c for c in whole if 1 < _kinds(c) < len(c.cells) or c is days]
    keys = _telling_apart([time, *shared], whole)
    match = [column for column in keys[1:] if column is not days]
    slots, clock = [column.name for column in match], f"{{{time.name}}}"
    search: Yaml = {"table": table, "match": slots, "nearest": time.name, "option": clock}
    if days:
        search["days"] = days.name
    if price:
        search |= {"columns": {price.name: "money"}, "price": price.name}
        search["option"] += f" for {{{price.name}}}"
    opening = "I'd like to make a booking"
    domain = {
        "timezone": "UTC",
        "slots": {name: {"table": table, **_ENDS.get(name, {})} for name in slots}
        | {
            "date": {"type": "date", "when": "future", "say": "on {value}"},
            time.name: {"type": "time", "called": "time", "say": "at {value}"},
        },
        "requestable": {},
        "tasks": {
            "book": {
                "slots": [*slots, "date", time.name],
                "search": search,
                "read_back": "That's {values}" + (f", for {{{price.name}}}." if price else "."),
                "question": "Shall I book it?",
                "examples": [opening, f"can I book for {{date}} at {clock}"],
            }
        },
    }
    first = cell_value(time.cells[row], _TIME) or ""
    today = _A_SUNDAY + timedelta(min(weekdays(days.cells[row])) if days else 0)
    said = (opening, *(c.cells[row] for c in match), "tomorrow", _TIME.write(first, datetime.min))
    turns = [*({"say": answer} for answer in said), {"say": "yes", "stores": {time.name: first}}]
    return domain, {"name": "makes a booking", "now": f"{today} 12:00", "turns": turns}, keys
