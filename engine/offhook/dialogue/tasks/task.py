"""What every task does: fill its slots, and propose them.

A kind of task, such as a search or an order, is a subclass that overrides the steps in which it
differs. One task may be of several kinds, so each step leaves the rest to `super()`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Literal

from offhook.acts import (
    DONTCARE,
    Act,
    ActName,
    Acts,
    Facts,
    Move,
    Place,
    Problem,
    PromptKey,
    Purpose,
    Readings,
    Verb,
    has,
)
from offhook.dialogue.belief.frame import Frame
from offhook.dialogue.echo import echo
from offhook.dialogue.moves import Moves
from offhook.dialogue.state import Decision, DialogueState
from offhook.dialogue.tasks.filling import applies, heard_values, with_defaults
from offhook.dialogue.tasks.openings import offering, openings
from offhook.dialogue.tasks.stored import Stored
from offhook.dialogue.tasks.vetting import Vetting
from offhook.dialogue.tasks.wishes import exact, wish_in, wishful_slots
from offhook.domain.model import CURRENCY, FARE_CURRENCY, Domain, Row
from offhook.domain.spec import TaskSpec
from offhook.domain.values.listed import Listed
from offhook.languages.wish import ANY, SCALES, Wish
from offhook.languages.wishing import EARLIER, LATER, MIDDLE
from offhook.turn import Claim, Commit, Query

# Takes a frame, the line's acts about it and the caller's readings; gives the next frame.
Update = Callable[[Frame, Acts, Readings], Frame]

_SPELLINGS: dict[str, PromptKey] = {"name": "spell_name", "address": "spell_address"}


@dataclass(frozen=True, slots=True)
class Form:
    """What has to be settled next: an item, more items, a pick, a wish, or the whole."""

    # A wish is that of the last slot.
    stage: Literal["item", "more", "pick", "wish", "whole"]
    # The slots that the policy may ask about, in order, and what is known.
    slots: tuple[str, ...]
    values: Facts
    item: int | None = None
    options: tuple[Row, ...] = ()

    @classmethod
    def of(cls, frame: Frame, slots: Iterable[str], values: Facts) -> "Form":
        """A slot that its default or the menu has filled needs nothing from the caller."""
        unsettled = (s for s in slots if s not in values or values[s] == frame[s].best[0])
        return cls("whole", tuple(unsettled), values)


class Task:
    # The slot whose value is only a wish, which the nearest offer meets.
    searched_slot: str | None = None
    # The slot that the line fills, for a caller who will have anyone.
    assigned_slot: str | None = None
    # What it does to an earlier booking.
    verb: Verb | None = None
    # Values that follow a booking plainly begin a new one.
    is_repeatable = False

    def __init__(self, domain: Domain, name: str, siblings: Mapping[str, "Task"]) -> None:
        self.domain, self.name, self.siblings = domain, name, siblings
        self.spec = domain.tasks[name]
        self.stored = Stored(domain)
        self.required = self.spec.slots
        self.slots = (*self.spec.slots, *self.spec.optional)
        # An enquiry fills the frame of the task that it leads to.
        self.frame_name = self.spec.leads_to or name
        self.books = not (self.spec.is_enquiry or self.spec.manages)
        self.wishful = wishful_slots(domain)
        booking = (spec for spec in domain.tasks.values() if not (spec.is_enquiry or spec.manages))
        self.booked_slots = frozenset(slot for spec in booking for slot in spec.slots)

    @staticmethod
    def describes(spec: TaskSpec) -> bool:
        """Whether a task is of this kind."""
        return True

    def heard(self, frame: Frame) -> dict[str, str]:
        return heard_values(self.domain, frame, self.slots, self.required)

    def values(self, frame: Frame) -> dict[str, str]:
        """The best value or else the default of each slot that applies."""
        values = with_defaults(self.domain, frame, self.slots, self.heard(frame))
        return {slot: v for slot, v in values.items() if applies(self.domain, slot, values)}

    def wishes(self, values: Facts) -> dict[str, Wish]:
        """Of the slots that have yet to be given a single value."""
        found = {
            slot: ANY if value == DONTCARE and self._offers_any(slot) else wish_in(value, kind)
            for slot, value in values.items()
            if slot in self.wishful and (kind := self.domain.types[slot])
        }
        return {slot: wish for slot, wish in found.items() if wish}

    def _offers_any(self, slot: str) -> bool:
        """ "Any day" is met with offers."""
        timed = slot in self.wishful and self.domain.types[slot].name in ("date", "time")
        return timed and slot in self.required and slot != self.searched_slot

    def needed(self, values: Facts) -> tuple[str, ...]:
        return tuple(slot for slot in self.required if applies(self.domain, slot, values))

    def items(self, state: DialogueState) -> dict[int, Facts]:
        return {}

    def unchecked_items(self, state: DialogueState) -> dict[int, Facts]:
        """The complete items that the caller has not been asked about as they now stand."""
        return {}

    def is_begun(self, state: DialogueState) -> bool:
        return bool(self.heard(state.frame) or state.items or state.notes)

    def is_amending(self, state: DialogueState) -> bool:
        """The caller has asked to cancel or change a booking, and that has not been done."""
        return bool(state.bookings or (self.verb and state.task_named))

    def problem(self, slot: str, value: str, now: datetime) -> Problem | None:
        if value == DONTCARE:
            return None if self.can_be_any(slot) else "needed"
        if value in self.domain.slots[slot].spec.sold_out:
            return "sold_out"
        kind = self.domain.types[slot]
        if wish_in(value, kind):
            return None if slot in self.wishful else "vague"
        return kind.problem(value, now)

    def can_be_any(self, slot: str) -> bool:
        # A domain that names no tasks does not say which of its slots must have a value.
        unstated = not self.domain.spec.tasks and isinstance(self.domain.types[slot], Listed)
        optional = slot in self.spec.optional or slot not in self.spec.all_slots
        optional &= slot not in self.required
        default = self.domain.slots[slot].spec.default
        return optional or unstated or bool(default) or self._offers_any(slot)

    def have_room(self, state: DialogueState, bookings: Sequence[Facts]) -> list[bool]:
        claims = [self.stored.claim(self.frame_name, exact(facts)) for facts in bookings]
        return self.can_claim(state, claims)

    def can_claim(self, state: DialogueState, claims: Sequence[Claim | None]) -> list[bool]:
        asked = tuple(dict.fromkeys(filter(None, claims)))
        query = Query("taken", self.frame_name, claims=asked, replaces=state.reference_in_hand)
        taken = state.answer(query).taken if asked else {}
        return [not claim or taken.get(claim, 0) + claim.count <= claim.limit for claim in claims]

    def closed_slot(self, values: Facts, now: datetime) -> tuple[Problem, str] | None:
        """The problem and the slot, if the day or time is outside the opening hours or is over."""
        slots, hours = self.domain.slots, self.domain.hours
        named = {slots[name].type.name: name for name in self.spec.in_hours if name in slots}
        day = self._hours_day(values, now)
        if day is None:
            return None
        if "date" in named and not hours.on(day):
            return "closed_day", named["date"]
        slot = named.get("time", "")
        if slot not in values or slots[slot].type.problem(values[slot], now):
            return None
        minute = slots[slot].type.position(values[slot])
        if minute is None:
            return None
        if "date" not in named:
            day = hours.day_of(minute, now)
        if day == now.date() and minute <= 60 * now.hour + now.minute:
            return "past", slot
        return None if hours.is_open(day, minute) else ("closed_time", slot)

    def is_usable(self, values: Facts, slot: str, now: datetime) -> bool:
        """The slot's time is within the hours, and not over."""
        dates = (v for n, v in values.items() if self.domain.types[n].name == "date")
        is_over = now.date().isoformat() in dates and values[slot] <= f"{now:%H:%M}"
        return not (is_over or self.closed_slot(values, now))

    def _hours_day(self, values: Facts, now: datetime) -> date | None:
        """The day whose opening hours count: today, where the task has no date slot."""
        slots = self.domain.slots
        slot = next(
            (n for n in self.spec.in_hours if n in slots and slots[n].type.name == "date"), None
        )
        try:
            return date.fromisoformat(values.get(slot, "")) if slot else now.date()
        except ValueError:
            return None

    # The steps of a turn, in the order in which they are taken.

    def resolve(self, act: Act, turn: Acts, state: DialogueState, now: datetime) -> Act:
        """What an act such as "the second one" comes to."""
        if (choice := state.asks(Purpose.SELECT)) and act.act == "choose":
            places = {str(place): each for place, each in enumerate(choice.acts, 1)}
            places |= {"last": choice.acts[-1]}
            if state.asks(Purpose.OPENINGS):
                places |= {EARLIER: choice.acts[0], LATER: choice.acts[-1]}
                places |= {MIDDLE: choice.acts[1]} if choice.acts[2:] else {}
            if chosen := places.get(act.value or ""):
                return replace(chosen, act="inform")
        return act

    def make_way(self, state: DialogueState, acts: Acts, now: datetime) -> DialogueState:
        """Clears what these acts put out of date."""
        return state

    def believe(
        self, state: DialogueState, proposed: Acts, readings: Readings, acts: Acts, update: Update
    ) -> tuple[DialogueState, Acts]:
        """The belief after the caller's turn, and the turn's `acts` as they were applied."""
        if has(acts, "note", "reqalts", "choose"):
            readings = keeping(readings, lambda act: act.act != "negate")
        return replace(state, frame=update(state.frame, proposed, readings)), acts

    def take_up(self, state: DialogueState, acts: Acts) -> DialogueState:
        """The state in which to go on, which may be in another task."""
        return state

    def vet(self, vetting: Vetting, acts: Acts) -> None:
        for name in self.slots if self.spec.in_hours else ():
            if name in self.spec.in_hours or name == self.searched_slot:
                vetting.half_of_day(name, self.domain.hours.is_ever_open)
        vetting.each_value(self.slots)
        vetting.pairs(acts)
        vetting.hours()
        self.vet_room(vetting)
        while slot := self._wish_to_meet(vetting.values):
            if openings(self, vetting.state, slot, vetting.now):
                break
            vetting.let_go(slot, lambda state: bool(openings(self, state, slot, vetting.now)))

    def vet_room(self, vetting: Vetting) -> None:
        capacity, values = self.spec.capacity, vetting.values
        if not capacity or self.have_room(vetting.state, [values])[0]:
            return
        slot = self.spec.when(self.domain.spec)[1] if capacity.lasts else capacity.per[-1]
        vetting.reject("full", slot)
        if capacity.lasts:
            vetting.state = vetting.state.with_told(slot, str(Wish.of("near", values[slot])))

    def form(self, state: DialogueState, now: datetime) -> Form:
        values = self.values(state.frame)
        slots = tuple(dict.fromkeys((*self.needed(values), *values)))
        if wished := self._wish_to_meet(values):
            before = Form.of(state.frame, slots[: slots.index(wished)], values).slots
            return Form("wish", (*before, wished), values)
        return Form.of(state.frame, slots, values)

    def left_to_search(self, slot: str) -> bool:
        """A table answers the slot's wishes."""
        return False

    def _wish_to_meet(self, values: Facts) -> str | None:
        """A day is settled before its time."""
        own = (slot for slot in self.wishes(values) if not self.left_to_search(slot))
        kinds = {slot: self.domain.types[slot].name for slot in own if self.books}
        scaled = (slot for slot in kinds if kinds[slot] in SCALES)
        return min(scaled, key=lambda slot: SCALES.index(kinds[slot]), default=None)

    def is_undecided(self, state: DialogueState, now: datetime) -> bool:
        """A question about what is on offer has to wait for another slot."""
        return False

    def in_question(self, state: DialogueState, named: Acts, now: datetime) -> list[Facts]:
        """The facts of each row or item that a question in this turn would be about."""
        return []

    def answer(self, name: str, named: Acts, state: DialogueState) -> Moves:
        """To a question that the task answers itself, and no sentence of the domain's."""
        return ()

    def suggested(
        self, slot: str, described: Sequence[str], state: DialogueState, acts: Acts
    ) -> Sequence[str]:
        """The values to ask about, for those that the caller has described."""
        return () if slot in self.heard(state.frame) else described[:1]

    def reply_by_rule(self, state: DialogueState, acts: Acts, remarks: Moves) -> Decision | None:
        """A reply in which the policy has no say."""
        return None

    def ask(self, slot: str, state: DialogueState, form: Form) -> Move:
        denials = state.denials.get(Place(slot, form.item), 0)
        wording = self.spells(slot, state, form) or "request"
        acts = (Act("request", slot, item=form.item),)
        return Move(wording, acts, topic=slot, attempt=max(state.misses, denials))

    def spells(self, slot: str, state: DialogueState, form: Form) -> PromptKey | None:
        """A name or a street that was wrong is asked for by its letters."""
        return self.spelling(slot) if Place(slot, form.item) in state.denials else None

    def spelling(self, slot: str) -> PromptKey | None:
        return _SPELLINGS.get(self.domain.types[slot].name)

    def offer(
        self, state: DialogueState, form: Form, remarks: Moves, now: datetime
    ) -> Decision | None:
        """The reply once no slot of the form is missing. None: it is time for the read-back."""
        if form.stage != "wish":
            return None
        slot = form.slots[-1]
        moves = offering(slot, openings(self, state, slot, now), self.wishes(form.values)[slot])
        moves = (*echo(form.values, state), *moves)
        return Decision(replace(state, said=(*remarks, *moves), question=moves))

    def proposal(self, state: DialogueState, form: Form) -> Commit | None:
        """What a yes would store. The read-back is made from this, so the two cannot differ."""
        if form.stage != "whole" or not all(slot in form.values for slot in form.slots):
            return None
        facts, items = self.chosen(state, form)
        if self._has_prices(facts, *items):
            facts.setdefault(CURRENCY, facts.get(FARE_CURRENCY, self.domain.spec.currency))
        if state.notes:
            facts["note"] = "; ".join(state.notes)
        before = state.bookings[0] if state.bookings else None
        return Commit(
            self.name,
            facts,
            items,
            self.stored.claims(self.frame_name, facts),
            replaces=before.reference if before else None,
            second=state.warned_of_twin or bool(state.others),
            before=before,
        )

    def _has_prices(self, *stored: Facts) -> bool:
        kinds = (self.domain.types.get(n) for facts in stored for n in facts if n not in self.slots)
        return CURRENCY not in self.domain.slots and any(k and k.name == "money" for k in kinds)

    def chosen(self, state: DialogueState, form: Form) -> tuple[dict[str, str], tuple[Facts, ...]]:
        """The slots and the items of the proposal."""
        return dict(form.values), ()

    def repeating(self, name: ActName, facts: Facts, item: int | None = None) -> Acts:
        told = (slot for slot in facts if slot in self.domain.slots or slot == "note")
        return tuple(Act(name, slot, facts[slot], item) for slot in told)


def keeping(readings: Readings, keep: Callable[[Act], bool]) -> Readings:
    return tuple(replace(each, acts=tuple(filter(keep, each.acts))) for each in readings)
