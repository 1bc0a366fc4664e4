"""Takes a request to cancel or change to the task that does it, or to word of what stands."""

from dataclasses import replace
from typing import Final

from offhook.acts import (
    COURTESIES,
    Act,
    Acts,
    Amendment,
    Facts,
    Purpose,
    Reading,
    Readings,
    Verb,
    has,
)
from offhook.dialogue.state import DialogueState
from offhook.dialogue.tasks.catalogue import Tasks
from offhook.dialogue.tasks.managing import Managing
from offhook.dialogue.tasks.pointing import COPYING, NAMING
from offhook.dialogue.tasks.task import Task

_CORRECTIONS: Final = ("inform", "deny", "change", "remove", "refer", "choose", "reqalts", "shift")
# A greeting may come first.
_OPENING_TURNS = 2
_UNDOING = ("restart", "back")
_KEPT = ("emergency", "operator", "note")


def confirming(state: DialogueState) -> tuple[Verb, Facts] | None:
    """What the line has just asked leave to do, and the values that it read out."""
    if state.asks(Purpose.CANCEL) and state.bookings:
        return "cancel", {**state.bookings[0].slots, "reference": state.bookings[0].reference}
    if state.asks(Purpose.CHANGE) and state.proposal:
        return "change", state.proposal.slots
    return None


def route_amendment(
    state: DialogueState, readings: Readings, asked: Amendment | None, tasks: Tasks
) -> tuple[DialogueState, Readings]:
    """Readings that name the task which is meant, or hold `cannot`, `which_booking` or `leave`."""
    if not readings:
        return state, readings
    best, task = readings[0], tasks[state.task]
    named = tasks.by_name.get(best.intent or "")
    if question := state.asks(Purpose.EARLIER_BOOKING):
        again = asked and asked.verb == tasks[question.topic or ""].verb
        if (again or has(best.acts, "affirm")) and not has(best.acts, "negate"):
            return state.cleared(), _instead(readings, intent=question.topic)
    if asked and asked.withdrawn:
        # Among several bookings, "keep that one" is only a no.
        settled = has(best.acts, *_CORRECTIONS) or state.asks(Purpose.CANCEL, Purpose.THAT_BOOKING)
        leaves = task.is_amending(state) and not settled
        return state, _instead(readings, Act("leave")) if leaves else readings
    plain_yes = has(best.acts, "affirm") and all(act.act in COURTESIES for act in best.acts)
    if asked and not asked.names_booking and plain_yes and has(state.acts, "confirm"):
        # "Yes, I can make that."
        asked = None if asked.verb == "change" else asked
    drafting = task.books and task.is_begun(state) and not state.bookings
    asked = asked or _implied(state, best, task, named, tasks)
    if asked is None:
        return state, readings
    if has(best.acts, "remove") and state.proven and len(state.proven[1][0].items) > 1:
        # One item of several is not the order.
        asked = asked if asked.names_booking else Amendment("change")
    target = _task_for(asked.verb, state, task, named, tasks)
    corrects = has(best.acts, *_CORRECTIONS) or any(act.item for act in best.acts)
    if asked.verb == "change" and isinstance(target, Managing) and target.has_order_in_hand(state):
        # "Put it on the same order", of items that began a separate one.
        if drafting and task is target.booked and asked.names_booking and not corrects:
            return target.reopened(state), _instead(readings, intent=task.name)
        if not task.is_begun(state) and (corrects or has(best.acts, "note")):
            return target.reopened(state.cleared()), tuple(_towards(r, None) for r in readings)
    if task.spec.manages is None and task.is_begun(state):
        edits_order = state.items and has(best.acts, "remove", "refer")
        is_of_this = state.items or (drafting and not asked.names_booking)
        # "Knock one ticket off" cancels nothing.
        recounts = state.proposal and not state.items and has(best.acts, "inform")
        alters = named and (named.verb == "change" or (named.verb and recounts))
        if corrects and is_of_this and alters:
            return state, tuple(_about_draft(each, ()) for each in readings)
        if corrects and (edits_order or not asked.names_booking):
            return state, readings
        told_of_other = state.asks(Purpose.SECOND_BOOKING)
        of_draft = drafting and not told_of_other and (corrects or state.proposal or not target)
        if asked.verb == "change" and (state.bookings or of_draft):
            bare = () if corrects else (Act("negate"),)
            return state, tuple(_about_draft(each, bare) for each in readings)
        if drafting and target and not told_of_other:
            return state, _instead(readings, Act("which_booking", value=target.name))
        if drafting and not target:
            return state, _instead(readings, Act("restart"), Act("cannot", value=asked.verb))
    earlier = asked.names_booking or asked.verb == "cancel"
    earlier = earlier or _can_only_be_earlier(state, best, task)
    if target is None:
        # Its own task says that the item would be a separate order.
        separate = state.proven and asked.verb == "change" and _orders_more(best.acts, tasks)
        cannot = (earlier or state.proven) and not separate
        return state, _instead(readings, Act("cannot", value=asked.verb)) if cannot else readings
    if not (earlier or state.proven or named is target):
        return state, readings
    if drafting:
        # The caller has just heard that they have a booking, and would sooner work on that one.
        wanted = task.heard(state.frame).items() if asked.verb == "change" and not corrects else ()
        told = tuple(Act("inform", slot, value) for slot, value in wanted)
        told = tuple(act for act in told if act.slot not in target.required)
        state = state.cleared()
        readings = _instead(readings, *told) if told else readings
    return state, tuple(_towards(reading, target.name) for reading in readings)


