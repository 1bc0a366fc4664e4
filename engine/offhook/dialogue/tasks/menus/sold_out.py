"""What the owner can mark as sold out while the line runs, and which orders need any of it."""

from collections.abc import Iterable, Iterator, Sequence

from offhook.acts import Facts
from offhook.dialogue.tasks.menu import Menu, option_in
from offhook.domain.many import parts_of
from offhook.domain.model import Domain


def menus_of(domain: Domain) -> list[Menu]:
    return [Menu(domain, task.items) for task in domain.tasks.values() if task.items]


def can_run_out(domain: Domain) -> dict[str, list[str]]:
    """By slot, the dishes and then their options, but for what the line fills in unasked."""
    found = {}
    for menu in menus_of(domain):
        only = {(s, *c) for (_, s), c in menu.columns.choices.items() if len(c) == 1}
        for name in (menu.head, *menu.spec.choices, *menu.spec.optional):
            spec = domain.slots[name].spec
            listed = (v for v in domain.spec.listed(spec) if (name, v) not in only)
            found[name] = [value for value in listed if value != spec.default]
    return {name: values for name, values in found.items() if values}


def needs_sold_out(domain: Domain, items: Iterable[Facts]) -> bool:
    return any(sold_out_in(menus_of(domain), domain, items))


def sold_out_in(menus: Sequence[Menu], domain: Domain, items: Iterable[Facts]) -> Iterator[str]:
    """The dishes and options of these items that cannot be had."""
    for item, menu in ((item, menu) for item in items for menu in menus if menu.head in item):
        if not menu.on_offer([item[menu.head]]):
            yield item[menu.head]
        for name in (*menu.spec.choices, *menu.spec.optional):
            options = (option_in(domain, name, str(part)) for part in parts_of(item.get(name)))
            yield from (each for each in options if each in domain.slots[name].spec.sold_out)
