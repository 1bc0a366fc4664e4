"""Sees that an allergy reaches whoever serves the caller, whenever in the call it is said."""

from dataclasses import replace
from datetime import datetime

from offhook.acts import has
from offhook.conversation.notes import late_notes
from offhook.dialogue.manager import Manager
from offhook.dialogue.moves import ANYTHING_ELSE, remark
from offhook.dialogue.planning.asides import is_too_much
from offhook.dialogue.replies import hand_over, say
from offhook.dialogue.state import Decision, DialogueState
from offhook.dialogue.tasks.catalogue import Tasks
from offhook.dialogue.tracking.update import Tracked
from offhook.turn import HandOver

Notes = tuple[str, ...]


def noted(notes: Notes, state: DialogueState, tasks: Tasks) -> DialogueState:
    """Whatever is being booked has them, though they were said in another task."""
    task = tasks[state.task]
    return _with(notes, state) if task.books and task.is_begun(state) else state


def handed_over(notes: Notes, summary: HandOver) -> HandOver:
    held = summary.slots.get("note", "")
    whole = "; ".join(filter(None, (held, *(note for note in notes if note not in held))))
    return replace(summary, slots={**summary.slots, "note": whole}) if whole else summary


def comes_late(
    notes: Notes, before: DialogueState, turn: Tracked, tasks: Tasks, unconfirmed: bool
) -> bool:
    """The booking is stored without them, and no other is under way."""
    if not (notes and (before.proven or unconfirmed)) or has(turn.acts, "emergency", "operator"):
        return False
    busy = before.bookings or tasks[before.task].is_begun(before)
    return not (busy or tasks[turn.state.task].verb == "cancel")


def passed_on(
    notes: Notes, before: DialogueState, turn: Tracked, manager: Manager, now: datetime
) -> Decision:
    """The booking is read back with them as a change; where it cannot be, a person is told."""
    tasks = manager.tasks
    owed = tuple(move for move in turn.cut_short if move not in before.question)
    state = replace(before.cleared(), turns=before.turns + 1, silences=0)
    name, bookings = before.proven or (state.task, ())
    if bookings and all(note in each.slots.get("note", "") for each in bookings for note in notes):
        return say(state, (*owed, remark("noted")), (ANYTHING_ELSE,))
    changes = next((task.name for task in tasks.amending("change", name)), None)
    if changes and len(bookings) == 1:
        opened = manager.carry_on(replace(state, task=changes, task_named=True), (), now).state
        if opened.task == name and not is_too_much(amended := _with(notes, opened)):
            return manager.carry_on(replace(amended, question=()), owed, now)
    return hand_over(state, tasks[name], owed, late_notes.REASON)


def _with(notes: Notes, state: DialogueState) -> DialogueState:
    held = "; ".join(state.notes)
    return replace(state, notes=(*state.notes, *(note for note in notes if note not in held)))
