"""Which rows can be had: by the table or the hook, the opening hours and what is booked."""

from collections.abc import Sequence
from datetime import date, datetime

from offhook.acts import Facts, Problem
from offhook.dialogue.state import DialogueState
from offhook.dialogue.tasks.task import Task
from offhook.domain.model import Row
from offhook.turn import Query


def available(state: DialogueState, task: Task, values: Facts, now: datetime) -> list[Row]:
    """No rows until the search has every value that it needs."""
    search = task.search
    if search is None or not is_searchable(task, values):
        return []
    among = None
    if search.spec.table is None:
        asked = {
            slot: values[slot]
            for slot in (*search.spec.match, search.day_slot)
            if slot in values and slot
        }
        among = state.answer(Query("lookup", task.name, asked)).rows
    rows = search.rows(values, now, among)
    if search.slot in task.spec.in_hours:
        rows = [row for row in rows if not closed_slot(task, {**values, **row}, now)]
    room = have_room(state, task, [{**values, **row} for row in rows])
    return [row for row, has_room in zip(rows, room, strict=True) if has_room]


def is_searchable(task: Task, values: Facts) -> bool:
    needed = task.needed(values)
    return task.search is not None and all(
        slot in values for slot in task.search.spec.match if slot in needed
    )


def options(state: DialogueState, task: Task, now: datetime) -> list[Row]:
    """The rows that are in question."""
    values = task.values(state.frame)
    if state.page and state.page.values == values:
        return list(state.page.rows)
    rows = available(state, task, values, now)
    return task.search.options(rows, values, state.shortlist) if task.search else []


def have_room(state: DialogueState, task: Task, bookings: Sequence[Facts]) -> list[bool]:
    claims = [task.claim(facts) for facts in bookings]
    asked = tuple(filter(None, claims))
    replaces = state.bookings[0].reference if state.bookings else None
    query = Query("taken", task.frame_name, claims=asked, replaces=replaces)
    taken = state.answer(query).taken if asked else {}
    return [not claim or taken.get(claim, 0) + claim.count <= claim.limit for claim in claims]


def closed_slot(task: Task, values: Facts, now: datetime) -> tuple[Problem, str] | None:
    """The problem and the slot, if the day or time is outside the opening hours or is over."""
    slots, hours = task.domain.slots, task.domain.hours
    named = {slots[name].type.name: name for name in task.spec.in_hours if name in slots}
    day = _hours_day(task, values, now)
    if day is None:
        return None
    if "date" in named and not hours.on(day):
        return "closed_day", named["date"]
    slot = named.get("time", "")
    if slot not in values or slots[slot].type.problem(values[slot], now):
        return None
    minute = slots[slot].type.position(values[slot])
    if minute is None:
        return None
    if day == now.date() and minute <= 60 * now.hour + now.minute:
        return "past", slot
    return None if hours.is_open(day, minute) else ("closed_time", slot)


def _hours_day(task: Task, values: Facts, now: datetime) -> date | None:
    """The day whose opening hours count: today, where the task has no date slot."""
    slots = task.domain.slots
    slot = next(
        (n for n in task.spec.in_hours if n in slots and slots[n].type.name == "date"), None
    )
    try:
        return date.fromisoformat(values.get(slot, "")) if slot else now.date()
    except ValueError:
        return None
