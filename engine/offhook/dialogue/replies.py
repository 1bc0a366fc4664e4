"""The ways in which a turn can end, and the moves that any task may make."""

from dataclasses import replace

from offhook.acts import Act, Facts, Move, Purpose
from offhook.dialogue.moves import ANYTHING_ELSE, OPEN, Moves, notice, remark
from offhook.dialogue.state import Decision, DialogueState
from offhook.dialogue.tasks.task import Task
from offhook.turn import HandOver


def say(state: DialogueState, remarks: Moves, question: Moves, end: str | None = None) -> Decision:
    return Decision(replace(state, said=(*remarks, *question), question=question), end=end)


def close_task(state: DialogueState, remarks: Moves) -> Decision:
    return say(state.cleared(), remarks, (ANYTHING_ELSE,))


def ask_again(state: DialogueState, remarks: Moves) -> Decision:
    return say(
        state,
        remarks,
        (OPEN,) if state.asks(Purpose.GREETING) or not state.question else state.question,
    )


def hand_over(state: DialogueState, task: Task, remarks: Moves, reason: str) -> Decision:
    known = task.heard(state.frame)
    for number, item in enumerate(task.items(state).values(), 1):
        known[f"item {number}"] = ", ".join(item.values())
    if state.notes:
        known["note"] = "; ".join(state.notes)
    if task.is_amending(state) and reason != "commit_failed":
        remarks += (notice("untouched"),)
    said = (*remarks, remark("transfer" if reason == "asked" else "hand_over"))
    summary = HandOver(reason, task.name if known or task.is_amending(state) else None, known)
    return Decision(replace(state, said=said), hand_over=summary)


def goodbye(state: DialogueState, task: Task, remarks: Moves, reason: str) -> Decision:
    # Nobody should hang up in the belief that a half-made booking stands.
    if (task.is_begun(state) and task.books and not state.bookings) or state.shelved:
        remarks += (remark("unfinished_other" if state.committed else "unfinished"),)
    if task.is_amending(state):
        remarks += (notice("still_stands" if state.bookings else "untouched"),)
    return say(state, remarks, (Move("bye", (Act("bye"),)),), end=reason)


def which_slot(values: Facts, state: DialogueState) -> Move:
    # In an order, a list of slots would leave out the items.
    listed = {} if state.items else values
    # After a no to one item, the question is about that item.
    before = state.asks(Purpose.CHECK_ITEM, Purpose.WHICH_SLOT)
    item = before.acts[0].item if before and before.acts[0].item in state.items else None
    asking = Move("which_slot", (Act("which_slot", item=item),), listed, purpose=Purpose.WHICH_SLOT)
    return replace(asking, attempt=state.misses if values else 0)
