"""Reading rows out."""

from dataclasses import replace
from typing import TYPE_CHECKING

from offhook.acts import (
    Act,
    Facts,
    Move,
    Purpose,
)
from offhook.dialogue.echo import echo
from offhook.dialogue.moves import ANYTHING_ELSE, Moves
from offhook.dialogue.state import DialogueState
from offhook.dialogue.tasks.search.availability import days_wished
from offhook.dialogue.tasks.task import Form
from offhook.domain.model import ARRIVAL, OFFERED_DAY, PREFERENCE
from offhook.languages.wish import ANY

if TYPE_CHECKING:
    from offhook.dialogue.tasks.search.searching import Searching


def listing_moves(task: "Searching", state: DialogueState, form: Form) -> Moves:
    slot, several = task.search.slot, len(form.options) > 1
    facts = tuple(task.search.facts(row, form.values) for row in form.options)
    offers = tuple(Act("offer", slot, row[slot]) for row in form.options)
    told = {**form.values, **_how_found(task, state, form)}
    listing = Move("options", offers, told, task.name, facts, purpose=Purpose.ROWS)
    if not several:
        listing = replace(listing, wording="option", purpose=Purpose.ONE_ROW)
    enquires = task.search.ordered and not task.books
    acts = (Act("confirm") if enquires else replace(offers[0], act="confirm"),)
    if task.spec.is_enquiry and not task.spec.leads_to:
        question = ANYTHING_ELSE
    elif several and not (task.spec.leads_to and task.search.ordered):
        choices = tuple(replace(act, act="select") for act in offers)
        question = Move("pick", choices, purpose=Purpose.PICK_A_ROW)
    elif enquires or task.spec.leads_to:
        question = Move("question", acts, topic=task.name, purpose=Purpose.GO_AHEAD)
    else:
        question = Move("take_it", acts, topic=task.name, purpose=Purpose.TAKE_THE_ROW)
    others = {n: v for n, v in form.values.items() if n != slot or v != form.options[0][slot]}
    wish = task.wishes(form.values).get(slot)
    ends = tuple({ARRIVAL: row[ARRIVAL]} for row in form.options if ARRIVAL in row)
    arrivals = (Move("arrives", options=ends),) if wish and wish.has("arriving") and ends else ()
    return (*echo(others, state), listing, *arrivals, question)


def _how_found(task: "Searching", state: DialogueState, form: Form) -> Facts:
    """The day that the search settled on, and what the one offer is best at."""
    found, day = {}, task.search.day_slot or ""
    if days_wished(task, form.values):
        found[OFFERED_DAY] = form.options[0][day]
    wish = task.wishes(form.values).get(task.search.slot)
    turned_down = state.page or task.wishes(form.values).get(day, ANY).has("passed")
    if wish and wish.preference and not (turned_down or form.options[1:]):
        found[PREFERENCE] = wish.preference
    return found
