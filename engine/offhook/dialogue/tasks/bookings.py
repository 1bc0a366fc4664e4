"""Looking up, changing and cancelling an earlier booking, for a caller who proves it theirs."""

from dataclasses import replace
from datetime import datetime

from offhook.acts import Act, Acts, Facts, Move, Place, has
from offhook.dialogue.belief.frame import Frame, SlotBelief
from offhook.dialogue.moves import ANYTHING_ELSE, Moves, last, remark
from offhook.dialogue.planning.prompts import ask, which_slot
from offhook.dialogue.replies import hand_over, say
from offhook.dialogue.state import Decision, DialogueState
from offhook.dialogue.tasks.catalogue import Tasks
from offhook.dialogue.tasks.form import Form
from offhook.dialogue.tasks.task import Task
from offhook.dialogue.tracking.update import Tracked
from offhook.domain.model import Domain, qualifiers
from offhook.domain.notes import clean_note
from offhook.domain.values.base import ANY_DAY
from offhook.turn import Booking, Commit, Query

MOST_PROOFS = 3
_MOST_TOLD = 3


def with_proven(state: DialogueState, task: Task) -> DialogueState:
    """A proof holds for the rest of the call, unless the caller starts on another."""
    if state.proven and state.proven[0] == task.spec.manages and not state.bookings:
        return replace(state, bookings=() if task.is_begun(state) else state.proven[1])
    return state


def after_proof(
    state: DialogueState, task: Task, form: Form, remarks: Moves, tasks: Tasks, now: datetime
) -> Decision:
    """Every slot of the proof has a value."""
    found: tuple[Booking, ...] = ()
    if state.failed_proofs < MOST_PROOFS:
        found = state.answer(Query("bookings", task.spec.manages or "", form.values)).bookings
    if upcoming := _upcoming(found, tasks, now):
        return _in_hand(replace(state, bookings=upcoming), task, remarks, tasks)
    if found:
        return say(tasks.cleared(state), (*remarks, remark("passed")), (ANYTHING_ELSE,))
    state = replace(state, frame=tasks.blank, failed_proofs=state.failed_proofs + 1)
    # Which part of the proof was wrong is not given away.
    remarks += (Move("not_found", (Act("not_found"),), form.values),)
    if state.failed_proofs >= MOST_PROOFS:
        return hand_over(state, task, remarks, "unproven")
    return say(state, remarks, (ask(task.required[0], state, task, form),))


def with_booking(
    state: DialogueState, task: Task, acts: Acts, remarks: Moves, tasks: Tasks
) -> Decision:
    """The caller has proved their bookings, and is answering about the one in hand."""
    if last(state.question, "that_one") and has(acts, "affirm") and not has(acts, "negate"):
        state = replace(state, bookings=state.bookings[:1])
    elif last(state.question, "that_one", "cancel_it") and has(acts, "negate"):
        state = replace(state, bookings=state.bookings[1:])
        if not state.bookings:
            return say(
                replace(tasks.cleared(state), proven=None),
                (*remarks, remark("stands")),
                (ANYTHING_ELSE,),
            )
    elif last(state.question, "cancel_it"):
        remarks += (remark("not_yet_cancelled"),)
    return _in_hand(state, task, remarks, tasks)


def with_others(
    state: DialogueState, task: Task, form: Form, tasks: Tasks, now: datetime
) -> tuple[DialogueState, Moves]:
    """Tells of upcoming bookings that the values of a new one would be the proof of."""
    if state.bookings or not task.proof or not form.values.keys() >= {*task.proof}:
        return state, ()
    query = Query("own", task.name, {slot: form.values[slot] for slot in task.proof})
    others = _upcoming(state.answer(query).bookings, tasks, now)
    fresh = [each for each in others if each not in state.others][:_MOST_TOLD]
    told = tuple(
        replace(_described(each, task), wording="other_booking", acts=()) for each in fresh
    )
    proven = (task.name, others) if others else None if state.others else state.proven
    return replace(state, others=others, proven=proven), told


def is_unchanged(commit: Commit, task: Task) -> bool:
    """By what the caller chose. A new price in the table is no change that they asked for."""

    def chosen(facts: Facts) -> list[tuple[str, str]]:
        return sorted((n, v) for n, v in facts.items() if n in (*task.spec.all_slots, "note"))

    return (
        commit.before is not None
        and chosen(commit.slots) == chosen(commit.before.slots)
        and sorted(map(chosen, commit.items)) == sorted(map(chosen, commit.before.items))
    )


def after_other_change(
    state: DialogueState, task: Task, booking: Booking, remarks: Moves, tasks: Tasks
) -> Decision:
    """Another call got there first, so this one starts again from what now stands."""
    changing = (each for each in tasks.by_name.values() if each.spec.changes == task.name)
    state = replace(tasks.cleared(state), task=task.name, task_named=True, bookings=(booking,))
    return _in_hand(state, next(changing, task), (*remarks, remark("outdated")), tasks)


