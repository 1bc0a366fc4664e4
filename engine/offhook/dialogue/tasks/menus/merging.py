"""Makes one item of like ones: "a muffin" and "another muffin" are two muffins."""

from collections.abc import Mapping

from offhook.dialogue.belief.frame import Frame, SlotBelief
from offhook.dialogue.tasks.menu import Menu


def merged(menu: Menu, items: Mapping[int, Frame]) -> dict[int, Frame]:
    """Never across a deal, whose parts are the items after it."""
    quantity, found = menu.spec.quantity, dict[int, Frame]()
    firsts: dict[frozenset[tuple[str, str]], int] = {}
    for item, frame in items.items():
        values = menu.values(frame)
        if values.get(menu.head) in menu.columns.deals:
            firsts.clear()
        elif quantity and menu.is_complete(values):
            first = firsts.setdefault(frozenset(menu.counted(values, 1).items()), item)
            total = menu.count(values) + menu.count(menu.values(found.get(first, frame)))
            if first != item and menu.allows(total):
                found[first] = {**found[first], quantity: SlotBelief.certain(str(total))}
                continue
        found[item] = frame
    return found
