"""Turns a lookup hook's answer into rows in the domain's own spellings."""

import logging
from collections.abc import Mapping
from decimal import Decimal

from offhook.acts import DONTCARE, Facts
from offhook.domain.hours import weekdays
from offhook.domain.model import Domain
from offhook.domain.spec import TaskSpec
from offhook.domain.tables.rows import cell_value
from offhook.domain.templates import placeholders
from offhook.turn import Query
from offhook_server.hooks.contract import HookError, one_line

log = logging.getLogger(__name__)

MAX_ROWS = 500
MAX_COLUMNS = 30
MAX_CELL_CHARS = 200


def rows_in(answer: object, query: Query, domain: Domain) -> tuple[Facts, ...]:
    """One bad row does not stop the line, but only bad rows must not pass for "nothing free"."""
    given = answer.get("rows") if isinstance(answer, Mapping) else None
    if not isinstance(given, list | tuple):
        raise HookError('its answer is not like {"rows": [...]}')
    if len(given) > MAX_ROWS:
        raise HookError(f"it gave more than {MAX_ROWS} rows")
    task = domain.tasks[query.task]
    assert task.search
    needed = _needed(task, domain)
    rows, problems = [], []
    for number, cells in enumerate(given, 1):
        try:
            rows.append(_row(cells, needed, task.search.days, domain))
        except ValueError as error:
            problems.append(f"row {number}: {error}")
    if problems and not rows:
        raise HookError(problems[0])
    if problems:
        log.warning("%s: lookup rows left out: %d. %s", domain.name, len(problems), problems[0])
    # What the caller said is not the hook's to change.
    callers = {*task.all_slots, "note", "reference"} - {*task.search.match, task.search.slot}
    asked = {slot: value for slot, value in query.slots.items() if value != DONTCARE}
    return tuple(
        {name: value for name, value in row.items() if name not in callers}
        for row in rows
        if all(row.get(slot, value) == value for slot, value in asked.items())
    )


def _needed(task: TaskSpec, domain: Domain) -> set[str]:
    search = task.search
    assert search
    sentences = (search.option, task.done or "", *task.read_back)
    names = {name for sentence in sentences for name in placeholders(sentence)}
    if capacity := task.capacity:
        names |= {*capacity.per, *([] if capacity.limit.isdecimal() else [capacity.limit])}
    names -= {*domain.slots, "values", "items", "reference", "total"}
    return names | {search.slot, *search.columns, *filter(None, [search.days])}


def _row(cells: object, needed: set[str], days: str | None, domain: Domain) -> dict[str, str]:
    if not isinstance(cells, Mapping) or len(cells) > MAX_COLUMNS:
        raise ValueError(f"not an object of at most {MAX_COLUMNS} columns")
    row = {}
    for column, cell in cells.items():
        name = one_line(str(column))[:MAX_CELL_CHARS]
        if text := _text(name, cell):
            value_type = domain.types.get(name)
            if (value := cell_value(text, value_type)) is None:
                raise ValueError(f"`{name}` is not clearly one of the domain's values")
            row[name] = value
    if missing := needed - row.keys():
        raise ValueError(f"`{min(missing)}` is missing")
    if days:
        weekdays(row[days])
    return row


def _text(name: str, cell: object) -> str:
    if cell is None:
        return ""
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if not isinstance(cell, str | int | float | Decimal) or len(str(cell)) > MAX_CELL_CHARS:
        raise ValueError(
            f"`{name}` is not a number, or a text of up to {MAX_CELL_CHARS} characters"
        )
    return one_line(str(cell))
