"""Answers the caller's questions, from the domain's table and from what is known so far."""

from dataclasses import replace
from datetime import datetime

from offhook.acts import Act, Acts, Facts, Move, has
from offhook.dialogue.moves import Moves, remark
from offhook.dialogue.state import DialogueState
from offhook.dialogue.tasks.task import Task
from offhook.domain.model import qualifiers
from offhook.domain.templates import placeholders


def answer_questions(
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
        if own := task.answer(name, named, state):
            answers += own
            continue
        entry = task.domain.spec.requestable.get(name)
        template = entry.answer if entry else None
        needed = set(placeholders(template) if template else [name]) - task.domain.always_known
        rows = [
            {n: row[n] for n in needed} | qualifiers(row, needed)
            for row in known
            if all(row.get(n) for n in needed)
        ]
        distinct = tuple(row for index, row in enumerate(rows) if row not in rows[:index])
        if distinct:
            acts = tuple(Act("answer", name, row.get(name)) for row in distinct)
            answers.append(Move("answer", acts, topic=name, options=distinct))
        elif template and task.is_undecided(state, now):
            waiting.append(name)
            if name in asked:
                answers.append(remark("answer_later", name))
        else:
            answers.append(remark("no_answer", name))
    return replace(state, unanswered=tuple(waiting)), tuple(answers)


def _known(state: DialogueState, task: Task, named: Acts, now: datetime) -> list[Facts]:
    if not task.is_begun(state) and state.outcome and not has(named, "inform"):
        returns = (legs for legs in task.domain.legs.values() if legs.is_return(state.outcome))
        return [state.outcome, *(legs.split(state.outcome)[1] for legs in returns)]
    return task.in_question(state, named, now) or [task.values(state.frame)]
