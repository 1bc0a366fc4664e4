"""Counts the failures to get an order right, which no one slot's denials show.

A misheard item is taken off and ordered anew, so each attempt is another item with another number.
"""

from dataclasses import replace

from offhook.acts import has
from offhook.dialogue.state import Detail, DialogueState, counted
from offhook.dialogue.tasks.ordering import Ordering
from offhook.dialogue.tasks.task import Task
from offhook.dialogue.tracking.update import Tracked
from offhook.domain.many import parts_of


def with_retractions(before: DialogueState, turn: Tracked, task: Task) -> DialogueState:
    """An attempt has failed if the caller takes back what it added, or says no to it again."""
    state = turn.state
    if not isinstance(task, Ordering) or before.task != state.task:
        return state
    was, now = _details(before, task), _details(state, task)
    refuses = has(turn.acts, "negate", "restated") and any(act.item for act in turn.acts)
    if was == now and not refuses:
        return state
    head, counts = task.menu.head, state.retractions
    taken_back = {slot for _, slot, _ in (state.newest & was) - now}
    # What was typed was not misheard, so a change without a no is a change of mind.
    objects = state.by_ear or refuses or has(turn.acts, "deny") or has(turn.proposed, "which_slot")
    if (taken_back and objects) or (refuses and was == now):
        for slot in {head} & taken_back or taken_back or {head}:
            counts = counted(counts, slot)
    elif state.newest and any(slot == head for _, slot, _ in now - was) and not refuses:
        # The caller has gone on to another item.
        counts = {}
    return replace(state, retractions=counts, newest=state.newest if was == now else now - was)


def _details(state: DialogueState, task: Ordering) -> frozenset[Detail]:
    """A default is left out, and an item without a name: to fill either in takes nothing back."""
    menu = task.menu
    return frozenset(
        (heard[menu.head], slot, str(part))
        for heard in map(menu.heard, state.items.values())
        if menu.head in heard
        for slot, value in heard.items()
        for part in (parts_of(value) if menu.is_list(slot) else [value])
    )
