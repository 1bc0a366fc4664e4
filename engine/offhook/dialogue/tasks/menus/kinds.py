"""Kinds of a dish that cannot be had, and what the caller puts in their place."""

from dataclasses import replace

from offhook.acts import Act, Acts, Facts
from offhook.dialogue.moves import Moves
from offhook.dialogue.state import DialogueState
from offhook.dialogue.tasks.menu import Menu


def declined(menu: Menu, state: DialogueState) -> str:
    """What the line has just turned down, unless it took the plain latte for a kind of one."""
    ordered = {menu.heard(frame).get(menu.head) for frame in state.items.values()}
    for move in (move for move in state.said if move.topic == menu.head):
        name = move.facts.get("heard") or move.facts.get(menu.head, "")
        is_taken = " " in name and not ordered.isdisjoint(menu.named(name.split()[-1]))
        if move.wording == "sold_out" or (move.wording == "unlisted" and not is_taken):
            return name
    return ""


def lacking_kind(menu: Menu, acts: Acts, values: Facts) -> str | None:
    """The "lamb jalfrezi" of "make it lamb", where there is only a chicken one."""
    own = values.get(menu.head, "")
    first, _, rest = own.partition(" ")
    for word in (act.value or "" for act in acts if (act.act, act.slot) == ("unclear", menu.head)):
        is_other = own not in menu.called(word) and not menu.sibling(own, word)
        if rest and is_other and _begins_names(menu, word) and _begins_names(menu, first):
            return f"{word} {rest.lower()}"
    return None


def of_the_lacking_kind(menu: Menu, acts: Acts, said: Moves) -> Acts:
    """ "We don't have prawn korma." "Make it chicken." """
    lacking = (m.facts.get("heard", "") for m in said if m.wording == "unlisted")
    nouns = [heard.split()[-1] for heard in lacking if heard]

    def in_full(act: Act) -> Act:
        names = menu.called(f"{act.value} {nouns[-1]}")
        return replace(act, act="inform", value=names[0]) if len(names) == 1 else act

    return tuple(in_full(act) if nouns and act.act == "unclear" else act for act in acts)


def _begins_names(menu: Menu, word: str) -> bool:
    names = [name.casefold().split() for name in menu.called(word)]
    return sum(name[0] == word.casefold() for name in names) > 1
