"""Applies each part of a turn to the item of the order that it is about."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Final

from offhook.acts import DONTCARE, EXTENTS, Act, Acts, Facts, Purpose, Readings, has
from offhook.dialogue.belief.frame import Frame, SlotBelief
from offhook.dialogue.state import DialogueState
from offhook.dialogue.tasks.menu import Menu, as_list, option_in
from offhook.dialogue.tasks.menus.kinds import declined, lacking_kind, of_the_lacking_kind
from offhook.dialogue.tasks.menus.merging import merged
from offhook.dialogue.tasks.pointing import (
    COPYING,
    NAMING,
    Attention,
    answered_in_turn,
    items_meant,
)
from offhook.dialogue.tasks.task import Update, keeping
from offhook.domain.many import Part, parts_of
from offhook.domain.model import Domain

_CHANGES: Final = ("inform", "deny", "remove", "change")


def with_items(
    state: DialogueState,
    menu: Menu,
    proposed: Acts,
    readings: Readings,
    update: Update,
) -> tuple[DialogueState, Acts]:
    """Also returns the best reading's acts about items, numbered as the order numbers them.

    In a reading, `Act.item` only tells apart the items of that one sentence.
    """
    readings = tuple(
        replace(r, acts=of_the_lacking_kind(menu, r.acts, state.said)) for r in readings
    )
    best = readings[0].acts if readings else ()
    groups = _groups(best, menu)
    questions = [a.item for a in proposed if a.act in ("request", "confirm", "select") and a.item]
    checks = state.asks(Purpose.CHECK_ITEM) is not None and bool(questions)
    reads_back = checks or has(proposed, "read_back")
    extents = (e for e in EXTENTS if {*groups[0]} == {Act("remove"), Act("refer", value=e)})
    restates = next(extents, "") if groups[1:] else ""
    attention = Attention(
        asked=questions[-1] if questions and not reads_back else None,
        named=tuple(dict.fromkeys(act.item for act in proposed if act.item)),
        refused=has(best, "negate") and len(groups) == 1,
        mending=state.asks(Purpose.WHICH_SLOT) is not None,
        unrepeated=tuple(n for n in state.items if state.is_fresh(menu.head, n)),
        asks_name=any(a.act in ("request", "select") and a.slot == menu.head for a in proposed),
        has_removed=any(move.wording == "removed" for move in state.said),
        declined=declined(menu, state),
    )
    about_one = checks or (attention.mending and bool(attention.named))
    order = _Order(state, menu, proposed, update)
    numbered = [act for act in best if act.act == "unlisted" and act.slot in menu.slots]
    in_turn = answered_in_turn(menu, state.items, groups, proposed, attention)
    for place, acts in enumerate(groups):
        if place in in_turn and in_turn[place] is None:
            continue
        if restates in ("alike", "same_dish") and not place:
            given = [a.value or "" for a in best if a.act in NAMING and a.slot == menu.head]
            order.drop_those_like(given, by_category=restates == "alike")
            attention = Attention(None, (), refused=False, mending=False)
            continue
        if restates and not place and (about_one or restates == "named"):
            # Only some items were in question, so the others stand unless they are named.
            order.items = {n: item for n, item in order.items.items() if n not in attention.named}
            attention = replace(attention, named=(), mending=True)
            continue
        own = tuple(replace(r, acts=_counterpart(r.acts, groups, place, menu)) for r in readings)
        if place in in_turn:
            numbered += order.take(
                acts, own, replace(attention, asked=in_turn[place], in_turn=True)
            )
            continue
        if order.takes_some_of(attention.asked, acts, is_listed=bool(groups[1:])):
            numbered += order.take(acts, own, Attention(None, (), refused=False, mending=False))
            order.put_last(attention.asked or 0)
            continue
        numbered += order.take(acts, own, attention)
    if restates:
        # The order was given anew, and its echo says what it now holds.
        numbered = [act for act in numbered if act.act not in ("removed", "not_ordered")]
        numbered.append(Act("restated"))
    # A yes or no that comes with a change of the order is about that change, not the other items.
    # Nor does a no to a whole item say which of its values is wrong.
    disputes = has(proposed, "read_back") or (checks and has(best, "negate"))
    if not (groups or disputes or has(best, "request", "confirm")):
        answers = tuple(replace(r, acts=_counterpart(r.acts, [()], 0, menu)) for r in readings)
        if has(best, "that_is_all"):
            answers = keeping(answers, lambda act: act.act != "negate")
        # A lesser reading may answer a question, but changes no item that was only repeated.
        plain = keeping(answers, lambda act: act.slot is None)
        for item in order.items.keys() & attention.named:
            order.believe(item, answers if item == attention.asked else plain)

    changed = has(tuple(numbered), *_CHANGES, "refer", "removed", "unlisted", "not_ordered")
    declines = state.asks(Purpose.MORE_ITEMS) and has(best, "negate", "thankyou", "bye")
    closes = has(best, "that_is_all") or (declines and not changed and not has(best, "request"))
    # An item that turns out to be wrong stood for another, which the caller has yet to order.
    reopens = about_one and len(order.items) < len(state.items)
    ordered_all = bool(((state.ordered_all and not reopens) or closes) and order.items)
    if ordered_all:
        order.items = merged(menu, order.items)
    else:
        # A change back to what was once repeated is repeated again.
        kept = order.items.keys() & state.items.keys()
        edited = {n for n in kept if menu.values(order.items[n]) != menu.values(state.items[n])}
        edited |= kept & order.recounted
        state = replace(state, echoed=frozenset(e for e in state.echoed if e[0].item not in edited))
    short = {item: name for item, name in order.short_names.items() if item in order.items}
    state = replace(state, items=order.items, short_names=short, ordered_all=ordered_all)
    return state, tuple(numbered)


class _Order:
    """The items, while one turn changes them."""

    def __init__(self, state: DialogueState, menu: Menu, proposed: Acts, update: Update) -> None:
        self.items, self.short_names = dict(state.items), dict(state.short_names)
        self._menu, self._proposed, self._update = menu, proposed, update
        self._blank = state.fresh.frame
        self._highest = max(state.items, default=0)
        self._touched: list[int] = []
        answers = (row for move in state.said if has(move.acts, "answer") for row in move.options)
        self._quoted = [row["full_name"] for row in answers if "full_name" in row]
        # Those that have taken in their like.
        self.recounted: set[int] = set()

    def takes_some_of(self, asked: int | None, acts: Acts, is_listed: bool) -> bool:
        """Of "three curries", the caller names fewer, so the line goes on to ask for the rest."""
        menu, quantity = self._menu, self._menu.spec.quantity
        if not (asked and quantity and asked in self.items and asked in self.short_names):
            return False
        told = {act.slot: act.value or "" for act in acts if act.act in NAMING and act.slot}
        names = {*menu.named(told[menu.head])} if menu.head in told else set()
        if has(acts, "refer", "remove") or names.isdisjoint(menu.called(self.short_names[asked])):
            return False
        left = menu.count(menu.values(self.items[asked])) - menu.count(told)
        if left < 1 or not (is_listed or quantity in told):
            return False
        self.items[asked] = {**self.items[asked], quantity: SlotBelief.certain(str(left))}
        return True

    def drop_those_like(self, names: Sequence[str], by_category: bool) -> None:
        menu = self._menu
        for item, frame in [*self.items.items()]:
            dish = menu.values(frame).get(menu.head, "")
            if any(
                dish in menu.named(n) or (by_category and menu.are_akin(n, dish)) for n in names
            ):
                del self.items[item]

    def put_last(self, item: int) -> None:
        self.items[item] = self.items.pop(item)

    def take(self, acts: Acts, readings: Readings, attention: Attention) -> Iterator[Act]:
        menu = self._menu
        points = any(a.slot == menu.head for a in acts if a.act in ("refer", "remove"))
        if points and any(a.slot == menu.spec.quantity for a in acts if a.slot):
            # "Only one naan" counts them all, though they were ordered one by one.
            apart, self.items = self.items, merged(menu, self.items)
            self.recounted |= {n for n in self.items if self.items[n] is not apart[n]}
            attention = replace(
                attention, named=tuple(n for n in attention.named if n in self.items)
            )
        known = {item: menu.values(frame) for item, frame in self.items.items()}
        if copying := next((a for a in acts if a.act == "refer" and a.value in COPYING), None):
            acts = tuple(act for act in acts if act != copying)
            readings = keeping(readings, lambda act: act != copying)
            if known and copying.value == "doubled":
                yield from self._doubled()
                return
            if known:
                yield from self._copies(acts, readings, attention, whole=copying.value == "same")
                return
        if self._is_beside_the_question(acts, attention):
            attention = replace(attention, asked=None, asks_name=False)
        targets = self._unsettled(acts) or items_meant(menu, known, acts, attention, self._touched)
        gives_head = any(a.act in NAMING and a.slot == menu.head for a in acts)
        drops = any(a.act in ("remove", "deny") and a.slot in (menu.head, None) for a in acts)
        corrects = attention.refused or Act("refer") in acts
        if not targets:
            placed = any(a.act == "refer" and a.value and not a.slot for a in acts)
            told = self._ordered(acts)
            wishes = any(act.act in NAMING and act.value != DONTCARE for act in told)
            if wishes and not drops and (gives_head or not placed):
                # "I'll have the mocha" points at the menu.
                new = self._added(self._blank)
                self._touched.append(new)
                self._believe_new(
                    new, tuple(replace(r, acts=self._ordered(r.acts)) for r in readings)
                )
                if not gives_head:
                    self._as_quoted(new)
                yield from self._numbered(told, new)
            elif has(acts, "remove", "refer"):
                yield Act("not_ordered")
        elif corrects and not gives_head and self._names_another(acts, known[targets[0]]):
            acts, gives_head = self._ordered(acts), True
            readings = tuple(replace(r, acts=self._ordered(r.acts)) for r in readings)
        for whole in targets:
            if lacking := lacking_kind(menu, acts, known[whole]):
                yield Act("unlisted", menu.head, lacking)
                continue
            item = self._part(whole, acts)
            self._touched += [item, whole]
            if drops and not gives_head:
                del self.items[item]
                if item == whole:
                    yield Act("removed", menu.head, known[whole].get(menu.head))
                else:
                    # The line repeats how many are left.
                    left = menu.count(menu.values(self.items[whole]))
                    yield Act("inform", menu.spec.quantity, str(left), whole)
                continue
            acts = self._of_its_family(acts, known[whole])
            readings = tuple(
                replace(r, acts=self._of_its_family(r.acts, known[whole])) for r in readings
            )
            self.believe(
                item, tuple(replace(r, acts=self._edits(r.acts, known[whole])) for r in readings)
            )
            if gives_head:
                self._forget_what_no_longer_applies(item, acts)
            yield from self._numbered(self._edits(acts, known[whole]) or acts, item)

    def _as_quoted(self, item: int) -> None:
        """ "How much is a large latte?" "I'll have that." """
        menu, heard = self._menu, self._menu.heard(self.items[item])
        sizes = menu.described({menu.head: heard.get(menu.head, "")})
        rows = [row for row in sizes if [row.get("full_name")] == self._quoted]
        for slot in menu.spec.match[1:] if len(rows) == 1 else ():
            if slot in rows[0] and slot not in heard:
                self.items[item] = {**self.items[item], slot: SlotBelief.certain(rows[0][slot])}

    def _names_another(self, acts: Acts, values: Facts) -> bool:
        """They point at a dish that this item is not."""
        menu = self._menu
        names = [a.value or "" for a in acts if (a.act, a.slot) == ("refer", menu.head)]
        fitting = {each for n in names for each in (n, *menu.called(n), *menu.of_kind(n))}
        return bool(names) and values.get(menu.head) not in fitting

    def _is_beside_the_question(self, acts: Acts, attention: Attention) -> bool:
        """A cola is no answer to "which samosa?", so it takes no samosa's place."""
        menu, short_name = self._menu, self.short_names.get(attention.asked or 0)
        given = next((a.value for a in acts if a.act in NAMING and a.slot == menu.head), None)
        if (
            not (short_name and given and menu.columns.categories)
            or has(acts, "refer")
            or attention.refused
        ):
            return False
        asked, told = {*menu.called(short_name)}, {given, *menu.called(given)}
        return not any(
            asked & {*each} and told & {*each} for each in menu.columns.categories.values()
        )

    def _unsettled(self, acts: Acts) -> list[int]:
        """ "Forget the korma", while the line has yet to learn which korma that is."""
        called = self._menu.called
        dropped = {n for a in acts if a.act == "remove" and a.slot for n in called(a.value or "")}
        unsettled = (n for n in self.short_names if n in self.items)
        return [n for n in unsettled if dropped >= {*called(self.short_names[n])} and dropped][:1]

    def _doubled(self) -> Iterator[Act]:
        menu, before = self._menu, dict(self.items)
        for item, frame in before.items():
            new = self._added(frame)
            self.short_names |= {new: self.short_names[item]} if item in self.short_names else {}
        self.items = merged(menu, self.items)
        self.recounted |= before.keys()
        for item, frame in self.items.items():
            yield Act("inform", menu.head, menu.heard(frame).get(menu.head), item)

    def _copies(
        self, acts: Acts, readings: Readings, attention: Attention, whole: bool
    ) -> Iterator[Act]:
        """ "Another one" is like the latest item, and "the same again" like all just named."""
        menu, quantity = self._menu, self._menu.spec.quantity
        named = [item for item in attention.named if item in self.items] or [*self.items]
        told = [act.slot for act in acts if act.slot and act.slot != menu.head]
        able = [n for n in named if all(menu.applies(s, menu.heard(self.items[n])) for s in told)]
        whole = whole and not told
        # The held dish is named again with every copy, and is no other.
        ordered = {menu.heard(frame).get(menu.head) for frame in self.items.values()}
        others = [
            a.value for a in acts if a.slot == menu.head and a.value and a.value not in ordered
        ]
        for source in named if whole else (able or named)[-1:]:
            recounted = {quantity: self._blank[quantity]} if quantity and not whole else {}
            new = self._added({**self.items[source], **recounted})
            self._touched.append(new)
            # In "the same again, but lamb", only the curry changes.
            dish = menu.heard(self.items[new]).get(menu.head, "")
            if swap := next((n for n in others if n != dish and menu.are_akin(n, dish)), None):
                self.items[new] = {**self.items[new], menu.head: SlotBelief.certain(swap)}
            self.believe(new, keeping(readings, lambda act: act.slot not in (None, menu.head)))
            yield Act("inform", menu.head, menu.heard(self.items[new]).get(menu.head), new)

    def _ordered(self, acts: Acts) -> Acts:
        """As a new item's. What pointed at its head may be a short name."""

        def in_full(act: Act) -> Act:
            if (act.act, act.slot) != ("inform", self._menu.head) or act.value in (None, DONTCARE):
                return act
            names = self._menu.named(act.value or "")
            return replace(act, act="unclear") if names[1:] else replace(act, value=names[0])

        return tuple(act if act in acts else in_full(act) for act in _as_told(acts))

    def _of_its_family(self, acts: Acts, values: Facts) -> Acts:
        """ "Make it lamb" makes a chicken korma a lamb korma."""
        menu = self._menu

        def in_full(act: Act) -> Act:
            name = menu.sibling(own := values.get(menu.head, ""), act.value or "")
            # "Make it two rice"
            is_recount = any(each.slot == menu.spec.quantity for each in acts if each.slot)
            name = own if is_recount and own in menu.called(act.value or "") else name
            return replace(act, act="inform", value=name) if name else act

        return tuple(in_full(act) if act.act == "unclear" else act for act in acts)

    def _numbered(self, acts: Acts, item: int) -> Iterator[Act]:
        """A short name leaves the item without a head, until the caller has said which."""
        for act in acts:
            if act.act == "unclear":
                # "Which curry?" "Lamb."
                both = f"{act.value} {self.short_names.get(item, '')}"
                narrows = 0 < len(self._menu.called(both)) < len(self._menu.called(act.value or ""))
                self.short_names[item] = both if narrows else act.value or ""
                self.items[item] = {
                    **self.items[item],
                    self._menu.head: self._blank[self._menu.head],
                }
            elif (act.act, act.slot) == ("inform", self._menu.head):
                self.short_names.pop(item, None)
            yield replace(act, act="refer" if act.act == "unclear" else act.act, item=item)

    def believe(self, item: int, readings: Readings) -> None:
        asked = (replace(act, item=None) for act in self._proposed if act.item == item)
        general = (act for act in self._proposed if act.slot is None)
        self.items[item] = self._update(self.items[item], (*asked, *general), readings)

    def _believe_new(self, item: int, readings: Readings) -> None:
        """If the item was said at all, so were its options: the doubt of that is the head's."""
        self.believe(item, readings)
        head, total = self.items[item][self._menu.head], sum(r.probability for r in readings)
        if head.heard and total:
            self.items[item] = self._blank
            self.believe(
                item, tuple(replace(r, probability=r.probability / total) for r in readings)
            )
            self.items[item] = {**self.items[item], self._menu.head: head}

    def _added(self, frame: Frame) -> int:
        self._highest += 1
        self.items[self._highest] = frame
        return self._highest

    def _part(self, item: int, acts: Acts) -> int:
        """ "One of them" is split off as an item of its own."""
        slot, frame = self._menu.spec.quantity or "", self.items[item]
        share = next((a.value or "" for a in acts if (a.act, a.slot) == ("refer", slot)), "")
        count = self._menu.values(frame).get(slot, "")
        if not (share.isdecimal() and count.isdecimal() and 0 < int(share) < int(count)):
            return item
        self.items[item] = {**frame, slot: SlotBelief.certain(str(int(count) - int(share)))}
        return self._added({**frame, slot: SlotBelief.certain(share)})

    def _edits(self, acts: Acts, values: Facts) -> Acts:
        """A value that points at the item and is not yet its own is asked for: "the large"."""
        menu = self._menu

        def only_points(act: Act) -> bool:
            held = menu.has(values, act.slot or "", str(act.value))
            return act.act == "refer" and (held or act.slot in (menu.head, menu.spec.quantity))

        edits = _as_told(tuple(act for act in acts if not only_points(act)))
        # A yes is no support for the size that it replaces, nor a no against all but the toppings.
        corrects = any(a.slot and not menu.is_list(a.slot) for a in edits)
        # Nor is the no of "no, two chapatis" against the chapatis.
        recounts = {a.slot for a in edits if a.slot} == {menu.head, menu.spec.quantity}
        corrects &= not (recounts and Act("inform", menu.head, values.get(menu.head)) in edits)
        idle = ("affirm",) if corrects else ("affirm", "negate")
        return tuple(act for act in edits if act.act not in idle)

    def _forget_what_no_longer_applies(self, item: int, acts: Acts) -> None:
        """A latte that becomes a muffin has no size, and that needs no apology."""
        heard = self._menu.heard(self.items[item])
        kept = {act.slot for act in acts}
        gone = (s for s in heard if s not in kept and not self._menu.applies(s, heard))
        self.items[item] = {**self.items[item], **{slot: self._blank[slot] for slot in gone}}


