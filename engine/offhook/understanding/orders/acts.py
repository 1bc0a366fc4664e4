"""Turns the groups that the decoder found into acts about numbered items."""

from dataclasses import dataclass, replace

from offhook.acts import Act, ActName, Acts
from offhook.domain.many import AMOUNTS, with_amount
from offhook.domain.menus.short_names import MOST_ASKED_ABOUT
from offhook.understanding.orders.cues.relations import adds, amends, is_a_share_of_them
from offhook.understanding.orders.cues.stances import is_disputed
from offhook.understanding.orders.decoder import Group, Grouped, is_second_choice
from offhook.understanding.orders.draft import Draft
from offhook.understanding.orders.evidence import Use, follows_up
from offhook.understanding.orders.hearing import Hearing
from offhook.understanding.orders.off_menu import OffMenu
from offhook.understanding.orders.relating import Drafts
from offhook.understanding.orders.restating import with_the_rest_removed
from offhook.understanding.orders.units import CHOICES, PLACES, QUALITIES

_WISHED = ("wanted", *AMOUNTS)


@dataclass(frozen=True, slots=True)
class Order:
    numbered: Acts
    # Notes, and things that the menu lacks.
    aside: Acts
    # The values that a question is about.
    asked: Acts


class OrderBuilder:
    def __init__(self, hearing: Hearing, groups: Grouped) -> None:
        self._hearing, self._row, self._groups = hearing, hearing.row, groups
        self._drafts = Drafts(hearing, groups)
        self._items = self._drafts.items
        self._off_menu = OffMenu(hearing, self._items)

    def order(self) -> Order:
        asked: list[Act] = []
        for group in self._groups:
            if any(use.stance == "ask" for use in group):
                about = (use for use in group if use.kind != "count")
                asked += (act for use in about for act in use.informs[:MOST_ASKED_ABOUT])
            else:
                self._take(group)
        hearing = self._hearing
        if asked and hearing.discussed and all(act.slot != hearing.head for act in asked):
            asked += [hearing.discussed] if follows_up(hearing) else []
        items = [item for item in self._items if not item.is_shared_out]
        items = with_the_rest_removed(hearing, self._groups, items)
        said = filter(None, (tuple(item.acts(hearing)) for item in items))
        numbered = (replace(act, item=n) for n, acts in enumerate(said, 1) for act in acts)
        return Order(tuple(dict.fromkeys(numbered)), tuple(self._off_menu.acts), tuple(asked))

    def _take(self, group: Group) -> None:
        heads = [use for use in group if use.kind in ("head", "pointer")]
        if any(self._row.cues[use.at] == "doubled" for use in heads):
            self._items.append(Draft(pointers=[Act("refer", value="doubled")]))
            return
        if self._off_menu.takes_lacking(heads):
            return
        item = self._named([use for use in heads if use.kind == "head" and use.stance == "wanted"])
        old = next((use for use in heads if use.stance == "off"), None)
        old = old or next((use for use in heads if use.stance != "wanted"), None)
        slip = heads and heads[0].stance == "was" and self._row.is_indefinite(heads[0].at)
        if old and (item.names or slip) and (old.kind == "pointer" and old.at > heads[0].at):
            # "A muffin, no, take it off"; "two lattes, both iced"
            if old.stance == "off":
                return
            old = None if item.names else old
        if old and item.names and self._counts_the_answer(old):
            item.count, old = 2 if self._row.cues[old.at] == "both" else None, None
        if self._off_menu.takes_unknown(group, item, has_head=bool(heads)):
            return
        if self._off_menu.is_about_some(group):
            for use in (use for use in group if use.kind == "option"):
                self._off_menu.note(use, item, group)
            return
        if old and not self._point(item, group, old):
            return
        if old and (cue := is_disputed(self._hearing, old.at)):
            item.is_uncounted = cue == "too_many"
            if cue == "wrong" and old.informs[1:]:
                item.names, item.short_name = old.informs, self._hearing.words(old.at)
        for use in group:
            describes = old and self._describes(use, old)
            counts = not describes and self._row.kind(use.at + 1) != "of_them"
            if use.kind == "share" or (use.kind == "count" and counts):
                item.count = _number(use)
            elif use.kind == "count" and (
                old or not item.names or is_a_share_of_them(self._row, use.at)
            ):
                item.pointers.append(replace(use.informs[0], act="refer"))
            elif use.kind == "count":
                item.count = _number(use)
            elif use.kind in CHOICES:
                owner = self._drafts.offering(item, use)
                self._option(owner, use, group, old if describes else None)
        if len(item.names) == 1:
            self._off_menu.alternative(item)
            self._as_a_deal(item)
        if item.names and item.count is None and self._is_one_of_several(item):
            item.count = 1
        self._share_out(item, group)
        self._drafts.place(item, group)

    def _counts_the_answer(self, pointer: Use) -> bool:
        """ "Which two would you like?" "Both pilau" changes no item that the order has."""
        hearing, row = self._hearing, self._row
        is_answer = hearing.head in hearing.context.asked and not row.has("change", "make")
        return is_answer and row.kind(pointer.at) == "all"

    def _is_one_of_several(self, item: Draft) -> bool:
        """ "Two curries." "Which?" "A korma" is only one of them."""
        hearing = self._hearing
        asks = ("request", "select")
        which = any(
            a.act in asks and a.slot == hearing.head and a.item for a in hearing.context.acts
        )
        return which and self._row.follows(item.at or 0, *QUALITIES) == "a"

    def _as_a_deal(self, item: Draft) -> None:
        """ "As a meal deal" points at what was ordered, as "make that a meal deal" does."""
        row, is_deal = self._row, item.names[0].value in self._hearing.columns.deals
        lead = row.before(item.at or 0, "a", "the")
        if is_deal and not item.pointers and lead >= 0 and row.cues[lead] == "as":
            item.pointers.append(Act("refer"))

    def _share_out(self, item: Draft, group: Group) -> None:
        """In "a latte and a mocha, both iced", the ice is the latte's too."""
        both = next((use.at for use in group if self._row.kind(use.at) == "all"), None)
        if both is None or not item.names or (item.count or 1) > 1:
            return
        for earlier in (each for each in self._items if each.names):
            for use in group:
                if use.at > both and use.kind in CHOICES:
                    self._option(earlier, use, group, None)

    def _named(self, heads: list[Use]) -> Draft:
        item = Draft()
        for previous, use in zip((None, *heads), heads, strict=False):
            both = tuple(act for act in use.informs if act in item.names)
            if both or not (previous and previous.at == use.at - 1):
                item.names, item.short_name = both or use.informs, self._hearing.words(use.at)
                item.at = use.at
        return item

    def _describes(self, use: Use, old: Use) -> bool:
        """It only says which item is meant: "the small latte"."""
        row, start = self._row, self._row.before(old.at, *QUALITIES, "count", "of_them")
        definite = row.kind(start) in ("the", "change", "instead_of") or old.stance == "was"
        before = start < use.at < old.at and (
            definite or row.has("of_them", within=range(start + 1, old.at))
        )
        return before or old.stance in ("off", "no")

    def _point(self, item: Draft, group: Group, old: Use) -> bool:
        """Says which item of the order is meant. False: the group does nothing."""
        row, context = self._row, self._hearing.context
        heads = (use for use in group if use.kind == "head" and use.stance != "wanted")
        named = old if old.kind == "head" else next(heads, None)
        name: ActName = "remove" if old.stance in ("off", "no") else "refer"
        if old.stance == "no" and (self._groups[1:] or not self._hearing.may_have_order):
            # "A latte, not a mocha" takes off only a mocha that the order has.
            known = {*context.proposed, *context.held.items()}
            just = any(set(old.informs) & set(each.names) for each in self._items)
            if just or known.isdisjoint((act.slot, act.value) for act in old.informs):
                return False
        # A slip of the tongue, unless it is "a mocha instead of a latte".
        slip = old.stance == "was" and row.follows(old.at, *QUALITIES) == "a"
        if slip and row.follows(old.at, *QUALITIES, "a") != "instead_of":
            return bool(item.names)
        if named:
            words, value = self._hearing.words(named.at), named.informs[0].value or ""
            shorter = row.units[named.at].shared and len(words.split()) < len(value.split())
            # "And the coffee for my wife" is one more, and not the cortado that the order has.
            shorter = shorter and not (name == "refer" and adds(row) and len(group) == 1)
            value = words if shorter or named.informs[1:] else value
            item.pointers.append(Act(name, self._hearing.head, value))
            if name == "remove" and self._is_every_one(named.at):
                item.pointers.append(Act("refer", value="all"))
            elif rank := row.units[named.at].rank:
                item.pointers.append(Act("refer", value=rank))
                quantity = self._hearing.quantity
                item.pointers += [Act("refer", quantity, "1")] if quantity else []
            elif name == "refer" and not (self._items or item.names):
                # "I meant the lamb korma" may put it in the place of another.
                corrects = row.follows(named.at, "the", *QUALITIES) == "correction"
                item.pointers += [Act("refer")] if corrects else []
        elif name == "remove":
            item.pointers.append(Act("remove"))
        places = (row.kind(use.at) for use in group if row.kind(use.at) in PLACES)
        item.pointers += (Act("refer", value=PLACES[kind]) for kind in places)
        return True

    def _is_every_one(self, at: int) -> bool:
        """ "The naans", of which the order may have several kinds."""
        row, words = self._row, self._hearing.words(at)
        language = self._hearing.passage.language
        last = words.split()[-1]
        names = {word for act in row.units[at].informs for word in language.words(act.value or "")}
        is_plural = last not in names and last in map(language.plural, language.inflections(last))
        return is_plural and (row.kind(at - 1) == "the" or row.units[at].is_category)

    def _is_only_a_request(self, item: Draft, choice: Act) -> bool:
        """Other dishes have this choice, and the item does not."""
        offered = {dish for dish, slot in self._hearing.columns.choices if slot == choice.slot}
        return bool(offered and item.names) and offered.isdisjoint(a.value for a in item.names)

    def _option(self, item: Draft, use: Use, group: Group, old: Use | None) -> None:
        act, row = use.informs[0], self._row
        matter = (act.slot, act.value) if use.kind == "trimming" else act.slot
        if old or use.stance == "ref":
            item.pointers.append(replace(act, act="refer"))
        elif row.cues[use.at] == "undecided":
            item.options[matter] = Act("change", act.slot)
        elif any(is_second_choice(self._hearing, each, use) for each in group):
            self._off_menu.second_choice(act.value or "", item)
        elif use.stance in _WISHED:
            amount = use.stance if use.stance in AMOUNTS else ""
            item.options[matter] = replace(act, value=with_amount(amount, act.value or ""))
            if use.kind == "option" and row.kind(use.at - 1) in AMOUNTS:
                self._off_menu.note(use, item, group)
                if self._is_only_a_request(item, act):
                    del item.options[matter]
        elif use.stance == "no" or not amends(row, range(use.at, group[-1].at)):
            # "No extra cheese" leaves the usual cheese.
            cue = row.kind(use.at - 1) if use.kind == "trimming" else ""
            value = with_amount(cue if cue in AMOUNTS else "", act.value or "")
            item.options[act.slot, value] = Act("deny", act.slot, value)


def _number(use: Use) -> int | None:
    value = use.informs[0].value or ""
    return int(value) if value.isdecimal() else None
