"""An order that may be delivered: for a fee, from a minimum, and within an area."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from decimal import Decimal

from offhook.acts import Act, Acts, Facts, Move, Purpose, Readings, has
from offhook.dialogue.belief.frame import SlotBelief
from offhook.dialogue.moves import Moves, remark
from offhook.dialogue.policy.thresholds import VOLUNTEERED
from offhook.dialogue.replies import say
from offhook.dialogue.state import Decision, DialogueState
from offhook.dialogue.tasks.ordering import Ordering
from offhook.dialogue.tasks.search.finder import amount
from offhook.dialogue.tasks.task import Form, Task, Update, keeping
from offhook.dialogue.tasks.vetting import Vetting
from offhook.domain.menus.area import narrowest
from offhook.domain.model import DELIVERY_FEE, FEE_TO_COME, Domain
from offhook.domain.spec import TaskSpec


class Delivering(Ordering):
    def __init__(self, domain: Domain, name: str, siblings: Mapping[str, Task]) -> None:
        super().__init__(domain, name, siblings)
        assert self.spec.delivery
        self.terms = terms = self.spec.delivery
        kinds = {domain.types[slot].name: slot for slot in self.spec.slots}
        self.postcode = kinds.get("postcode", "")
        self._whereabouts = [kinds[kind] for kind in ("postcode", "address") if kind in kinds]
        values = domain.spec.listed(domain.slots[terms.slot].spec)
        self._collection = next((v for v in values if not terms.is_chosen({terms.slot: v})), None)

    @staticmethod
    def describes(spec: TaskSpec) -> bool:
        return spec.delivery is not None

    def is_outside(self, values: Facts) -> bool:
        asks = self.terms.area and self.terms.is_chosen(values) and self.postcode in values
        return bool(asks) and narrowest(self.terms.area, values[self.postcode]) is None

    def _short(self, state: DialogueState) -> Decimal:
        """How much the items lack of the minimum."""
        cost = super().bill(state).get("total")
        if cost is None or not self.terms.is_chosen(self.values(state.frame)):
            return Decimal()
        return max(self.terms.minimum - Decimal(cost), Decimal())

    def takes(self, values: Facts, items: Sequence[Facts], now: datetime) -> bool:
        cost = Decimal(self.cost(dict(enumerate(items))).get("total", self.terms.minimum))
        is_short = self.terms.is_chosen(values) and cost < self.terms.minimum
        return not (is_short or self.is_outside(values)) and super().takes(values, items, now)

    def believe(
        self, state: DialogueState, proposed: Acts, readings: Readings, acts: Acts, update: Update
    ) -> tuple[DialogueState, Acts]:
        offered, slot = state.asks(Purpose.COLLECT_INSTEAD), self.terms.slot
        was_short = (more := state.asks(Purpose.MORE_ITEMS)) and more.topic == slot
        if offered:
            # The yes or no is about the offer, and says nothing of what was heard before.
            proposed = tuple(act for act in proposed if act.slot != slot)
            readings = keeping(readings, lambda act: act.act not in ("affirm", "negate"))
        state, acts = super().believe(state, proposed, readings, acts, update)
        told = {act.slot for act in acts if act.act == "inform"}
        if (
            slot not in told
            and Act("deny", slot, self.terms.when[slot]) in acts
            and self._collection
        ):
            # "Not delivery" leaves only the other way.
            state = state.with_slot(slot, SlotBelief.certain(self._collection))
            acts = tuple(act for act in acts if act.slot != slot)
            acts, told = (*acts, Act("inform", slot, self._collection)), told | {slot}
        if was_short and slot not in told and not has(acts, "that_is_all"):
            adds = has(acts, "affirm") or any(act.item for act in acts)
            state = replace(state, ordered_all=not adds)
        if not offered or told & {*self._whereabouts} or any(act.item for act in acts):
            return state, acts
        declines = has(acts, "negate") or slot in told
        if has(acts, "affirm", "ack") and self._collection and not declines:
            state = state.with_slot(slot, SlotBelief.certain(self._collection))
        elif declines and self.is_outside(self.values(state.frame)):
            # Whoever still wants it delivered may have been misheard.
            state = state.with_slot(self.postcode, SlotBelief.empty())
        return state, acts

    def vet(self, vetting: Vetting, acts: Acts) -> None:
        heard, slot = self.heard(vetting.state.frame), self.terms.slot
        unsaid = (vetting.state.frame[name].unsaid for name in heard.keys() & self._whereabouts)
        if slot not in heard and min(unsaid, default=1.0) < VOLUNTEERED:
            # Whoever says where they live wants it brought there.
            vetting.state = vetting.state.with_slot(slot, SlotBelief.certain(self.terms.when[slot]))
        super().vet(vetting, acts)
        while self.is_outside(values := vetting.values) and not vetting.is_likely(self.postcode):
            # Nobody is turned away for a postcode that was probably misheard.
            vetting.forget(self.postcode, values[self.postcode])
        if self.is_outside(vetting.values) and not self._collection:
            vetting.reject("outside_area", self.postcode)

    def form(self, state: DialogueState, now: datetime) -> Form:
        form = super().form(state, now)
        is_held_up = self._short(state) or self.is_outside(self.values(state.frame))
        return Form("more", (), {}) if form.item is None and is_held_up else form

    def reply_by_rule(self, state: DialogueState, acts: Acts, remarks: Moves) -> Decision | None:
        if not self.is_outside(values := self.values(state.frame)):
            return super().reply_by_rule(state, acts, remarks)
        where = {self.postcode: values[self.postcode]}
        told = Move("outside_area", (Act("invalid", self.postcode),), where, self.postcode)
        return say(state, (*remarks, told), (self._collect_instead(),))

    def ask_for_more(self, state: DialogueState, remarks: Moves, fresh: Sequence[int]) -> Moves:
        if not (state.ordered_all and (short := self._short(state))):
            return super().ask_for_more(state, remarks, fresh)
        told = remark("under_minimum", short=amount(short))
        before = state.asks(Purpose.MORE_ITEMS)
        if before and before.topic == self.terms.slot and self._collection and not remarks:
            return told, self._collect_instead()
        asking = Move("more_items", (Act("reqmore"),), {}, self.terms.slot, attempt=1)
        asking = replace(asking, wording="add_or_collect") if self._collection else asking
        return told, replace(asking, purpose=Purpose.MORE_ITEMS)

    def _collect_instead(self) -> Move:
        acts = (Act("confirm", self.terms.slot, self._collection),)
        return Move("collect_instead", acts, purpose=Purpose.COLLECT_INSTEAD)

    def bill(self, state: DialogueState) -> dict[str, str]:
        facts, values, terms = super().bill(state), self.values(state.frame), self.terms
        if "total" not in facts or (terms.slot in values and not terms.is_chosen(values)):
            return facts
        cost = Decimal(facts["total"])
        fees = (
            self._fees(values) if terms.free_from is None or cost < terms.free_from else {Decimal()}
        )
        if terms.is_chosen(values) and len(fees) == 1:
            (fee,) = fees
            return facts | {"total": amount(cost + fee), DELIVERY_FEE: amount(fee)}
        return facts | ({FEE_TO_COME: "yes"} if any(fees) else {})

    def _fees(self, values: Facts) -> set[Decimal]:
        """Those that it may come to, by what is known of the postcode."""
        area = self.terms.area
        entry = narrowest(area, values.get(self.postcode, ""))
        return {self.terms.fee_in(entry)} if entry else self.terms.fees