def amended(state: DialogueState, task: Task, acts: Acts, tasks: Tasks) -> DialogueState | None:
    """Whoever asks to "move it to Saturday" need not be asked what to change."""
    if not (task.spec.changes and len(state.bookings) == 1):
        return None
    booked, held = tasks[task.spec.changes], state.bookings[0].slots
    given = (a for a in acts if a.act == "inform" and a.value != held.get(a.slot or ""))
    new = {a.slot: state.frame[a.slot] for a in given if a.slot and a.slot in booked.slots}
    state = _reopened(state, booked, tasks.blank)
    return replace(state, frame={**state.frame, **new}) if new else None


def is_unasked_second(state: DialogueState, task: Task, turn: Tracked) -> bool:
    """Values that follow a booking begin another, though the caller may mean to change it."""
    if not (state.proven and last(state.question, "reqmore") and turn.readings):
        return False
    # One more item after an order is plainly a new order.
    plain = turn.readings[0].intent or task.menu or has(turn.acts, "request")
    return task.books and task.is_begun(state) and not plain


def cancellation(state: DialogueState, task: Task) -> Commit | None:
    if not (task.spec.cancels and state.bookings):
        return None
    booking = state.bookings[0]
    slots = {"reference": booking.reference}
    return Commit(task.name, slots, replaces=booking.reference, cancels=True, before=booking)


def _upcoming(found: tuple[Booking, ...], tasks: Tasks, now: datetime) -> tuple[Booking, ...]:
    return tuple(each for each in found if not tasks.stored.is_over(each, now))


def _in_hand(state: DialogueState, task: Task, remarks: Moves, tasks: Tasks) -> Decision:
    booked, booking = tasks[task.spec.manages or ""], state.bookings[0]
    state = replace(state, proven=(booked.name, state.bookings))
    if task.spec.looks_up:
        told = tuple(_described(each, booked) for each in state.bookings[:_MOST_TOLD])
        state = replace(tasks.cleared(state), outcome=booking.slots)
        return say(state, remarks + told, (ANYTHING_ELSE,))
    if len(state.bookings) > 1 and not last(state.question, "that_one", "cancel_it"):
        remarks += (remark("several"),)
    if commit := cancellation(state, task):
        acts = (Act("read_back", value=task.name), Act("confirm", "reference", booking.reference))
        whole = (remark("all_of_it"),) if _has_parts(booking, booked) else ()
        told = (replace(_described(booking, booked), acts=acts), *whole, Move("cancel_it"))
        return say(replace(state, proposal=commit), remarks, told)
    if len(state.bookings) > 1:
        told = (_described(booking, booked), Move("that_one", (Act("confirm"),)))
        return say(state, remarks, told)
    state = _reopened(state, booked, tasks.blank)
    own = _own_values(booking, booked)
    return say(state, (*remarks, _described(booking, booked)), (which_slot(own, state),))


def _has_parts(booking: Booking, booked: Task) -> bool:
    """The caller may have meant only one seat or item of it."""
    numbers = (name for name in booked.spec.all_slots if booked.domain.types[name].name == "number")
    counts = {facts.get(name, "1") for name in numbers for facts in (booking.slots, *booking.items)}
    return len(booking.items) > 1 or bool(counts - {"1"})


def _reopened(state: DialogueState, booked: Task, blank: Frame) -> DialogueState:
    """Back in the task that made the booking in hand, with all its values."""
    booking = state.bookings[0]
    own = _own_values(booking, booked)
    return replace(
        state,
        task=booked.name,
        frame=_frame(own, blank),
        items={n: _frame(item, blank) for n, item in enumerate(booking.items, 1)},
        ordered_all=True,
        notes=_notes(booking, booked.domain),
        echoed=frozenset((Place(slot), value) for slot, value in own.items()),
    )


def _notes(booking: Booking, domain: Domain) -> tuple[str, ...]:
    """An earlier release may have stored a card number in one."""
    if not (note := booking.slots.get("note")):
        return ()
    marked = (name for name, slot in domain.slots.items() if slot.spec.sensitive)
    secrets = [booking.slots[name] for name in marked if name in booking.slots]
    return (clean_note(note, domain, ANY_DAY, secrets),)


def _own_values(booking: Booking, booked: Task) -> Facts:
    return {slot: value for slot, value in booking.slots.items() if slot in booked.slots}


def _described(booking: Booking, task: Task) -> Move:
    slots = task.domain.slots
    told = {
        n: v for n, v in booking.slots.items() if n in task.slots and not slots[n].spec.sensitive
    }
    acts = tuple(Act("inform", slot, value) for slot, value in told.items())
    told |= qualifiers(booking.slots, told)
    return Move("booking", acts, told, task.name, items=booking.items)


def _frame(values: Facts, blank: Frame) -> Frame:
    return {**blank, **{n: SlotBelief.certain(v) for n, v in values.items() if n in blank}}
