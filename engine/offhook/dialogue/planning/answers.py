"""Answers the caller's questions, from the domain's table and from what is known so far."""

from dataclasses import replace
from datetime import datetime
from decimal import Decimal

from offhook.acts import Act, Acts, Facts, Move
from offhook.dialogue.moves import Moves, remark
from offhook.dialogue.state import DialogueState
from offhook.dialogue.tasks.availability import available, is_searchable, options
from offhook.dialogue.tasks.finder import amount
from offhook.dialogue.tasks.task import Task
from offhook.domain.model import ALWAYS_KNOWN, qualifiers
from offhook.domain.templates import placeholders


def answered(
    state: DialogueState, task: Task, asked: tuple[str, ...], named: Acts, now: datetime
) -> tuple[DialogueState, Moves]:
    """Answers what was just asked and what was waiting; keeps what needs a slot first.

    `named` is the whole of the caller's turn, which may name the item that it asks about.
    """
    if not asked and not state.unanswered:
        return state, ()
    known = _known(state, task, named, now)
    answers: list[Move] = []
    waiting = []
    for name in dict.fromkeys((*state.unanswered, *asked)):
        entry = task.domain.spec.requestable.get(name)
        template = entry.answer if entry else None
        needed = set(placeholders(template) if template else [name]) - ALWAYS_KNOWN
        rows = [
            {n: row[n] for n in needed} | qualifiers(row, needed)
            for row in known
            if all(row.get(n) for n in needed)
        ]
        distinct = tuple(row for index, row in enumerate(rows) if row not in rows[:index])
        if distinct:
            acts = tuple(Act("answer", name, row.get(name)) for row in distinct)
            answers.append(Move("answer", acts, topic=name, options=distinct))
        elif template and _is_still_open(state, task, now):
            waiting.append(name)
            if name in asked:
                answers.append(remark("answer_later", name))
        else:
            answers.append(remark("no_answer", name))
    return replace(state, unanswered=tuple(waiting)), tuple(answers)


def _is_still_open(state: DialogueState, task: Task, now: datetime) -> bool:
    """The search needs another answer before any row is in question."""
    if task.search is None:
        return False
    values = task.values(state.frame)
    if not is_searchable(task, values):
        return True
    return task.search.narrowing_slot(available(state, task, values, now), values) is not None


def _known(state: DialogueState, task: Task, named: Acts, now: datetime) -> list[Facts]:
    """The facts of each row or item that is in question."""
    values = task.values(state.frame)
    if not task.is_begun(state) and state.outcome and not any(a.act == "inform" for a in named):
        return [state.outcome]
    if not _is_still_open(state, task, now) and task.search and (rows := options(state, task, now)):
        return [task.search.facts(row, values) for row in rows]
    if menu := task.menu:
        unordered = (a for a in named if a.act == "inform" and a.item is None)
        subject = {
            a.slot: a.value for a in unordered if a.slot in menu.slots and a.slot and a.value
        }
        items = list(task.items(state).values())
        totals = [menu.priced(item).get("total") for item in items if menu.is_complete(item)]
        if items and len(totals) == len(items) and all(totals):
            values["total"] = amount(sum((Decimal(total or 0) for total in totals), Decimal()))
        # "How much is a large?" is about the latest item.
        asked = [{**item, **subject} for item in items[-1:]] if subject else items
        asked = [subject] if menu.head in subject else asked
        return [{**values, **row} for item in asked for row in menu.described(item)] or [values]
    return [values]
