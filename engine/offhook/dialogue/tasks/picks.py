"""Turns "the second one" and "anything later?" into the value that is meant."""

from dataclasses import replace
from datetime import datetime

from offhook.acts import DONTCARE, Act, Acts, Place, Reading, Readings, has
from offhook.dialogue.belief.frame import SlotBelief
from offhook.dialogue.moves import last
from offhook.dialogue.state import DialogueState
from offhook.dialogue.tasks.availability import available, options
from offhook.dialogue.tasks.task import Task

# The requestable that answers "tell me more".
DETAILS = "details"

_YES, _NO, _OTHERS = (Act("affirm"),), (Act("negate"),), (Act("reqalts"),)


def with_picks(readings: Readings, state: DialogueState, task: Task, now: datetime) -> Readings:
    """Readings that come to mean the same are merged."""
    offered = last(state.question, "select", "options", "take_it")
    if not offered and not any(
        has(reading.acts, "choose", "reqalts", "reqmore") for reading in readings
    ):
        return readings
    merged: dict[Acts, Reading] = {}
    for reading in readings:
        acts = tuple(_resolved(act, reading.acts, state, task, now) for act in reading.acts)
        before = merged.get(acts, replace(reading, acts=acts, probability=0.0))
        merged[acts] = replace(before, probability=before.probability + reading.probability)
    return tuple(sorted(merged.values(), key=lambda reading: -reading.probability))


def ready_for_pick(state: DialogueState, task: Task, acts: Acts, now: datetime) -> DialogueState:
    """Clears what a pick, or a new wish after one, puts out of date."""
    search = task.search
    given = {act.slot: act.value for act in acts if act.act == "inform" and act.slot and act.value}
    if search is None or not given:
        return state
    slot, empty = search.slot, SlotBelief.empty()
    if slot in given and last(state.question, "options"):
        listed = tuple(options(state, task, now))
        echoed = state.echoed | {(Place(slot), row[slot]) for row in listed if search.ordered}
        state = replace(state, shortlist=listed, page=None, echoed=echoed).with_slot(slot, empty)
    if search.ordered:
        return state
    values = task.values(state.frame)
    picked = given.get(slot, values.get(slot))
    for name in search.spec.match if picked else ():
        wish = given.get(name, values.get(name, DONTCARE))
        if not available(state, task, {slot: picked or "", name: wish}, now):
            outdated = name if slot in given else slot
            state = state.with_slot(outdated, empty)
    return state


def _resolved(act: Act, turn: Acts, state: DialogueState, task: Task, now: datetime) -> Act:
    if choice := last(state.question, "select"):
        places = {"1": 0, "2": 1, "last": 1}
        if act.act == "choose" and act.value in places:
            return replace(choice.acts[places[act.value]], act="inform")
        return act
    search = task.search
    if search is None:
        return act
    if act.act == "reqmore" and DETAILS in task.domain.spec.requestable:
        return Act("request", DETAILS)
    if turn == _NO and last(state.question, "pick", "take_it"):
        return Act("reqalts")
    values, offered = task.values(state.frame), options(state, task, now)
    row, either = None, (Act("inform", search.slot, DONTCARE),)
    if turn == _OTHERS and search.is_timetable and len(offered) == 1:
        # "The next one."
        act = Act("choose", value="later")
    if act.act == "choose" and act.value:
        wishes = values if search.ordered else {**values, search.slot: DONTCARE}
        rows = available(state, task, wishes, now)
        if not search.ordered and act.value.isdecimal() and len(offered) == 1:
            # "And the second one?" still counts in the list that was read out.
            offered = list(state.shortlist) or offered
        row = search.pick(act.value, offered, rows)
    elif offered and last(state.question, "pick") and turn in (_YES, either):
        # "Yes" or "either" takes the nearest. The read-back follows in any case.
        row = search.by_distance(offered, values.get(search.slot, ""))[0]
    return Act("inform", search.slot, row[search.slot]) if row else act
