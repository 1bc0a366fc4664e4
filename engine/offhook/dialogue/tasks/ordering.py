"""A task that takes a list of items, before its own slots."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from decimal import Decimal

from offhook.acts import (
    DONTCARE,
    Act,
    Acts,
    Facts,
    Move,
    PromptKey,
    Purpose,
    Readings,
    has,
)
from offhook.dialogue.belief.frame import Frame, SlotBelief
from offhook.dialogue.moves import Moves, notice, remark
from offhook.dialogue.replies import say
from offhook.dialogue.state import Decision, DialogueState
from offhook.dialogue.tasks.items import with_items
from offhook.dialogue.tasks.menu import Menu, as_list, option_in
from offhook.dialogue.tasks.menus.allergens import ALLERGENS, list_warning, warnings
from offhook.dialogue.tasks.menus.listing import listing
from offhook.dialogue.tasks.search.finder import amount
from offhook.dialogue.tasks.task import Form, Task, Update, keeping
from offhook.dialogue.tasks.vetting import Vetting
from offhook.domain.item_phrases import item_phrases
from offhook.domain.many import parts_of
from offhook.domain.model import ON_THE_MENU, SO_FAR, Domain
from offhook.domain.spec import TaskSpec
from offhook.domain.tables.prices import PLAIN_SIZES
from offhook.domain.values.listed import Listed

# More are not read out.
MOST_NAMESAKES = 5


def _only_declines(acts: Acts) -> bool:
    return all(act.act in ("negate", "thankyou") for act in acts)


class Ordering(Task):
    is_repeatable = True

    def __init__(self, domain: Domain, name: str, siblings: Mapping[str, Task]) -> None:
        super().__init__(domain, name, siblings)
        assert self.spec.items
        self.menu = Menu(domain, self.spec.items)
        # One turn asks for the same items many times.
        self._latest: tuple[Mapping[int, Frame], Mapping[int, Facts]] = {}, {}

    @staticmethod
    def describes(spec: TaskSpec) -> bool:
        return spec.items is not None

    def items(self, state: DialogueState) -> dict[int, Facts]:
        frames, items = self._latest
        if frames is not state.items:
            items = {number: self.menu.values(frame) for number, frame in state.items.items()}
            self._latest = state.items, items
        return dict(items)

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
        if has(acts, "negate") and _only_declines(acts) and (none := self._none_of(state)):
            acts, readings = (none,), (replace(readings[0], acts=(none,)),)
        if acts and _only_declines(acts):
            # "Which korma?" "None of those."
            unwanted = {
                a.item for a in proposed if a.slot == self.menu.head
            } & state.short_names.keys()
            state = replace(
                state, items={n: f for n, f in state.items.items() if n not in unwanted}
            )
        state, numbered = with_items(state, self.menu, proposed, readings, update)
        clarity = {item: state.clarity.get(item, 1.0) for item in state.items}
        for item in clarity.keys() & {act.item for act in numbered}:
            clarity[item] = min(clarity[item], readings[0].probability)
        state = replace(state, clarity=clarity)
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

    def _none_of(self, state: DialogueState) -> Act | None:
        """A no to "which sauce?" chooses "no sauce", where the dish has that."""
        language = self.domain.language
        cues = item_phrases(language).kinds(language)
        for act in (a for a in state.acts if a.act == "request" and a.item in state.items):
            if act.item and act.slot and act.slot in self.menu.spec.choices:
                for choice in self.menu.choices(act.slot, self.items(state)[act.item]):
                    if cues.get(language.words(choice)[:1]) == "no":
                        return Act("inform", act.slot, choice)
        return None

    def vet(self, vetting: Vetting, acts: Acts) -> None:
        super().vet(vetting, acts)
        if has(acts, "another"):
            vetting.objections.append(notice("another"))
        for item in vetting.state.items:
            self._vet_item(vetting, item)
        vetting.objections += self._warnings(vetting.state, acts)
        if self._is_unanswered(vetting.state):
            # The question is about to be put again, as if the item had not been heard.
            vetting.objections += self._repeated(self._fresh(vetting.state))

    def _warnings(self, state: DialogueState, acts: Acts) -> Moves:
        """Of a dish that has just been ordered, or of any for what has just been noted."""
        if Act("request", ALLERGENS) in acts and not any(act.item for act in acts):
            return ()
        head, language = self.menu.head, self.domain.language
        dishes = {n: values[head] for n, values in self.items(state).items() if head in values}
        named = {act.item for act in acts if act.slot == head and act.act in ("inform", "refer")}
        noted = [act.value for act in acts if act.act == "note" and act.value]
        new = (dish for item, dish in dishes.items() if item in named)
        old = (dish for item, dish in dishes.items() if item not in named)
        return (
            *warnings(self.menu, new, state.notes, language),
            *warnings(self.menu, old, noted, language),
        )

    def _is_unanswered(self, state: DialogueState) -> bool:
        """The line asked for a slot of the task's own, or which of several dishes was meant."""
        asked = [act for act in state.acts if act.act in ("request", "select")]
        lacking = {*self.required} - self.values(state.frame).keys()
        return any(a.item in state.short_names if a.item else a.slot in lacking for a in asked)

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
        unordered = [a for a in named if a.act == "inform" and a.item is None]
        subject = {
            a.slot: a.value for a in unordered if a.slot in menu.slots and a.slot and a.value
        }
        items = list(self.items(state).values())
        values |= self.bill(state)
        # "How much is a large?" is about the latest item that can be large.
        able = [item for item in items if all(menu.applies(slot, item) for slot in subject)]
        asked = [{**item, **subject} for item in (able or items)[-1:]] if subject else items
        names = [a.value for a in unordered if a.slot == menu.head and a.value]
        # Several dishes are told of in their usual portions only.
        usual = {
            n: d for n in menu.by_dish if names[1:] and (d := self.domain.slots[n].spec.default)
        }
        asked = [{**usual, **subject, menu.head: name} for name in names] or asked
        return [{**values, **row} for item in asked for row in menu.described(item)] or [values]

    def is_undecided(self, state: DialogueState, now: datetime) -> bool:
        incomplete = not all(map(self.menu.is_complete, self.items(state).values()))
        return incomplete or super().is_undecided(state, now)

    def answer(self, name: str, named: Acts, state: DialogueState) -> Moves:
        if name == SO_FAR:
            return (self._so_far(state),)
        asked = (act.value for act in named if (act.act, act.slot) == ("request", name))
        parts = [*filter(None, asked)] if name == ON_THE_MENU else []
        dishes = (dish for part in parts for dish in self.menu.on_offer(self.menu.called(part)))
        return (
            *(listing(self.menu, part, state.said) for part in parts),
            *list_warning(self.menu, dishes, state.notes, self.domain.language),
        )

    def _so_far(self, state: DialogueState) -> Move:
        """Or what has just been placed."""
        items = tuple(filter(self.menu.is_complete, self.items(state).values()))
        if not state.items and state.proven:
            items = state.proven[1][0].items
        wording: PromptKey = "so_far" if items else "nothing_yet"
        return Move(wording, (Act("answer", SO_FAR),), topic=self.name, items=items)

    def ask(self, slot: str, state: DialogueState, form: Form) -> Move:
        """A question about an item names the item, and the menu's choices for it."""
        asking, menu = super().ask(slot, state, form), self.menu
        spelling = self.spells(slot, state, form)
        if spelling or form.item is None:
            return asking
        if slot == menu.head:
            return self._which(state, form.item) or asking
        naming = Act("implicit_confirm", menu.head, form.values[menu.head], form.item)
        choices = menu.choices(slot, form.values) if slot in menu.by_dish else []
        options = tuple({slot: choice} for choice in choices)
        return replace(asking, acts=(naming, *asking.acts), options=options, items=(form.values,))

    def namesakes(self, state: DialogueState, item: int) -> Sequence[str]:
        """The dishes that an item may be, which was ordered by a short name."""
        return self.menu.called(state.short_names.get(item, ""))

    def _which(self, state: DialogueState, item: int) -> Move | None:
        head, names = self.menu.head, self.namesakes(state, item)
        left = self.menu.on_offer(names)
        offered = left if left[1:] else names
        if len(offered) > MOST_NAMESAKES:
            name = state.short_names[item]
            acts: Acts = (Act("request", head, name, item),)
            if not state.misses:
                return Move("which_of_many", acts, {"kind": name})
            return replace(listing(self.menu, name, ()), wording="which_of_these", acts=acts)
        if not offered[1:]:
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
        fresh = self._fresh(state)
        repeated = () if any(m.wording == "items" for m in remarks) else self._repeated(fresh)
        return say(state, remarks, (*repeated, *self.ask_for_more(state, remarks, list(fresh))))

    def _fresh(self, state: DialogueState) -> dict[int, Facts]:
        """The complete items that the caller has not heard repeated as they now stand."""
        complete = ((n, v) for n, v in self.items(state).items() if self.menu.is_complete(v))
        return {n: values for n, values in complete if state.is_new(n, values)}

    def _repeated(self, items: Mapping[int, Facts]) -> Moves:
        acts = tuple(a for n, v in items.items() for a in self.repeating("implicit_confirm", v, n))
        return (Move("items", acts, topic=self.name, items=tuple(items.values())),) if items else ()

    def ask_for_more(self, state: DialogueState, remarks: Moves, fresh: Sequence[int]) -> Moves:
        """It follows the repeating of the `fresh` items."""
        # A yes to "anything else?" is not met with the same question.
        again = int(not (fresh or state.misses))
        return (Move("more_items", (Act("reqmore"),), attempt=again, purpose=Purpose.MORE_ITEMS),)

    def takes(self, values: Facts, items: Sequence[Facts], now: datetime) -> bool:
        """Whether it would store these values, which are each all right, as they are."""
        return True

    def priced(self, items: Mapping[int, Facts]) -> tuple[Facts, ...]:
        return tuple(map(self.menu.priced, items.values()))

    def cost(self, items: Mapping[int, Facts]) -> dict[str, str]:
        """Their total and any saving that it holds. There is none unless it is that of them all."""
        priced = self.priced(items)
        if not (priced and all(self.menu.is_complete(item) and "total" in item for item in priced)):
            return {}
        return {"total": amount(sum((Decimal(item["total"]) for item in priced), Decimal()))}

    def bill(self, state: DialogueState) -> dict[str, str]:
        """The whole order's total, and what it holds beside the items."""
        return self.cost(self.items(state))

    def chosen(self, state: DialogueState, form: Form) -> tuple[dict[str, str], tuple[Facts, ...]]:
        facts, _ = super().chosen(state, form)
        return facts | self.bill(state), self.priced(self.items(state))

    def _vet_item(self, vetting: Vetting, item: int) -> None:
        said = len(vetting.objections)
        if (
            item in vetting.state.short_names
            and len(only := self.namesakes(vetting.state, item)) == 1
        ):
            short = {n: name for n, name in vetting.state.short_names.items() if n != item}
            state = vetting.state.with_slot(self.menu.head, SlotBelief.certain(only[0]), item)
            vetting.state = replace(state, short_names=short)
        self._without_sold_out_parts(vetting, item)
        vetting.each_value(self.menu.slots, item)
        self._as_variety(vetting, item)
        self._place_stray_choices(vetting, item)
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

    def _place_stray_choices(self, vetting: Vetting, item: int) -> None:
        """A korma has no such choices, so "with chips" orders some, and "hot" is a note."""
        menu, heard = self.menu, self.menu.heard(vetting.state.items[item])
        given = (slot for slot in menu.spec.choices if slot in heard and menu.head in heard)
        for slot in (s for s in given if heard[s] not in (*menu.listed(s, heard), DONTCARE)):
            state, kind = (
                vetting.state.with_slot(slot, SlotBelief.empty(), item),
                self.domain.types[menu.head],
            )
            if not vetting.is_likely(slot, item):
                continue
            if isinstance(kind, Listed) and (name := kind.spelled(heard[slot])):
                further = {**state.fresh.frame, menu.head: SlotBelief.certain(name)}
                vetting.state = replace(state, items={**state.items, max(state.items) + 1: further})
                self._vet_item(vetting, max(vetting.state.items))
            elif not menu.listed(slot, heard):
                wording = item_phrases(self.domain.language).item_note
                note = wording.format(request=heard[slot], item=heard[menu.head])
                # The caller's own words may be on the order already: "extra hot for the madras".
                own = (
                    wording.format(request=heard[slot], item=n) for n in heard[menu.head].split()
                )
                texts = [text.casefold() for text in (note, *own)]
                is_noted = any(text in each.casefold() for each in state.notes for text in texts)
                vetting.state = state if is_noted else replace(state, notes=(*state.notes, note))
                vetting.objections += () if is_noted else (remark("noted"),)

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
            listed = slot not in self.menu.by_dish or value in self.menu.listed(slot, heard)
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
