"""Which items of an order a deal's price covers, and what they then cost."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal

from offhook.acts import Facts
from offhook.dialogue.tasks.menu import Menu
from offhook.domain.menus.cells import DealPart
from offhook.domain.model import INCLUDES, PART_OF


@dataclass(frozen=True, slots=True)
class Place:
    """One part of a deal that the order has, and how many of each item fill it."""

    deal: int
    part: DealPart
    size: int
    filled: Counter[int]

    @property
    def missing(self) -> int:
        return self.size - self.filled.total()


class Deals:
    """An item fills the first open part that it fits, of a deal that was ordered before it."""

    def __init__(
        self,
        menu: Menu,
        items: Mapping[int, Facts],
        forgone: Container[tuple[int, tuple[str, ...]]] = (),
    ) -> None:
        self._menu, self._items, self._deals = menu, items, menu.columns.deals
        self._forgone = forgone
        self.places: list[Place] = []
        # How many of each item no deal covers.
        self._left: Counter[int] = Counter()
        for item, values in items.items():
            dish, count = values.get(menu.head, ""), menu.count(values)
            if dish in self._deals:
                chosen = (part for part in self._deals[dish] if not part.is_fixed)
                self.places += (Place(item, part, part.count * count, Counter()) for part in chosen)
                continue
            fitting = [place for place in self.places if dish in place.part.dishes]
            for place in sorted(fitting, key=lambda p: (p.deal, len(p.part.dishes))):
                if taken := min(count, place.missing):
                    place.filled[item] += taken
                    count -= taken
            self._left[item] = count

    @property
    def open(self) -> list[Place]:
        return [
            p for p in self.places if p.missing and (p.deal, p.part.labels) not in self._forgone
        ]

    def parts_of(self, deal: int) -> Counter[int]:
        return sum((place.filled for place in self.places if place.deal == deal), Counter[int]())

    def priced(self) -> Iterator[Facts]:
        """Each deal is followed by its parts."""
        menu = self._menu
        for item, values in self._items.items():
            if values.get(menu.head) not in self._deals:
                if self._left[item]:
                    yield menu.priced(menu.counted(values, self._left[item]))
                continue
            name, count = values[menu.head], menu.count(values)
            fixed = [part for part in self._deals[name] if part.is_fixed]
            includes = ", ".join(
                menu.amount_of(next(iter(p.dishes)), p.count * count) for p in fixed
            )
            yield {**menu.priced(values), **({INCLUDES: includes} if fixed else {})}
            for place in (place for place in self.places if place.deal == item):
                for own, taken in place.filled.items():
                    part = menu.counted(self._items[own], taken)
                    yield {**menu.priced(part, self._covered(part, place.part)), PART_OF: name}

    def savings(self) -> Iterator[tuple[str, Decimal]]:
        """The deals that separate items make up, where that is cheaper. The best comes first."""
        left = +self._left
        while offers := [o for name in self._deals if (o := self._made_up(name, left))]:
            saving, name, used = max(offers, key=lambda offer: offer[0])
            left -= used
            yield name, saving

    def _made_up(self, name: str, left: Counter[int]) -> tuple[Decimal, str, Counter[int]] | None:
        menu, used = self._menu, Counter[int]()
        price = menu.plain_price(name)
        if price is None or not menu.on_offer([name]):
            return None
        saving = -price
        for part in sorted(self._deals[name], key=lambda part: len(part.dishes)):
            fitting = (
                n for n in (left - used).elements() if self._items[n][menu.head] in part.dishes
            )
            gains = [(self._covered(self._items[n], part), n) for n in fitting]
            best = sorted(gains, reverse=True)[: part.count]
            if len(best) < part.count:
                return None
            saving += sum(gain for gain, _ in best)
            used.update(item for _, item in best)
        return (saving, name, used) if saving > 0 else None

    def _covered(self, values: Facts, part: DealPart) -> Decimal:
        """How much of one's price the deal pays."""
        menu, dish = self._menu, values[self._menu.head]
        prices = (menu.plain_price(dish), menu.listed_price(values))
        return min(price or Decimal() for price in prices) - part.dishes[dish]
