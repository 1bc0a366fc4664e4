"""What the line offers once no slot is missing: more items, rows to pick from, or the read-back."""

from dataclasses import replace
from datetime import datetime
from decimal import Decimal

from offhook.acts import DONTCARE, Act, ActName, Acts, Facts, Move, Prompt
from offhook.dialogue.moves import ANYTHING_ELSE, Moves, remark
from offhook.dialogue.planning.prompts import echo
from offhook.dialogue.state import DialogueState, Page
from offhook.dialogue.tasks.availability import available, options
from offhook.dialogue.tasks.finder import amount
from offhook.dialogue.tasks.form import Form
from offhook.dialogue.tasks.task import Task
from offhook.turn import Commit


def offer(state: DialogueState, task: Task, form: Form) -> Moves:
    if form.stage == "more":
        return _ask_for_more(state, task)
    if form.stage == "pick":
        return _listing(state, task, form)
    commit = proposal(state, task, form)
    return (*nearest(commit, task, form), *read_back(commit, state, task))


def nearest(commit: Commit, task: Task, form: Form) -> Moves:
    """Says so where the row is not quite what was wished for."""
    if not (task.search and task.search.ordered):
        return ()
    slot = task.search.slot
    wish, found = form.values.get(slot, DONTCARE), commit.slots[slot]
    if wish in (DONTCARE, found):
        return ()
    return (Move("nearest", (Act("offer", slot, found),), {slot: wish}, slot, ({slot: found},)),)


def proposal(state: DialogueState, task: Task, form: Form) -> Commit:
    """What a yes would store. The read-back is made from this, so the two cannot differ."""
    facts = dict(form.values)
    if task.search:
        facts = dict(task.search.facts(form.options[0], facts))
        # What only narrowed the search is no part of the booking.
        for slot in set(task.search.spec.match) - set(task.required):
            facts.pop(slot, None)
        facts = {n: v for n, v in facts.items() if n in task.slots or n not in task.domain.slots}
    items = tuple(map(task.menu.priced, task.items(state).values())) if task.menu else ()
    if items and all("total" in item for item in items):
        facts["total"] = amount(sum((Decimal(item["total"]) for item in items), Decimal()))
    if state.notes:
        facts["note"] = "; ".join(state.notes)
    before = state.bookings[0] if state.bookings else None
    return Commit(
        task.name,
        facts,
        items,
        task.claim(facts),
        replaces=before.reference if before else None,
        second=state.warned_of_twin or bool(state.others),
        before=before,
    )


def read_back(commit: Commit, state: DialogueState, task: Task) -> Moves:
    acts = [Act("read_back", value=task.name)]
    for item, values in zip(state.items, commit.items, strict=True):
        acts += _acts("confirm", values, task, item)
    acts += _acts("confirm", commit.slots, task)
    kind: Prompt = "second_one" if commit.second else "change_it" if commit.replaces else "question"
    # The question is a move of its own, so that a yes spoken over it still counts.
    return (
        Move("read_back", tuple(acts), commit.slots, task.name, items=commit.items),
        Move(kind, topic=task.name),
    )


def with_next_page(state: DialogueState, task: Task, now: datetime) -> tuple[DialogueState, Moves]:
    """After "anything else?": the rows that have not been offered yet."""
    search = task.search
    if search is None or not (shown := options(state, task, now)):
        return state, ()
    if not search.ordered:
        state = state.with_slot(search.slot, state.frame[search.slot].empty())
    values = task.values(state.frame)
    offered = state.page.offered if state.page and state.page.values == values else tuple(shown)
    rest = [row for row in available(state, task, values, now) if row not in offered]
    if not rest:
        return replace(state, page=None), (remark("no_more"),)
    rows = tuple(search.alternatives(rest, values))
    return replace(state, page=Page(values, rows, offered + rows)), ()


def _listing(state: DialogueState, task: Task, form: Form) -> Moves:
    if task.search is None:
        return ()
    slot, several = task.search.slot, len(form.options) > 1
    facts = tuple(task.search.facts(row, form.values) for row in form.options)
    offers = tuple(Act("offer", slot, row[slot]) for row in form.options)
    listing = Move("options" if several else "option", offers, form.values, task.name, facts)
    if task.spec.is_enquiry and not task.spec.leads_to:
        question = ANYTHING_ELSE
    elif several and not (task.spec.leads_to and task.search.ordered):
        question = Move("pick", tuple(replace(act, act="select") for act in offers))
    elif task.search.ordered:
        question = Move("question", (Act("confirm"),), topic=task.name)
    else:
        kind: Prompt = "question" if task.spec.leads_to else "take_it"
        question = Move(kind, (replace(offers[0], act="confirm"),), topic=task.name)
    others = {n: v for n, v in form.values.items() if n != slot or v != form.options[0][slot]}
    return (*echo(others, state), listing, question)


def _ask_for_more(state: DialogueState, task: Task) -> Moves:
    if task.menu is None or not state.items:
        return (Move("first_item", (Act("request", task.menu.head if task.menu else None),)),)
    fresh = {
        item: values
        for item, values in task.items(state).items()
        if any(state.is_fresh(slot, item) for slot in values)
    }
    acts = tuple(
        a for n, values in fresh.items() for a in _acts("implicit_confirm", values, task, n)
    )
    repeated = Move("items", acts, topic=task.name, items=tuple(fresh.values()))
    # A yes to "anything else?" is not met with the same question.
    more = Move("more_items", (Act("reqmore"),), attempt=int(not (fresh or state.misses)))
    return (*([repeated] if fresh else []), more)


def _acts(name: ActName, facts: Facts, task: Task, item: int | None = None) -> Acts:
    told = (slot for slot in facts if slot in task.domain.slots or slot == "note")
    return tuple(Act(name, slot, facts[slot], item) for slot in told)