def _implied(
    state: DialogueState, best: Reading, task: Task, named: Task | None, tasks: Tasks
) -> Amendment | None:
    if named and named.verb and named.spec.manages == task.frame_name and task.is_begun(state):
        return Amendment(named.verb)
    if not state.proven or state.task_named or task.is_begun(state):
        return None
    # Once the task is done, "forget it" and "drop the muffin" can only be about what was stored.
    if has(best.acts, "restart") and _task_for("cancel", state, task, None, tasks):
        return Amendment("cancel")
    ordered = tasks[state.proven[0]].spec
    told = {act.slot for act in best.acts if act.act in ("inform", "deny")}
    # So can "with oat milk" and "I'll have it here", which order nothing.
    alters = ordered.items and told and told <= {*ordered.all_slots}
    alters = alters and not (named or has(best.acts, "request") or _orders_more(best.acts, tasks))
    return Amendment("change") if alters or has(best.acts, "remove", "refer") else None


def _can_only_be_earlier(state: DialogueState, best: Reading, task: Task) -> bool:
    """As a call opens, "push it back" has nothing else to be about."""
    other = best.intent or any(act.item for act in best.acts) or has(best.acts, "request")
    return state.turns < _OPENING_TURNS and not (other or state.task_named or task.is_begun(state))


def _orders_more(acts: Acts, tasks: Tasks) -> bool:
    heads = {task.spec.items.slots[0] for task in tasks.by_name.values() if task.spec.items}
    edits = any(act.act in ("refer", "remove") and act.value not in COPYING for act in acts)
    return not edits and any(act.act in NAMING and act.slot in heads for act in acts)


def _task_for(
    verb: Verb, state: DialogueState, task: Task, named: Task | None, tasks: Tasks
) -> Task | None:
    if named and named.verb == verb:
        return named
    booked = task.spec.manages or (task.frame_name if task.is_begun(state) else None)
    return next(iter(tasks.amending(verb, booked or (state.proven and state.proven[0]))), None)


def _instead(readings: Readings, *acts: Act, intent: str | None = None) -> Readings:
    kept = tuple(act for act in readings[0].acts if act.act in _KEPT)
    return (Reading((*acts, *kept), 1.0, intent),)


def _towards(reading: Reading, task: str | None) -> Reading:
    acts = tuple(act for act in reading.acts if act.act not in _UNDOING)
    return replace(reading, acts=acts, intent=task)


def _about_draft(reading: Reading, bare: Acts) -> Reading:
    acts = tuple(act for act in reading.acts if not bare or act.act in _KEPT)
    return replace(reading, acts=(*bare, *acts), intent=None)
