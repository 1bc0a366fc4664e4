"""What has to be settled next: an item, the rest of the order, a pick among rows, or the whole."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from offhook.acts import DONTCARE, Facts
from offhook.dialogue.state import DialogueState
from offhook.dialogue.tasks.availability import available, options
from offhook.dialogue.tasks.task import Task
from offhook.domain.model import Row


@dataclass(frozen=True, slots=True)
class Form:
    stage: Literal["item", "more", "pick", "whole"]
    # The slots that the policy may ask about, in order, and what is known.
    slots: tuple[str, ...]
    values: Facts
    item: int | None = None
    options: tuple[Row, ...] = ()


def open_form(state: DialogueState, task: Task, now: datetime) -> Form:
    if task.menu:
        for item, values in task.items(state).items():
            if not task.menu.is_complete(values):
                return Form(
                    "item", _to_settle(state, item, task.menu.needed(values), values), values, item
                )
        if not state.items or not state.ordered_all:
            return Form("more", (), {})

    if task.spec.manages and state.bookings:
        return Form("whole", (), {})
    values = task.values(state.frame)
    needed = task.needed(values)
    volunteered = tuple(slot for slot in values if slot not in needed)
    search = task.search
    if search is None:
        return Form("whole", _to_settle(state, None, needed + volunteered, values), values)
    rows = tuple(options(state, task, now))
    named = search.ordered or values.get(search.slot, DONTCARE) != DONTCARE
    if len(rows) == 1 and named and task.books:
        return Form(
            "whole", _to_settle(state, None, needed + volunteered, values), values, None, rows
        )

    # The pick comes where its slot stands in the task, so that a caller hears what there is
    # before giving a name and number.
    upto = needed.index(search.slot) + search.ordered if search.slot in needed else len(needed)
    first = tuple(s for at, s in enumerate(needed) if at < upto or s in search.spec.match)
    narrowing = search.narrowing_slot(available(state, task, values, now), values)
    more = tuple(slot for slot in (*volunteered, narrowing) if slot in search.spec.match and slot)
    return Form("pick", _to_settle(state, None, first + more, values), values, None, rows)


def _to_settle(
    state: DialogueState, item: int | None, slots: tuple[str, ...], values: Facts
) -> tuple[str, ...]:
    """A slot that its default or the menu has filled needs nothing from the caller."""
    frame = state.frame_of(item)
    return tuple(
        slot for slot in slots if slot not in values or values[slot] == frame[slot].best[0]
    )
