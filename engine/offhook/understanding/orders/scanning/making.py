"""The units that depend on a menu: a count, and a dish by its short name."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, replace

from offhook.acts import Act
from offhook.domain.menus.short_names import called
from offhook.languages.value_type import Words
from offhook.understanding.orders.units import Unit


@dataclass(frozen=True, slots=True)
class UnitMaker:
    head: str
    quantity: str | None
    short_names: Mapping[Words, tuple[str, ...]]
    categories: Container[Words] = ()

    def short_name(self, said: Words, start: int, end: int) -> Unit | None:
        words = said[start:end]
        # "A lamb curry" is short for fewer dishes than either word.
        has_category = words[-1:] in self.categories
        names = called(self.short_names, words) if has_category else self.short_names.get(words, ())
        informs = tuple(Act("inform", self.head, name) for name in names)
        unit = Unit("head", start, end, informs, doubtful=True, short=True)
        return replace(unit, is_category=words in self.categories) if names else None

    def count(self, unit: Unit, number: int) -> Unit:
        count = Unit("count", unit.start, unit.end, (Act("inform", self.quantity, str(number)),))
        return count if self.quantity else unit
