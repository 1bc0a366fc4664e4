"""Tells of a part of the menu, a few dishes at a time."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile

from offhook.acts import Act, Move
from offhook.dialogue.moves import Moves, remark
from offhook.dialogue.tasks.menu import Menu
from offhook.domain.model import MOST_LISTED, ON_THE_MENU


def listing(menu: Menu, name: str, said: Moves) -> Move:
    """Of a category or a short name. Asked again, it goes on from what was last `said`."""
    told = Act("answer", ON_THE_MENU, name)
    dishes = menu.on_offer(menu.called(name))
    if not dishes:
        return remark("sold_out", menu.head, **{menu.head: name})
    names = _by_family(dishes, menu) if len(dishes) > MOST_LISTED else dishes
    left = next((int(m.facts.get("more", 0)) for m in said if told in m.acts), 0) or len(names)
    page = names[-left:][:MOST_LISTED]
    facts = {"more": str(left - len(page))} if left > len(page) else {}
    options = tuple({menu.head: each} for each in page)
    return Move("we_have", (told,), facts, menu.head, options)


def _by_family(dishes: Sequence[str], menu: Menu) -> list[str]:
    """Three kormas are "Korma". Two chickens are not one family, since others begin with that."""
    firsts = {dish.split()[0] for dish in dishes}
    families: dict[str, list[list[str]]] = defaultdict(list)
    for dish in dishes:
        last = dish.split()[-1]
        is_general = last in firsts or not last.isalpha() or {*menu.called(last)} >= {*dishes}
        families[dish if is_general else last].append(dish.split()[::-1])
    return list(map(_common_ending, families.values()))


def _common_ending(backwards: list[list[str]]) -> str:
    shared = takewhile(lambda words: len({*words}) == 1, zip(*backwards, strict=False))
    return " ".join(reversed([words[0] for words in shared]))
