"""What a menu's further columns say of each dish: its number, category, choices and parts."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from offhook.acts import Facts
from offhook.domain.menus.cells import DealPart, Priced, choices_in, number_in, parts_in
from offhook.domain.spec import ItemsSpec
from offhook.domain.tables.prices import is_offered
from offhook.domain.values.listed import Listed
from offhook.languages.language import Language
from offhook.languages.value_type import ANY_DAY, ValueType, Words


class MenuColumns:
    """A dish with several rows needs each cell filled in only one of them."""

    def __init__(
        self,
        spec: ItemsSpec,
        rows: Sequence[Facts],
        types: Mapping[str, ValueType],
        language: Language,
    ) -> None:
        self._spec, self._rows, self._types, self._language = spec, rows, types, language
        self._head = spec.slots[0]

    def mistakes(self) -> Iterator[tuple[int, str]]:
        """Each with the place of its row."""
        spec = self._spec
        for place, row in enumerate(self._rows):
            for column in filter(row.get, spec.further_columns):
                try:
                    if column == spec.number:
                        number_in(row[column])
                    elif column == spec.deal:
                        parts_in(row[column], self._dishes_of)
                    elif column in spec.choices:
                        self._choices_in(column, row[column])
                except ValueError as error:
                    yield place, f"{column}: {error}"

    @cached_property
    def numbers(self) -> Mapping[str, tuple[str, ...]]:
        """The dishes that have each number."""
        found: dict[str, dict[str, None]] = defaultdict(dict)
        for dish, cell in self._cells(self._spec.number):
            found[number_in(cell)][dish] = None
        return {number: tuple(dishes) for number, dishes in found.items()}

    @cached_property
    def categories(self) -> Mapping[str, tuple[str, ...]]:
        """The dishes of each, in the menu's order and by its first spelling."""
        found: dict[str, dict[str, None]] = defaultdict(dict)
        spellings: dict[Words, str] = {}
        for dish, cell in self._cells(self._spec.category):
            found[spellings.setdefault(self._language.words(cell), cell)][dish] = None
        return {name: tuple(dishes) for name, dishes in found.items()}

    @cached_property
    def category_names(self) -> Mapping[Words, str]:
        """In the singular too, and by either half of "Rice & Breads"."""
        language, found = self._language, dict[Words, str]()
        for name in self.categories:
            said = language.words(name)
            joins = [at for at, word in enumerate(said) if word == language.words("&")[0]]
            halves = (said[: joins[0]], said[joins[0] + 1 :]) if joins else ()
            for *first, last in filter(None, (*halves, said)):
                found |= {(*first, form): name for form in (last, *language.inflections(last))}
        return found | {language.words(name): name for name in self.categories}

    @cached_property
    def choices(self) -> Mapping[tuple[str, str], Priced]:
        """By dish and slot."""
        return {
            (dish, slot): found
            for slot in self._spec.choices
            for dish, cell in self._cells(slot)
            if (found := self._choices_in(slot, cell))
        }

    @cached_property
    def deals(self) -> Mapping[str, tuple[DealPart, ...]]:
        cells = self._cells(self._spec.deal)
        return {dish: parts for dish, cell in cells if (parts := parts_in(cell, self._dishes_of))}

    def deal_with(self, dishes: Sequence[str], deals: Sequence[str]) -> str | None:
        """The smallest of these deals in which one of the dishes can be chosen."""
        if not self.deals.keys() >= {*deals}:
            return None
        fitting = (
            name
            for name in deals
            if any(not p.is_fixed and p.dishes.keys() & {*dishes} for p in self.deals[name])
        )
        return min(fitting, key=lambda name: sum(p.count for p in self.deals[name]), default=None)

    def _cells(self, column: str | None) -> list[tuple[str, str]]:
        return [(row[self._head], row[column]) for row in self._rows if column and row.get(column)]

    def _choices_in(self, slot: str, cell: str) -> Priced:
        kind = self._types[slot]
        assert isinstance(kind, Listed)
        return choices_in(cell, kind.values, kind.spelled)

    def _dishes_of(self, name: str) -> Sequence[str]:
        """No deal is a part of another."""
        kind, said = self._types[self._head], self._language.words(name)
        own = [m.value for m in kind.find(said, ANY_DAY) if (m.start, m.end) == (0, len(said))]
        # "Rice" is the category, though a dish may have that as a synonym.
        named = self.categories.get(
            self.category_names.get(said, ""), own[:1] if not own[1:] else ()
        )
        deals = {dish for dish, cell in self._cells(self._spec.deal) if is_offered(cell)}
        return [dish for dish in named if dish not in deals]
