"""The units that depend on a menu: a count, and a dish by its short name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from offhook.acts import Act
from offhook.languages.value_type import Words
from offhook.understanding.orders.units import Unit


@dataclass(frozen=True, slots=True)
class UnitMaker:
    head: str
    quantity: str | None
    short_names: Mapping[Words, Sequence[str]]

    def short_name(self, said: Words, start: int, end: int) -> Unit | None:
        names = self.short_names.get(said[start:end], ())
        informs = tuple(Act("inform", self.head, name) for name in names)
        return Unit("head", start, end, informs, doubtful=True, short=True) if names else None

    def count(self, unit: Unit, number: int) -> Unit:
        count = Unit("count", unit.start, unit.end, (Act("inform", self.quantity, str(number)),))
        return count if self.quantity else unit
