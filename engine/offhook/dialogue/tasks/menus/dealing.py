"""An order from a menu that has deals. A deal's parts are items like any other."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from decimal import Decimal

from offhook.acts import Act, Acts, Facts, Move, Purpose, Readings, has
from offhook.dialogue.belief.frame import SlotBelief
from offhook.dialogue.moves import Moves, remark
from offhook.dialogue.state import DialogueState
from offhook.dialogue.tasks.menus.deals import Deals, Place
from offhook.dialogue.tasks.menus.listing import listing
from offhook.dialogue.tasks.ordering import MOST_NAMESAKES, Ordering
from offhook.dialogue.tasks.search.finder import amount
from offhook.dialogue.tasks.task import Form, Update, keeping
from offhook.dialogue.tasks.vetting import Vetting
from offhook.domain.model import SAVING, SAVING_AS
from offhook.domain.spec import TaskSpec


class Dealing(Ordering):
    @staticmethod
    def describes(spec: TaskSpec) -> bool:
        return spec.items is not None and spec.items.deal is not None

    def deals(self, state: DialogueState) -> Deals:
        return Deals(self.menu, self.items(state), state.forgone)

    def believe(
        self, state: DialogueState, proposed: Acts, readings: Readings, acts: Acts, update: Update
    ) -> tuple[DialogueState, Acts]:
        acts = self._with_deal_meant(state, acts)
        readings = tuple(replace(r, acts=self._with_deal_meant(state, r.acts)) for r in readings)
        before, pointers = self.deals(state), self._pointers_to_parts(state, acts)
        if pointers:
            readings = keeping(readings, lambda act: act not in pointers)
        said, (after, acts) = acts, super().believe(state, proposed, readings, acts, update)
        after = self._without_orphans(after, before, {act.item for act in acts})
        asked = before.open[0] if before.open and self._asks_part(state) else None
        if asked and self.items(after) == self.items(state) and self._declines(said, asked):
            after = replace(after, forgone=after.forgone | {(asked.deal, asked.part.labels)})
            kept = (act for act in acts if act.act != "not_ordered")
            return after, (*kept, Act("forgone", value=asked.part.labels[0]))
        if pointers:
            after = self._with_deal_before(after, list(after.items))
        elif asked:
            # "Which curry?" "The korma that I ordered."
            meant = [act.item for act in acts if act.act == "refer" and act.item in state.items]
            fitting = [n for n in meant if n and self._fits(after, n, asked)]
            items = {n: frame for n, frame in after.items.items() if n not in fitting}
            after = replace(after, items=items | {n: after.items[n] for n in fitting})
        return after, acts

    def _declines(self, acts: Acts, place: Place) -> bool:
        """ "No thanks", or "no rice"."""
        refused = (a.value or "" for a in acts if a.act in ("remove", "deny") and a.slot)
        if any(place.part.dishes.keys() <= {*self.menu.called(name)} for name in refused):
            return True
        return has(acts, "negate", "that_is_all") and all(a.slot is None for a in acts)

    def _asks_part(self, state: DialogueState) -> bool:
        """The question is about no item that the order has."""
        asking = state.asks(Purpose.SELECT, Purpose.DEAL_PART)
        return bool(asking and asking.topic == self.menu.head and asking.items)

    def vet(self, vetting: Vetting, acts: Acts) -> None:
        super().vet(vetting, acts)
        vetting.objections += (
            remark("forgone", kind=a.value or "") for a in acts if a.act == "forgone"
        )

    def _with_deal_meant(self, state: DialogueState, acts: Acts) -> Acts:
        """ "Make it a meal" is the smallest of the deals that the latest dish is a part of."""
        head = self.menu.head
        told = [act.value for act in acts if (act.act, act.slot) == ("inform", head)]
        ordered = [*(values.get(head) for values in self.items(state).values()), *told]

        def in_full(act: Act) -> Act:
            names = self.menu.called(act.value or "")
            points = any(each.act == "refer" and each.item == act.item for each in acts)
            for dish in reversed(ordered) if points else ():
                if deal := self.menu.columns.deal_with([dish or ""], names):
                    return replace(act, act="inform", value=deal)
            return act

        return tuple(in_full(act) if act.act == "unclear" else act for act in acts)

    def _pointers_to_parts(self, state: DialogueState, acts: Acts) -> Acts:
        """ "Make that a meal" puts the deal in no item's place, where it can take some in."""
        head, deals = self.menu.head, self.menu.columns.deals
        ordered_before = {values.get(head) for values in self.items(state).values()}
        ordered = ordered_before | {
            act.value for act in acts if (act.act, act.slot) == ("inform", head)
        }
        for act in acts:
            parts = deals.get(act.value or "", ()) if act.act == "inform" else ()
            own = tuple(a for a in acts if a.act == "refer" and a.item == act.item)
            takes_in = any(not ordered.isdisjoint(part.dishes) for part in parts)
            swaps = len(ordered & deals.keys()) > 1 and not any(a.slot for a in own)
            # "Make that two meals"
            swaps |= act.value in ordered_before and any(
                a.slot == self.menu.spec.quantity for a in acts if a.slot
            )
            if own and takes_in and not swaps and not any(a.value in deals for a in own):
                return own
        return ()

    def _with_deal_before(self, state: DialogueState, order: Sequence[int]) -> DialogueState:
        """The latest deal goes before the latest items that fill it."""
        places = self.deals(state).places
        if not places:
            return state
        deal = places[-1].deal
        others = [item for item in order if item != deal]
        ways = (
            replace(state, items={n: state.items[n] for n in (*others[:at], deal, *others[at:])})
            for at in range(len(others), -1, -1)
        )
        return min(ways, key=lambda way: sum(place.missing for place in self.deals(way).open))

    def _without_orphans(
        self, state: DialogueState, before: Deals, named: Container[int | None]
    ) -> DialogueState:
        """A deal that is taken off takes its parts along, but for those that are `named`."""
        quantity, items = self.menu.spec.quantity, self.items(state)
        for deal in {place.deal for place in before.places} - state.items.keys():
            for item, count in before.parts_of(deal).items():
                if item in named:
                    continue
                left = self.menu.count(items.get(item, {})) - count
                if item in items and left > 0 and quantity:
                    state = state.with_slot(quantity, SlotBelief.certain(str(left)), item)
                else:
                    kept = {n: frame for n, frame in state.items.items() if n != item}
                    state = replace(state, items=kept)
        return state

    def _fits(self, state: DialogueState, item: int, place: Place) -> bool:
        return self.items(state).get(item, {}).get(self.menu.head) in place.part.dishes

    def namesakes(self, state: DialogueState, item: int) -> Sequence[str]:
        """Asked for a bread, "garlic" is the naan."""
        names, waiting = super().namesakes(state, item), self.deals(state).open
        asked = waiting[:1] if state.asks(Purpose.SELECT, Purpose.DEAL_PART) else []
        return [name for place in asked for name in names if name in place.part.dishes] or names

    def form(self, state: DialogueState, now: datetime) -> Form:
        form = super().form(state, now)
        return Form("more", (), {}) if form.item is None and self.deals(state).open else form

    def is_undecided(self, state: DialogueState, now: datetime) -> bool:
        return bool(self.deals(state).open) or super().is_undecided(state, now)

    def ask_for_more(self, state: DialogueState, remarks: Moves, fresh: Sequence[int]) -> Moves:
        deals = self.deals(state)
        if not deals.open:
            return super().ask_for_more(state, remarks, fresh)
        place, head = deals.open[0], self.menu.head
        deal = self.items(state)[place.deal]
        was_asked = self._asks_part(state)
        covered = {item for each in deals.places for item in (each.deal, *each.filled)}
        further = [
            self.items(state)[n] for n in fresh if n not in covered and place.deal not in fresh
        ]
        told = [
            remark("not_in_deal", deal=deal[head], item_name=each[head]) for each in further[:1]
        ]
        facts = {"how_many": str(place.missing)} if place.missing > 1 else {}
        dishes, kind = self.menu.on_offer(place.part.dishes), place.part.labels[0]
        asking = Move("next_part" if place.filled else "deal_part", (), facts, head, items=(deal,))
        if len(dishes) <= MOST_NAMESAKES:
            acts = tuple(Act("select", head, dish) for dish in dishes)
            options = tuple({head: dish} for dish in dishes)
            return *told, replace(asking, acts=acts, options=options, purpose=Purpose.SELECT)
        is_lost = (
            was_asked
            and not fresh
            and not any(has(move.acts, "answer", "answer_later", "forgone") for move in remarks)
        )
        told += [listing(self.menu, kind, ())] if is_lost else []
        facts |= {"kind": " or ".join(filter(self.menu.is_category, place.part.labels)) or kind}
        acts = (Act("request", head, kind),)
        return *told, replace(asking, acts=acts, facts=facts, purpose=Purpose.DEAL_PART)

    def priced(self, items: Mapping[int, Facts]) -> tuple[Facts, ...]:
        return tuple(Deals(self.menu, items).priced())

    def bill(self, state: DialogueState) -> dict[str, str]:
        """A part that has yet to be chosen may have a supplement."""
        return {} if self.deals(state).open else super().bill(state)

    def cost(self, items: Mapping[int, Facts]) -> dict[str, str]:
        facts = super().cost(items)
        if facts and (savings := list(Deals(self.menu, items).savings())):
            saving = sum((each for _, each in savings), Decimal())
            names = self.domain.language.both(dict.fromkeys(name for name, _ in savings))
            total = amount(Decimal(facts["total"]) - saving)
            facts |= {"total": total, SAVING: amount(saving), SAVING_AS: names}
        return facts
