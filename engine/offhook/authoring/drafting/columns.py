"""The columns of a menu or a timetable, as a draft judges them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from offhook.authoring.drafting.part import NOT_USED, Yaml, account
from offhook.authoring.drafting.prices import find_prices
from offhook.domain.hours import are_weekdays
from offhook.domain.tables.prices import currencies
from offhook.domain.tables.rows import cell_value
from offhook.domain.tables.sheets import Sheet
from offhook.domain.tables.stock import are_marks, read_stock
from offhook.domain.values.builtin import builtin_type
from offhook.errors import OffhookError
from offhook.languages import DEFAULT_TAG, language_for
from offhook.languages.value_type import SlotLimits

TIME = builtin_type("time", SlotLimits(), language_for(DEFAULT_TAG))
DESCRIPTIONS = ("description", "ingredients", "details", "toppings", "about")
CATEGORIES = ("category", "section", "course", "group", "kind", "type")
NUMBERS = ("no", "nr", "number", "num", "item_no", "dish_no", "item_number", "dish_number")
_NAME_WORDS = {"name", "item", "product", "dish", "service", "items", "dishes", "food", "drink"}
# Longer cells describe a thing, unless their column is the first or is headed as names.
_MOST_NAME_WORDS = 5


@dataclass(frozen=True)
class Column:
    name: str
    cells: tuple[str, ...]

    @property
    def label(self) -> str:
        return self.name.replace("_", " ")

    @property
    def is_id(self) -> bool:
        return self.name.split("_")[-1] in ("id", "sku", "code") or self.name in NUMBERS

    @property
    def is_headed_as_name(self) -> bool:
        return self.name.split("_")[-1] in _NAME_WORDS

    @property
    def holds_words(self) -> bool:
        return not self.is_id and all(any(map(str.isalpha, cell)) for cell in self.cells if cell)

    @property
    def is_name(self) -> bool:
        is_short = all(len(cell.split()) <= _MOST_NAME_WORDS for cell in self.cells)
        is_plain = self.name not in DESCRIPTIONS and self.holds_words
        return is_plain and (is_short or self.is_headed_as_name)

    @property
    def holds_times(self) -> bool:
        return all(":" in cell and cell_value(cell, TIME) for cell in set(self.cells))

    @property
    def holds_days(self) -> bool:
        return all(map(are_weekdays, set(self.cells)))


class Offers:
    """A sheet with a row for each thing that callers can have."""

    def __init__(self, given: Sheet) -> None:
        self._given, self.pricing = given, find_prices(given)
        sheet, self._stock = self.pricing.sheet, read_stock(self.pricing.sheet)
        if self._stock.doubts:
            raise OffhookError(self._stock.doubts[0])
        self.path = sheet.path
        self.columns = [
            Column(name, sheet.column(place))
            for place, name in enumerate(sheet.header)
            if name and name not in (*self._stock.columns, *self.pricing.unused)
            if any(sheet.column(place))
        ]
        self.price, self.size = self.named(self.pricing.price), self.named(self.pricing.size)
        self.times = [column for column in self.columns if column.holds_times]
        others = [c for c in self.columns if c not in (self.price, self.size, *self.times)]
        first = next((c for c in others if c.holds_words and c.name not in CATEGORIES), None)
        is_headed = self.times or any(column.is_headed_as_name for column in others)
        self.names = [c for c in others if c.is_name or (c is first and not is_headed)]
        _check_rows(sheet, self.names)
        # The script orders or books this one.
        row = next((at for at in range(len(sheet.rows)) if at not in self._stock.gone), None)
        if row is None:
            raise OffhookError(f"{self.path}: every row is marked as not available")
        self.row = row
        self.currencies = currencies(sheet, [self.price.name] if self.price else [])

    def named(self, *names: str | None) -> Column | None:
        return next((c for name in names for c in self.columns if c.name == name), None)

    def questions(self, uses: dict[str, str], head: Column | None) -> Yaml:
        """One for each column that has no use yet."""
        return {
            column.name: question(column.name, head.name if head else None)
            for column in self.columns
            if column.name not in (*uses, *CATEGORIES) and column is not self.price
            if not column.is_id
        }

    def notes(self, what: str, uses: dict[str, str], asked: Yaml) -> Iterator[str]:
        pricing, sizes = self.pricing, iter(self.pricing.sizes)
        told = dict.fromkeys(asked, "told to callers who ask") | uses
        told |= dict.fromkeys(self._stock.columns, "which rows are offered")
        told |= dict.fromkeys(pricing.unused, f"{NOT_USED}: callers pay `{pricing.price}`")
        told[pricing.price or ""] = "the price" if pricing.price else NOT_USED
        places = {at: told[name] for at, name in enumerate(self._given.header) if name in told}
        places |= {at: f"the price of the size `{next(sizes)}`" for at in pricing.size_places}
        yield from account(self._given, what, places)
        if not pricing.price:
            yield "Found no prices, so the line tells none. If there are any, head them `Price`."
        for column in self.columns:
            if column.name in asked and (are_marks(column.cells) or "avail" in column.name):
                yield (
                    f"`{column.name}` keeps no row from being offered. If it should, head it"
                    " `Available`, and put yes or no in each row."
                )


def question(column: str, head: str | None) -> Yaml:
    """About one column of the row that `head` names."""
    label, cell, it = column.replace("_", " "), f"{{{column}}}", f"the {{{head}}}"
    if head and column in DESCRIPTIONS:
        examples = [f"what's in {it}", f"what's on {it}", f"tell me about {it}"]
        return {"examples": examples, "answer": f"The {{{head}}}: {cell}."}
    examples = [f"what is the {label} of {it if head else 'that'}", f"what's the {label}"]
    if head and column == "allergens":
        examples = [f"what allergens are in {it}", f"does {it} have nuts", f"is {it} gluten free"]
    return {"examples": examples, "answer": f"{label.capitalize()}: {cell}."}


def telling_apart(keys: list[Column], others: list[Column]) -> list[Column]:
    """Adds the most telling of the others, until no two rows agree or nothing helps."""
    while others:
        best = max(others, key=lambda column: kinds(*keys, column))
        if kinds(*keys, best) == kinds(*keys):
            break
        keys = [*keys, best]
    return keys[:1] + [column for column in others if column in keys[1:]]


def kinds(*columns: Column) -> int:
    """How many different rows these columns make."""
    return len(set(zip(*(map(str.casefold, column.cells) for column in columns), strict=True)))


def reads(reader: Callable[[str], object], cells: Iterable[str]) -> bool:
    try:
        for cell in filter(None, cells):
            reader(cell)
    except ValueError:
        return False
    return True


def _check_rows(sheet: Sheet, names: list[Column]) -> None:
    if not names:
        raise OffhookError(f"{sheet.path}: found no column of names")
    own = [column for column in names if column.name not in CATEGORIES] or names
    fullest = min(own, key=lambda column: column.cells.count(""))
    for (line, _), cell in zip(sheet.rows, fullest.cells, strict=True):
        if not cell:
            raise OffhookError(f"{sheet.path}:{line}: {fullest.name}: is empty")
    line, last_row = sheet.rows[-1]
    if (first := next(filter(None, last_row))).casefold() in ("total", "totals", "sum"):
        raise OffhookError(f"{sheet.path}:{line}: `{first}` would be offered too; delete this row")
