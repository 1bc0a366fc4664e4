"""The rows that can be had, on one day or on the best of several."""

from datetime import datetime
from itertools import pairwise
from typing import TYPE_CHECKING

from offhook.acts import (
    Facts,
)
from offhook.dialogue.state import DialogueState
from offhook.dialogue.tasks.wishes import DAYS_SEARCHED, allowed, exact
from offhook.domain.model import Row
from offhook.languages.wish import ANY, Wish
from offhook.turn import Query

if TYPE_CHECKING:
    from offhook.dialogue.tasks.search.searching import Searching

_DAYS_AT_ONCE = (0, 7, 28, DAYS_SEARCHED + 1)


def available(task: "Searching", state: DialogueState, values: Facts, now: datetime) -> list[Row]:
    """By the table or the hook, the hours and what is booked; none until it can search.

    Where the day is left open, they are those of the best day, which each row then names.
    """
    if not task.is_searchable(values):
        return []
    slot, wish = task.search.day_slot or "", days_wished(task, values)
    if wish is None:
        return _with_room(task, state, values, _rows(task, state, values, now))
    days = allowed(wish, task.domain.types[slot], now)
    days = [day for day in days if not task.closed_slot({slot: day}, now)]
    # One question to the store serves many days, but a hook is asked for each.
    for start, stop in pairwise(_DAYS_AT_ONCE if task.search.spec.table else _DAYS_AT_ONCE[:2]):
        rows: list[Row] = [
            {**row, slot: day}
            for day in days[start:stop]
            for row in _rows(task, state, {**values, slot: day}, now)
        ]
        if rows := _with_room(task, state, values, rows):
            return task.search.best_day(rows, values)
    return []


def days_wished(task: "Searching", values: Facts) -> Wish | None:
    search, wishes = task.search, task.wishes(values)
    if not (search.ordered and search.day_slot):
        return None
    unnamed = search.is_timetable and search.day_slot not in values and search.slot in wishes
    return ANY if unnamed else wishes.get(search.day_slot)


def _rows(task: "Searching", state: DialogueState, values: Facts, now: datetime) -> list[Row]:
    search, among = task.search, None
    if search.spec.table is None:
        known = exact(values)
        asked = {s: known[s] for s in (*search.spec.match, search.day_slot) if s and s in known}
        query = Query("lookup", task.name, asked, replaces=state.reference_in_hand)
        among = state.answer(query).rows
    rows = search.rows(values, now, among)
    if search.slot in task.spec.in_hours:
        rows = [row for row in rows if not task.closed_slot({**values, **row}, now)]
    return rows


def _with_room(
    task: "Searching", state: DialogueState, values: Facts, rows: list[Row]
) -> list[Row]:
    room = task.have_room(state, [{**values, **row} for row in rows])
    return [row for row, has_room in zip(rows, room, strict=True) if has_room]