def _groups(acts: Acts, menu: Menu) -> list[Acts]:
    """Beside a question, values without a number are what it asks about, and order nothing."""
    groups: dict[int | None, Acts] = {}
    for act in acts:
        changes = act.act in _CHANGES and act.slot in menu.slots
        if (
            changes
            or act.act in ("refer", "remove")
            or (act.act, act.slot) == ("unclear", menu.head)
        ):
            groups[act.item] = (*groups.get(act.item, ()), replace(act, item=None))
    if has(acts, "request", "confirm"):
        groups.pop(None, None)
    return list(groups.values())


def _counterpart(acts: Acts, best: list[Acts], place: int, menu: Menu) -> Acts:
    """What another reading says of the best one's item at `place`. It may have missed an item."""

    def name(group: Acts) -> str | None:
        return next((act.value for act in group if act.slot == menu.head), None)

    groups, names = _groups(acts, menu), list(map(name, best))
    if len(groups) != len(best) and names[place]:
        namesakes = [group for group in groups if name(group) == names[place]]
        strangers = [group for group in groups[place:][:1] if name(group) not in names]
        found = namesakes[names[:place].count(names[place]) :] or strangers
    else:
        found = groups[place:]
    general = (act for act in acts if act.slot is None and act.act not in ("refer", "remove"))
    return (*general, *(found[0] if found else ()))


