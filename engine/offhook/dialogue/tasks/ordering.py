"""A task that takes a list of items, before its own slots."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from decimal import Decimal

from offhook.acts import (
    DONTCARE,
    Act,
    Acts,
    Facts,
    Move,
    Purpose,
    Readings,
    has,
)
from offhook.dialogue.belief.frame import SlotBelief
from offhook.dialogue.moves import Moves, notice, remark
from offhook.dialogue.replies import say
from offhook.dialogue.state import Decision, DialogueState
from offhook.dialogue.tasks.items import with_items
from offhook.dialogue.tasks.menu import Menu, as_list, option_in
from offhook.dialogue.tasks.search.finder import amount
from offhook.dialogue.tasks.task import Form, Task, Update, keeping
from offhook.dialogue.tasks.vetting import Vetting
from offhook.domain.many import parts_of
from offhook.domain.model import Domain
from offhook.domain.spec import TaskSpec
from offhook.domain.tables.prices import PLAIN_SIZES

# More are not read out.
_MOST_NAMESAKES = 5


class Ordering(Task):
    is_repeatable = True

    def __init__(self, domain: Domain, name: str, siblings: Mapping[str, Task]) -> None:
        super().__init__(domain, name, siblings)
        assert self.spec.items
        self.menu = Menu(domain, self.spec.items)

    @staticmethod
    def describes(spec: TaskSpec) -> bool:
        return spec.items is not None

    def items(self, state: DialogueState) -> dict[int, Facts]:
        return {number: self.menu.values(frame) for number, frame in state.items.items()}

    def unchecked_items(self, state: DialogueState) -> dict[int, Facts]:
        return {
            item: values
            for item, values in self.items(state).items()
            if self.menu.is_complete(values)
            and (item, frozenset(values.items())) not in state.checked
        }

    def can_be_any(self, slot: str) -> bool:
        optional = slot in self.menu.spec.optional and slot not in self.required
        return optional or super().can_be_any(slot)

    def believe(
        self, state: DialogueState, proposed: Acts, readings: Readings, acts: Acts, update: Update
    ) -> tuple[DialogueState, Acts]:
        slots = self.menu.slots
        follows = state.proven and state.proven[0] == self.name
        follows = follows and not (state.items or state.bookings)
        if acts and not has(acts, "request", "confirm", "repeat", "wait", "help"):
            asked = {act.item for act in proposed if act.act == "confirm"}
            put = ((n, frozenset(v.items())) for n, v in self.items(state).items() if n in asked)
            agreed = state.asks(Purpose.CHECK_ITEM) and not has(acts, "negate")
            whole = agreed or has(proposed, "read_back")
            state = replace(state, checked=state.checked.union(put if whole else ()))
        state, numbered = with_items(state, self.menu, proposed, readings, update)
        if follows and state.items:
            # The caller may think that they are adding to the order that they have.
            numbered += (Act("another"),)
        acts = tuple(a for a in acts if a.slot not in slots or a.act in ("request", "confirm"))
        # A no to a whole order may be about any item, so it counts against no other slot.
        about_items = bool(numbered) or has(proposed, "read_back")
        own = keeping(
            readings, lambda a: a.slot not in slots and not (about_items and a.act == "negate")
        )
        proposed = tuple(act for act in proposed if act.slot not in slots)
        return replace(state, frame=update(state.frame, proposed, own)), acts + numbered

    def vet(self, vetting: Vetting, acts: Acts) -> None:
        super().vet(vetting, acts)
        if has(acts, "another"):
            vetting.objections.append(notice("another"))
        for item in vetting.state.items:
            self._vet_item(vetting, item)

    def form(self, state: DialogueState, now: datetime) -> Form:
        for item, values in self.items(state).items():
            if not self.menu.is_complete(values):
                form = Form.of(state.items[item], self.menu.needed(values), values)
                return replace(form, stage="item", item=item)
        if state.items and state.ordered_all:
            return super().form(state, now)
        return Form("more", (), {})

    def in_question(self, state: DialogueState, named: Acts, now: datetime) -> list[Facts]:
        if rows := super().in_question(state, named, now):
            return rows
        menu, values = self.menu, self.values(state.frame)
        unordered = (a for a in named if a.act == "inform" and a.item is None)
        subject = {
            a.slot: a.value for a in unordered if a.slot in menu.slots and a.slot and a.value
        }
        items = list(self.items(state).values())
        totals = [menu.priced(item).get("total") for item in items if menu.is_complete(item)]
        if items and len(totals) == len(items) and all(totals):
            values["total"] = amount(sum((Decimal(total or 0) for total in totals), Decimal()))
        # "How much is a large?" is about the latest item.
        asked = [{**item, **subject} for item in items[-1:]] if subject else items
        asked = [subject] if menu.head in subject else asked
        return [{**values, **row} for item in asked for row in menu.described(item)] or [values]

    def ask(self, slot: str, state: DialogueState, form: Form) -> Move:
        """A question about an item names the item, and the menu's choices for it."""
        asking, menu = super().ask(slot, state, form), self.menu
        spelling = self.spells(slot, state, form)
        if spelling or form.item is None:
            return asking
        if slot == menu.head:
            return self._which(state.short_names.get(form.item, ""), form.item) or asking
        naming = Act("implicit_confirm", menu.head, form.values[menu.head], form.item)
        choices = menu.choices(slot, form.values) if slot in menu.spec.match else []
        options = tuple({slot: choice} for choice in choices)
        return replace(asking, acts=(naming, *asking.acts), options=options, items=(form.values,))

    def _which(self, short_name: str, item: int) -> Move | None:
        head, names = self.menu.head, self.menu.called(short_name)
        sold_out = self.domain.slots[head].spec.sold_out
        left = [n for n in names if n not in sold_out and not self.menu.is_sold_out({head: n})]
        offered = left if left[1:] else names
        if not 1 < len(offered) <= _MOST_NAMESAKES:
            return None
        acts = tuple(Act("select", head, name, item) for name in offered)
        options = tuple({head: name} for name in offered)
        return Move("which_item", acts, topic=head, options=options, purpose=Purpose.SELECT)

    def offer(
        self, state: DialogueState, form: Form, remarks: Moves, now: datetime
    ) -> Decision | None:
        if form.stage != "more":
            return super().offer(state, form, remarks, now)
        if not state.items:
            first = Move(
                "first_item", (Act("request", self.menu.head),), purpose=Purpose.FIRST_ITEM
            )
            return say(state, remarks, (first,))
        items = self.items(state).items()
        fresh = {n: values for n, values in items if state.is_new(n, values)}
        acts = tuple(a for n, v in fresh.items() for a in self.repeating("implicit_confirm", v, n))
        repeated = Move("items", acts, topic=self.name, items=tuple(fresh.values()))
        # A yes to "anything else?" is not met with the same question.
        again = int(not (fresh or state.misses))
        more = Move("more_items", (Act("reqmore"),), attempt=again, purpose=Purpose.MORE_ITEMS)
        return say(state, remarks, (repeated, more) if fresh else (more,))

    def chosen(self, state: DialogueState, form: Form) -> tuple[dict[str, str], tuple[Facts, ...]]:
        facts, _ = super().chosen(state, form)
        items = tuple(map(self.menu.priced, self.items(state).values()))
        if items and all("total" in item for item in items):
            facts["total"] = amount(sum((Decimal(item["total"]) for item in items), Decimal()))
        return facts, items

    def _vet_item(self, vetting: Vetting, item: int) -> None:
        said = len(vetting.objections)
        self._without_sold_out_parts(vetting, item)
        vetting.each_value(self.menu.slots, item)
        self._as_variety(vetting, item)
        heard = self.menu.heard(vetting.state.items[item])
        if self.menu.head in heard:
            self._fit_to_menu(vetting, heard, item)
        refused = any(move.topic == self.menu.head for move in vetting.objections[said:])
        empty = not (
            self.menu.heard(vetting.state.items[item]) or item in vetting.state.short_names
        )
        if refused or empty:
            items = {
                number: frame for number, frame in vetting.state.items.items() if number != item
            }
            vetting.state = replace(vetting.state, items=items)

    def _as_variety(self, vetting: Vetting, item: int) -> None:
        """A croissant takes no milk, so "with almond" says which croissant."""
        menu, heard = self.menu, self.menu.heard(vetting.state.items[item])
        for slot in (slot for slot in heard if not menu.applies(slot, heard)):
            if name := menu.variety(heard[menu.head], slot, heard[slot]):
                state = vetting.state.with_slot(slot, SlotBelief.empty(), item)
                vetting.state = state.with_slot(menu.head, SlotBelief.certain(name), item)

    def _without_sold_out_parts(self, vetting: Vetting, item: int) -> None:
        for slot in filter(self.menu.is_list, self.menu.slots):
            parts = parts_of(vetting.state.items[item][slot].best[0])
            options = {part: option_in(self.domain, slot, str(part)) for part in parts}
            if gone := [p for p in parts if options[p] in self.domain.slots[slot].spec.sold_out]:
                vetting.objections += (
                    remark("sold_out", slot, **{slot: options[part]}) for part in gone
                )
                left = [part for part in parts if part not in gone]
                vetting.state = vetting.state.with_slot(slot, as_list(left), item)

    def _fit_to_menu(self, vetting: Vetting, heard: Facts, item: int) -> None:
        name = heard[self.menu.head]
        if self.menu.is_sold_out({self.menu.head: name}):
            vetting.reject("sold_out", self.menu.head, item)
            return
        for slot, value in heard.items():
            listed = slot not in self.menu.spec.match[1:] or value in self.menu.listed(slot, heard)
            # What comes in one size only is a regular one.
            is_plain = value.casefold() in PLAIN_SIZES and not (
                listed or self.menu.listed(slot, heard)
            )
            if (
                value != DONTCARE
                and not is_plain
                and not (listed and self.menu.applies(slot, heard))
            ):
                vetting.reject("not_for_item", slot, item, item_name=name)
        heard = self.menu.heard(vetting.state.items[item])
        if self.menu.is_sold_out(heard):
            given = [slot for slot in self.menu.spec.match if slot in heard]
            vetting.reject("sold_out", given[-1], item)
