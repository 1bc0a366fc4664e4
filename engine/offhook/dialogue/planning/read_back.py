"""The read-back of a proposal, and what has to be said of other bookings before it."""

from dataclasses import replace
from datetime import datetime

from offhook.acts import (
    Act,
    Facts,
    Move,
    Purpose,
)
from offhook.dialogue.moves import Moves
from offhook.dialogue.state import DialogueState
from offhook.dialogue.tasks.managing import MOST_TOLD, describe
from offhook.dialogue.tasks.task import Task
from offhook.turn import Commit, Query


def read_back(commit: Commit, state: DialogueState, task: Task) -> Moves:
    acts = [Act("read_back", value=task.name)]
    for item, values in task.items(state).items():
        acts += task.repeating("confirm", values, item)
    acts += task.repeating("confirm", commit.slots)
    told = Move("read_back", tuple(acts), commit.slots, task.name, items=commit.items)
    # The question is a move of its own, so that a yes spoken over it still counts.
    question = Move("question", topic=task.name, purpose=Purpose.GO_AHEAD)
    if commit.second and not state.follows_one:
        question = replace(question, wording="second_one", purpose=Purpose.SECOND_BOOKING)
    elif commit.replaces:
        question = replace(question, wording="change_it", purpose=Purpose.CHANGE)
    return replace(told, purpose=Purpose.READ_BACK), question


def with_other_bookings(
    state: DialogueState, task: Task, values: Facts, now: datetime
) -> tuple[DialogueState, Moves]:
    """Tells of upcoming bookings that the values of a new one would be the proof of."""
    proofs = (each.slots for each in task.domain.tasks.values() if each.manages == task.name)
    proof = next((slots for slots in proofs if slots and "reference" not in slots), ())
    if state.bookings or not proof or not values.keys() >= {*proof}:
        return state, ()
    found = state.answer(Query("own", task.name, {slot: values[slot] for slot in proof})).bookings
    others = tuple(each for each in found if not task.stored.is_over(each, now))
    fresh = [describe(each, task) for each in others if each not in state.others][:MOST_TOLD]
    # Whoever books one after another knows of the first.
    fresh = [] if state.follows_one else fresh
    told = tuple(replace(move, wording="other_booking", acts=(), owed=True) for move in fresh)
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