def _as_told(acts: Acts) -> Acts:
    told = {act.slot for act in acts if act.act == "inform"}
    kept = (act for act in acts if act.act != "refer" or (act.slot and act.slot not in told))
    return tuple(replace(act, act="inform") if act.act == "refer" else act for act in kept)


def with_many(domain: Domain, before: Frame, after: Frame, acts: Acts) -> Frame:
    """A slot that holds many values is a plain list: the read-back is its only check."""
    lists: dict[str, list[Part]] = {}
    many = [n for n, slot in domain.slots.items() if slot.spec.many and n not in domain.visits]
    for act in acts:
        if act.slot and act.slot in many:
            parts = lists.setdefault(act.slot, parts_of(before[act.slot].best[0]))
            if act.act == "change":
                parts.clear()
            elif act.value and act.value != DONTCARE and act.act in ("inform", "deny", "remove"):
                _put(
                    parts,
                    Part(act.value, act.act == "inform"),
                    partial(option_in, domain, act.slot),
                )
    kept = {name: before[name] for name in many}
    kept |= {slot: as_list(parts) for slot, parts in lists.items()}
    return {**after, **kept} if kept else after


def _put(parts: list[Part], said: Part, option_of: Callable[[str], str]) -> None:
    """Its opposite is only undone. One amount of an option takes the place of another."""
    # By their texts, since a listed value may itself begin with "no".
    texts, opposite = list(map(str, parts)), str(Part(said.value, not said.wanted))
    option = option_of(said.value)
    rivals = [at for at, part in enumerate(parts) if option_of(part.value) == option]
    if opposite in texts:
        del parts[texts.index(opposite)]
    elif str(said) in texts or (option != said.value and not said.wanted):
        # "No extra cheese" leaves the usual cheese.
        return
    elif rivals:
        parts[rivals[0]] = said
    else:
        parts.append(said)
