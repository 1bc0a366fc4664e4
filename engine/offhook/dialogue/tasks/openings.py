"""Offers for a wish that no table answers: from the calendar, the hours and what is booked."""

from datetime import datetime
from typing import TYPE_CHECKING

from offhook.acts import Act, Facts, Move, Purpose
from offhook.dialogue.moves import Moves
from offhook.dialogue.state import DialogueState
from offhook.dialogue.tasks.wishes import MOST_OFFERS, allowed, best_few, wish_in
from offhook.domain.model import PREFERENCE
from offhook.languages.wish import Wish

if TYPE_CHECKING:
    from offhook.dialogue.tasks.task import Task

# Nobody is offered the small hours unless they ask for them, or the hours say so.
_WAKING = Wish.of("is", "08:00..21:00")
_MINUTES_APART = (30, 15, 5)


def openings(task: "Task", state: DialogueState, slot: str, now: datetime) -> list[str]:
    """The few values to offer for the slot's wish."""
    values, kind = task.values(state.frame), task.domain.types[slot]
    wish = wish_in(values[slot], kind) or Wish()
    if kind.name == "number":
        # How many are coming is not the line's to suggest.
        return []
    if kind.name == "date":
        days = [d for d in allowed(wish, kind, now) if _has_a_time(task, {**values, slot: d}, now)]
        free = _with_room(task, state, values, slot, days)
        soonest = any(w and w.preference == "earliest" for w in task.wishes(values).values())
        return free[: 1 if soonest else MOST_OFFERS]
    times = _with_room(task, state, values, slot, _times(task, values, slot, now))
    return best_few(times, wish, kind, lambda value: kind.position(value) or 0)


def offering(slot: str, offers: list[str], wish: Wish) -> Moves:
    rows = tuple({slot: value} for value in offers)
    acts = tuple(Act("offer", slot, value) for value in offers)
    if len(offers) > 1:
        choices = tuple(Act("select", slot, value) for value in offers)
        listing = Move("options", acts, topic=slot, options=rows, purpose=Purpose.OPENINGS)
        return listing, Move("pick", choices, purpose=Purpose.SELECT)
    facts = {PREFERENCE: wish.preference} if wish.preference in ("earliest", "latest") else {}
    listing = Move("option", acts, facts, slot, rows, purpose=Purpose.OPENINGS)
    return listing, Move("take_it", (Act("confirm", slot, offers[0]),))


def _times(task: "Task", values: Facts, slot: str, now: datetime) -> list[str]:
    kind = task.domain.types[slot]
    wish = wish_in(values[slot], kind) or Wish()
    wishes = (
        [wish] if slot in task.spec.in_hours and task.domain.spec.hours else [wish & _WAKING, wish]
    )
    for each in wishes:
        for step in _MINUTES_APART[: 1 if each.has("passed") else None]:
            times = allowed(each, kind, now, step)
            if usable := [t for t in times if task.is_usable({**values, slot: t}, slot, now)]:
                return usable
    return []


def _has_a_time(task: "Task", values: Facts, now: datetime) -> bool:
    """The day is open, and has some time left that was wished for."""
    times = [slot for slot in task.wishes(values) if task.domain.types[slot].name == "time"]
    return not task.closed_slot(values, now) and all(
        _times(task, values, s, now) for s in times[:1]
    )


def _with_room(
    task: "Task", state: DialogueState, values: Facts, slot: str, offers: list[str]
) -> list[str]:
    room = task.have_room(state, [{**values, slot: value} for value in offers])
    return [value for value, has_room in zip(offers, room, strict=True) if has_room]
