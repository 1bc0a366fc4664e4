"""A task that looks up, changes or cancels a booking, for a caller who proves it theirs."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

from offhook.acts import (
    Act,
    Acts,
    Facts,
    Move,
    Place,
    Purpose,
    Readings,
    has,
)
from offhook.dialogue.belief.frame import Frame, SlotBelief
from offhook.dialogue.moves import Moves, notice, remark
from offhook.dialogue.replies import close_task, hand_over, say, which_slot
from offhook.dialogue.state import Decision, DialogueState
from offhook.dialogue.tasks.filling import heard_values
from offhook.dialogue.tasks.task import Form, Task, Update, keeping
from offhook.dialogue.tasks.vetting import Vetting
from offhook.domain.legs import ONE_WAY, ROUND_TRIP
from offhook.domain.model import Domain, qualifiers
from offhook.domain.spec import TaskSpec
from offhook.domain.verbatim.notes import clean_note
from offhook.languages.value_type import ANY_DAY
from offhook.turn import Booking, Commit, Query

MOST_PROOFS = 3
MOST_TOLD = 3


class Managing(Task):
    def __init__(self, domain: Domain, name: str, siblings: Mapping[str, Task]) -> None:
        super().__init__(domain, name, siblings)
        self.verb = "cancel" if self.spec.cancels else "change" if self.spec.changes else None

    @staticmethod
    def describes(spec: TaskSpec) -> bool:
        return spec.manages is not None

    @property
    def booked(self) -> Task:
        return self.siblings[self.spec.manages or ""]

    def believe(
        self, state: DialogueState, proposed: Acts, readings: Readings, acts: Acts, update: Update
    ) -> tuple[DialogueState, Acts]:
        """What a booking is to become may be said before it is found, and is kept until then."""
        if not self.spec.changes:
            return super().believe(state, proposed, readings, acts, update)
        if shifts := tuple(act for act in acts if act.act == "shift"):
            state = replace(state, shifts=shifts)
            acts = tuple(act for act in acts if act not in shifts)
        told = {act.slot for act in acts if act.act == "inform"}
        # A date of birth that was misread is no new day.
        meant = told.intersection(self.required) or (readings and readings[0].intent)
        own = {*self.required, None, *(told if meant else ())}
        if meant and any(act.item for act in acts) and not has(acts, "refer", "remove"):
            added = keeping(readings, lambda act: bool(act.item) or act.slot in own)
            return self.booked.believe(state, proposed, added, acts, update)
        readings = keeping(readings, lambda act: act.slot in own)
        return super().believe(state, proposed, readings, acts, update)

    def take_up(self, state: DialogueState, acts: Acts) -> DialogueState:
        # A proof holds for the rest of the call, unless the caller starts on another.
        if state.proven and state.proven[0] == self.booked.name and not state.bookings:
            state = replace(state, bookings=() if self.is_begun(state) else state.proven[1])
        if not (self.spec.changes and len(state.bookings) == 1):
            return state
        # Whoever asks to "move it to Saturday" need not be asked what to change.
        return self.reopened(state) if self._new_values(state, state.bookings[0]) else state

    def has_order_in_hand(self, state: DialogueState) -> bool:
        """The call has placed or proved one order, and is not yet changing it."""
        task, bookings = state.proven or (None, ())
        ordered = task == self.booked.name and self.booked.spec.items is not None
        return ordered and len(bookings) == 1 and not state.bookings

    def form(self, state: DialogueState, now: datetime) -> Form:
        return Form("whole", (), {}) if state.bookings else super().form(state, now)

    def ask(self, slot: str, state: DialogueState, form: Form) -> Move:
        """A proof is no choice, so it is not asked for as one."""
        move = super().ask(slot, state, form)
        label, is_name = self.domain.slots[slot].label, self.domain.types[slot].name == "name"
        if is_name and label == "name" and move.wording == "request" and not move.attempt:
            # The slot's own question is that of a new booking.
            return replace(move, wording="whose_booking")
        has_own = self.domain.slots[slot].spec.ask
        return move if has_own else replace(move, attempt=max(move.attempt, 1))

    def vet(self, vetting: Vetting, acts: Acts) -> None:
        super().vet(vetting, acts)
        state = vetting.state
        if (state.misses or vetting.objections) and state.asked and not state.bookings:
            vetting.objections.append(remark("without_proof"))

    def reply_by_rule(self, state: DialogueState, acts: Acts, remarks: Moves) -> Decision | None:
        if not state.bookings:
            return None
        if state.asks(Purpose.THAT_BOOKING) and has(acts, "affirm") and not has(acts, "negate"):
            state = replace(state, bookings=state.bookings[:1])
        elif state.asks(Purpose.THAT_BOOKING, Purpose.CANCEL) and has(acts, "negate"):
            state = replace(state, bookings=state.bookings[1:])
            if not state.bookings:
                return close_task(replace(state, proven=None), (*remarks, notice("stands")))
        elif state.asks(Purpose.CANCEL):
            remarks += (remark("not_yet_cancelled"),)
        return self._tell_booking(state, remarks)

    def offer(self, state: DialogueState, form: Form, remarks: Moves, now: datetime) -> Decision:
        """Every slot of the proof has a value."""
        if not self.required:
            told = (notice("only_this_call"), remark("ask_for_person"))
            return close_task(state, (*remarks, *told))
        found: tuple[Booking, ...] = ()
        if state.failed_proofs < MOST_PROOFS:
            found = state.answer(Query("bookings", self.booked.name, form.values)).bookings
        if upcoming := tuple(each for each in found if not self.stored.is_over(each, now)):
            return self._tell_booking(
                replace(state, bookings=self._meant(state, upcoming)), remarks
            )
        if found:
            return close_task(state, (*remarks, notice("passed")))
        frame = {**state.frame, **{slot: state.fresh.frame[slot] for slot in self.required}}
        state = replace(state, frame=frame, failed_proofs=state.failed_proofs + 1)
        # Which part of the proof was wrong is not given away.
        remarks += (Move("not_found", (Act("not_found"),), form.values),)
        if state.failed_proofs >= MOST_PROOFS:
            return hand_over(state, self, remarks, "unproven")
        return say(state, remarks, (self.ask(self.required[0], state, form),))

    def proposal(self, state: DialogueState, form: Form | None = None) -> Commit | None:
        if not (self.spec.cancels and state.bookings):
            return None
        booking = state.bookings[0]
        slots = {"reference": booking.reference}
        return Commit(self.name, slots, replaces=booking.reference, cancels=True, before=booking)

    def _meant(self, state: DialogueState, bookings: tuple[Booking, ...]) -> tuple[Booking, ...]:
        """ "Poppy's appointment" is not the other dog's."""
        slot = self.domain.name_slots[1]
        named = slot and heard_values(self.domain, state.frame, [slot], ()).get(slot)
        return tuple(b for b in bookings if named and b.slots.get(slot or "") == named) or bookings

    def _tell_booking(self, state: DialogueState, remarks: Moves) -> Decision:
        booking, several = state.bookings[0], len(state.bookings) > 1
        state = replace(state, proven=(self.booked.name, state.bookings))
        told = describe(booking, self.booked)
        if self.spec.looks_up:
            remarks += tuple(describe(each, self.booked) for each in state.bookings[:MOST_TOLD])
            return close_task(replace(state, outcome=booking.slots), remarks)
        if several and not state.asks(Purpose.THAT_BOOKING, Purpose.CANCEL):
            remarks += (remark("several"),)
        if commit := self.proposal(state):
            acts = Act("read_back", value=self.name), Act("confirm", "reference", booking.reference)
            whole = (remark("all_of_it"),) if self._has_parts(booking) else ()
            asking = (replace(told, acts=acts), *whole, Move("cancel_it", purpose=Purpose.CANCEL))
            return say(replace(state, proposal=commit), remarks, asking)
        if several:
            that_one = Move("that_one", (Act("confirm"),), purpose=Purpose.THAT_BOOKING)
            return say(state, remarks, (told, that_one))
        is_said = self._new_values(state, booking) or state.items or state.shifts
        state = self.reopened(state)
        if is_said:
            # It asks nothing and proposes nothing: the booking's own task goes on from here.
            return say(state, (*remarks, replace(told, acts=())), ())
        return say(state, (*remarks, told), (which_slot(self._own_values(booking), state),))

    def _has_parts(self, booking: Booking) -> bool:
        """The caller may have meant only one seat, item, service or leg of it."""
        numbers = (n for n in self.booked.spec.all_slots if self.domain.types[n].name == "number")
        counts = {facts.get(n, "1") for n in numbers for facts in (booking.slots, *booking.items)}
        legs = self.domain.legs.get(self.booked.name)
        is_return = legs and legs.is_return(booking.slots)
        diary = self.domain.diaries.get(self.booked.name)
        parts = diary.services_in(booking.slots) if diary else booking.items
        return len(parts) > 1 or bool(is_return or counts - {"1"})

    def reopened(self, state: DialogueState) -> DialogueState:
        """Back in the task that made the booking in hand, with its values and the caller's new."""
        bookings = state.bookings or (state.proven[1] if state.proven else ())
        booking, blank = bookings[0], state.fresh.frame
        own, note = self._own_values(booking), booking.slots.get("note")
        marked = (name for name, slot in self.domain.slots.items() if slot.spec.sensitive)
        secrets = [booking.slots[name] for name in marked if name in booking.slots]
        # An earlier release may have stored a card number in it.
        notes = (clean_note(note, self.domain, ANY_DAY, secrets),) if note else ()
        items = {n: _frame(item, blank) for n, item in enumerate(booking.items, 1)}
        return replace(
            state,
            task=self.booked.name,
            bookings=bookings,
            frame={**_frame(own, blank), **self._new_values(state, booking)},
            items=items | {len(items) + n: item for n, item in state.items.items()},
            short_names={len(items) + n: name for n, name in state.short_names.items()},
            ordered_all=True,
            notes=(*notes, *(each for each in state.notes if each not in "".join(notes))),
            echoed=frozenset((Place(slot), value) for slot, value in own.items()),
        )

    def _new_values(self, state: DialogueState, booking: Booking) -> Frame:
        """Whole beliefs, since a value may be in doubt, or be a wish."""
        heard = heard_values(self.domain, state.frame, self.booked.slots, ())
        held = dict(booking.slots)
        if legs := self.domain.legs.get(self.booked.name):
            held[legs.trip] = ROUND_TRIP if legs.is_return(held) else ONE_WAY
        new = (n for n, v in heard.items() if v != held.get(n) and n not in self.required)
        # "My San Diego flight" names an end of the journey, though perhaps the wrong one.
        pairs = [(n, slot.spec.differs_from or "") for n, slot in self.domain.slots.items()]
        ends = (each for pair in pairs for each in (pair, pair[::-1]))
        named = {n for n, other in ends if other not in heard and heard.get(n) == held.get(other)}
        return {name: state.frame[name] for name in new if name not in named}

    def _own_values(self, booking: Booking) -> Facts:
        return {slot: value for slot, value in booking.slots.items() if slot in self.booked.slots}


def describe(booking: Booking, task: Task) -> Move:
    slots = task.domain.slots
    told = {
        n: v for n, v in booking.slots.items() if n in task.slots and not slots[n].spec.sensitive
    }
    acts = tuple(Act("inform", slot, value) for slot, value in told.items())
    told |= qualifiers(booking.slots, told)
    return Move("booking", acts, told, task.name, items=booking.items)


def _frame(values: Facts, blank: Frame) -> Frame:
    return {**blank, **{n: SlotBelief.certain(v) for n, v in values.items() if n in blank}}
