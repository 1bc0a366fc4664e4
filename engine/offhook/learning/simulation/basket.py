"""The part of a simulated caller that orders items and puts an order right."""

from collections.abc import Iterator
from random import Random

from offhook.acts import DONTCARE, Act, Acts, Facts
from offhook.dialogue.tasks.menu import Menu
from offhook.domain.many import parts_of

_ALL_IN_ONE_BREATH = 0.5
_GIVES_REQUIRED_SLOT = 0.7


class Basket:
    def __init__(self, menu: Menu, items: tuple[Facts, ...], random: Random) -> None:
        self._menu = menu
        self._wanted = {item[menu.head]: item for item in items}
        self._random = random
        # What it has heard the line name.
        self._acknowledged: set[str] = set()

    def listen(self, system_acts: Acts) -> None:
        named = {item.get(self._menu.head, "") for item in self._proposed(system_acts).values()}
        whole_order = any(act.act == "read_back" for act in system_acts)
        self._acknowledged = named if whole_order else self._acknowledged | named

    def more(self) -> list[Act]:
        """The next items that the line has not shown that it has."""
        names = [name for name in self._wanted if name not in self._acknowledged]
        if self._random.random() >= _ALL_IN_ONE_BREATH:
            names = names[:1]
        return [act for place, name in enumerate(names, 1) for act in self._ordered(name, place)]

    def answer(self, question: Act, system_acts: Acts) -> list[Act]:
        """To a question about one item."""
        head, slot = self._menu.head, question.slot or ""
        if slot == head and question.act == "request":
            return self.more() or [Act("remove")]
        name = self._proposed(system_acts).get(question.item or 0, {}).get(head)
        options = [act.value for act in system_acts if act.act == question.act]
        fitting = [item for item in self._wanted.values() if item.get(slot) in options]
        item = self._wanted.get(name) if name else next(iter(fitting or self._wanted.values()))
        if item is None:
            return [Act("remove", head, name, 1)]
        if question.act == "confirm" and item.get(slot) == question.value:
            return [Act("affirm")]
        value = Act("inform", slot, item.get(slot, DONTCARE), 1)
        return [Act("negate"), value] if question.act == "confirm" else [value]

    def corrections(self, system_acts: Acts) -> Iterator[list[Act]]:
        """For each item that the line has wrong. The first act of each names the item."""
        head, seen = self._menu.head, set()
        for heard in self._proposed(system_acts).values():
            name = heard.get(head, "")
            wanted = self._wanted.get(name)
            if wanted is None or name in seen:
                yield [Act("remove", head, name, 1)]
                continue
            seen.add(name)
            wrong = [slot for slot in self._menu.slots if heard.get(slot) != wanted.get(slot)]
            if wrong and len(heard) > 1:
                mends = (act for slot in wrong for act in self._mends(slot, heard, wanted))
                yield [Act("refer", head, name, 1), *mends]

    def _mends(self, slot: str, heard: Facts, wanted: Facts) -> list[Act]:
        """A value takes the place of another, but in a list it only joins them."""
        given = [Act("inform", slot, wanted[slot], 1)] if slot in wanted else []
        if not self._menu.is_list(slot):
            return given or [Act("deny", slot, heard[slot], 1)]
        parts = parts_of(heard.get(slot))
        strays = (part for part in parts if str(part) != wanted.get(slot))
        undone = [Act("deny" if part.wanted else "inform", slot, part.value, 1) for part in strays]
        return undone + (given if len(undone) == len(parts) else [])

    def _ordered(self, name: str, place: int) -> list[Act]:
        spec = self._menu.spec
        return [
            Act("inform", slot, value, place)
            for slot, value in self._wanted[name].items()
            if (slot, value) != (spec.quantity, "1")
            and (
                not self._menu.can_go_unsaid(slot, value)
                or self._random.random() < _GIVES_REQUIRED_SLOT
            )
        ]

    def _proposed(self, system_acts: Acts) -> dict[int, dict[str, str]]:
        items: dict[int, dict[str, str]] = {}
        for act in system_acts:
            if act.act in ("confirm", "implicit_confirm") and act.item and act.slot and act.value:
                items.setdefault(act.item, {})[act.slot] = act.value
        return items
