"""Which items of an order some acts are about."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Final

from offhook.acts import Act, Acts, Facts, has
from offhook.dialogue.belief.frame import Frame
from offhook.dialogue.tasks.menu import Menu

# A head is `unclear` where its name is short for several.
NAMING: Final = ("inform", "unclear")
# What a `refer` has for its value in "another one", "the same again" and "double the order".
COPYING: Final = ("another", "same", "doubled")


@dataclass(frozen=True, slots=True)
class Attention:
    """What the line has just said about the order."""

    # The item that it asked about, and all that it named.
    asked: int | None
    named: tuple[int, ...]
    # The caller's turn is a no with one correction, or it answers "what should I change?".
    refused: bool
    mending: bool
    # The items that it has yet to name at all.
    unrepeated: tuple[int, ...] = ()
    # It asked what that item is.
    asks_name: bool = False
    # It has just taken one off, whose place "a pakora instead" takes.
    has_removed: bool = False
    # What it has just said cannot be had, of which the same holds.
    declined: str = ""
    # These acts are one of several answers, and `asked` is the item whose turn it is.
    in_turn: bool = False


def answered_in_turn(
    menu: Menu,
    items: Mapping[int, Frame],
    groups: Sequence[Acts],
    proposed: Acts,
    attention: Attention,
) -> dict[int, int | None]:
    """ "A large and a small", asked about one item, goes on to the next that lacks a size.

    The item for each such group. With too many answers none has one, and the line asks again.
    """
    slot = next((a.slot for a in proposed if a.act == "request" and a.item), None)
    asked = attention.asked or 0
    if not slot or slot == menu.head or menu.is_list(slot) or asked not in items:
        return {}
    one = Act("refer", menu.spec.quantity, "1")
    is_single = menu.count(menu.values(items[asked])) == 1

    def only_answers(acts: Acts) -> bool:
        told = [act for act in acts if not (is_single and replace(act, item=None) == one)]
        is_plain = all(a.act in ("inform", "deny") and a.slot != menu.head for a in told)
        return is_plain and any((act.act, act.slot) == ("inform", slot) for act in told)

    answers = [place for place, acts in enumerate(groups) if only_answers(acts)]
    if len(answers) < 2:
        return {}
    heard = {n: menu.heard(frame) for n, frame in items.items() if n != asked}
    lacking = (
        n for n, values in heard.items() if slot not in values and menu.applies(slot, values)
    )
    waiting = [asked, *lacking]
    if len(waiting) < len(answers):
        return dict.fromkeys(answers)
    return dict(zip(answers, waiting, strict=False))


def items_meant(
    menu: Menu, known: Mapping[int, Facts], acts: Acts, attention: Attention, touched: Sequence[int]
) -> list[int]:
    """None of them, for a new item. The turn has `touched` these already, the latest last."""
    if attention.in_turn and attention.asked:
        return [attention.asked]
    nearest = sorted(
        known,
        key=lambda n: (n not in touched[-1:], n != attention.asked, n not in attention.named, -n),
    )
    given = [act.slot for act in acts if act.act == "inform" and act.slot]
    able = [n for n in nearest if all(menu.applies(slot, known[n]) for slot in given)]
    head = next((a.value for a in acts if a.act in NAMING and a.slot == menu.head), None)
    same = [n for n in nearest if head and known[n].get(menu.head) == head]

    akin = _kin(menu, known, head, nearest) if head else []

    def fitting(*kinds: str, counting: bool = False) -> list[int]:
        ignored = (None,) if counting else (None, menu.spec.quantity)
        said = [a for a in acts if a.act in kinds and a.slot not in ignored]
        return [
            n for n in nearest if all(menu.has(known[n], a.slot or "", str(a.value)) for a in said)
        ]

    if place := next((a.value for a in acts if (a.act, a.slot) == ("refer", None)), None):
        in_order = list(known)
        if place == "all" and (dropped := [a for a in acts if a.act == "remove" and a.slot]):
            # "Take the naans off"
            names = {n for a in dropped for n in menu.named(a.value or "")}
            kinds = {n for a in dropped for n in menu.called(a.value or "")}
            of_kind = {n for a in dropped for n in menu.of_kind(a.value or "")}
            found = (
                [n for n in known if known[n].get(menu.head) in s] for s in (names, kinds, of_kind)
            )
            return next(filter(None, found), [])
        if place == "all":
            # "Make them both lamb" leaves the rice alone.
            return [n for n in able if n in akin] or able
        if ranked := [a.value or "" for a in acts if a.act != "inform" and a.slot == menu.head]:
            # "The second korma"
            dishes = {ranked[0], *menu.called(ranked[0]), *menu.of_kind(ranked[0])}
            in_order = [n for n in known if known[n].get(menu.head) in dishes]
            if place != "last" and len(in_order) < int(place):
                in_order = [n for n in in_order for _ in range(menu.count(known[n]))]
        return in_order[-1:] if place == "last" else in_order[int(place) - 1 :][:1]
    pointers = [a for a in acts if a.act in ("refer", "remove", "deny") and a.slot == menu.head]
    if pointers:
        named = [n for n in nearest if all(known[n].get(menu.head) == a.value for a in pointers)]
        # "The tea" is the mint tea, where the order has no other.
        called = {name for a in pointers for name in menu.called(a.value or "")}
        named = named or [n for n in nearest if known[n].get(menu.head) in called]
        # Failing that, "the coffee" is the flat white.
        of_kind = {name for a in pointers for name in menu.of_kind(a.value or "")}
        named = named or [n for n in nearest if known[n].get(menu.head) in of_kind]
        if not named and attention.refused and [act.act for act in pointers] == ["refer"]:
            # "No, the lamb korma"
            return _in_its_place(menu, known, pointers[0].value or "", attention)
        if not named and Act("refer") in acts:
            # "I meant the lamb korma"
            return _kin(menu, known, pointers[0].value or "", attention.named)[:1]
        acts = tuple(act for act in acts if act not in pointers or act.act == "remove")
        # "Drop the small latte" says which by its other values.
        described = fitting("refer", "inform") if has(acts, "remove") else fitting("refer")
        if not has(acts, "remove"):
            # A change is not about the one of them that is so already.
            described.sort(key=fitting("inform", counting=True).__contains__)
        return ([n for n in described if n in named] or named)[:1]
    foreign = [slot for slot in given if not any(menu.applies(slot, known[n]) for n in known)]
    if head is None and foreign[1:] and attention.asked is None and not has(acts, "refer"):
        # Several options that suit nothing in the order are those of an item whose name was lost.
        return []
    describes = any(act.act == "refer" and act.slot for act in acts)
    if head and attention.has_removed and not (attention.named or same or describes):
        return []
    is_answer = attention.asked is not None and not has(acts, "refer")
    if head and attention.declined and not (is_answer or same or describes):
        # But "boiled rice instead" is about the pilau rice, whatever curry there is not.
        noun = head.split()[-1]
        alike = [n for n in akin if known[n].get(menu.head, "").endswith(noun)]
        is_other = noun.casefold() not in attention.declined.casefold()
        return alike[:1] if is_other and (attention.refused or has(acts, "refer")) else []
    if head is None or has(acts, "refer"):
        described = fitting("refer", "deny") or fitting("refer")
        if describes and given == [menu.spec.quantity]:
            described.sort(key=fitting("inform", counting=True).__contains__)
        if attention.asked is None and (attention.refused or attention.mending):
            # A correction is not about an item that is right already.
            described.sort(key=fitting("inform").__contains__)
        likely = [n for n in described if n in able]
        if any((a.act, a.slot) == ("refer", menu.spec.quantity) for a in acts if a.slot):
            # "Make one of them diet" is about those that are not so yet.
            same, likely = [], sorted(likely, key=same.__contains__)
        return (same or [n for n in likely if n in akin] or likely or able or nearest)[:1]

    for asked in (n for n in known if n == attention.asked and n not in touched):
        if (
            asked in same
            or attention.asks_name
            or menu.head not in known[asked]
            or attention.refused
        ):
            return [asked]
    if (attention.refused or attention.mending) and same:
        return [n for n in same if n not in touched][:1]
    told = {act.slot: act.value for act in acts if act.act == "inform"}
    for item in (n for n in same if n in attention.unrepeated and n not in attention.named):
        agrees = all(known[item].get(slot or "", value) == value for slot, value in told.items())
        if agrees and attention.asks_name and item not in touched:
            # Asked to say an item again, the caller also repeats those that got no answer.
            return [item]
    is_mended = attention.refused or attention.mending
    return _in_its_place(menu, known, head, attention) if is_mended else []


def _in_its_place(
    menu: Menu, known: Mapping[int, Facts], name: str, attention: Attention
) -> list[int]:
    """ "No, a mocha" replaces the one item that the line has just named, or the one like it."""
    named = [n for n in attention.named if n in known]
    named = _kin(menu, known, name, named) or named
    return named if len(named) == 1 else []


def _kin(menu: Menu, known: Mapping[int, Facts], name: str, among: Sequence[int]) -> list[int]:
    """Those whose name is a part of this one, or else those of its family or category."""
    dishes = {n: known[n].get(menu.head, "") for n in among if n in known}
    shorter = [n for n, dish in dishes.items() if dish != name and name in menu.called(dish)]
    return shorter or [n for n, dish in dishes.items() if menu.are_akin(name, dish)]
