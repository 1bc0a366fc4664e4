"""Maps a summary action about a slot back to what the line says (F(a, b) in Ahmad §3.8)."""

from dataclasses import replace
from datetime import datetime

from offhook.acts import DONTCARE, Act, Acts, Facts, Move, Place, Purpose
from offhook.dialogue.echo import echo
from offhook.dialogue.moves import Moves
from offhook.dialogue.planning.namesakes import which_of
from offhook.dialogue.policy.summary import Action, Kind
from offhook.dialogue.policy.thresholds import PROPOSABLE, VOLUNTEERED
from offhook.dialogue.replies import which_slot
from offhook.dialogue.state import DialogueState
from offhook.dialogue.tasks.task import Form, Task


def prompt(action: Action, state: DialogueState, task: Task, form: Form) -> Moves:
    slot, item = action.slot or "", form.item
    match action.kind:
        case Kind.ASK:
            # The soonest time is the line's own choice, so it is told however sure the line is.
            ready = task.spec.ready if state.soonest and item is None else None
            chosen = {name: v for name, v in form.values.items() if ready and name == ready.time}
            return (*echo(chosen, state), task.ask(slot, state, form))
        case Kind.ITEM if action.item:
            return (_item_check(action.item, state, task),)
        case Kind.IMPLICIT | Kind.POINTED | Kind.EXACT:
            others: Facts = {name: value for name, value in form.values.items() if name != slot}
            if action.kind is Kind.POINTED and item is None:
                others = _least_sure(others, state)
            # A question about an item names the item, and that is echo enough.
            repeated = echo(others, state) if item is None else ()
            asking = task.ask(slot, state, form)
            if action.kind is Kind.EXACT:
                asking = replace(asking, wording=task.spelling(slot) or asking.wording)
                # Nothing is repeated on top of an apology.
                repeated = () if state.misses or slot in form.values else repeated
            return (*repeated, asking)
        case Kind.CONFIRM:
            return (_confirm(slot, state.frame_of(item)[slot].best[0] or "", item),)
        case Kind.SELECT:
            two = list(state.frame_of(item)[slot].goal)[:2]
            acts = tuple(Act("select", slot, value, item) for value in two)
            options = tuple({slot: value} for value in two)
            return (Move("select", acts, topic=slot, options=options, purpose=Purpose.SELECT),)
        case _:
            return (which_slot(form.values, state),)


def _item_check(item: int, state: DialogueState, task: Task) -> Move:
    """The whole item, since no doubt in the belief shows an option that was never heard."""
    values = task.items(state)[item]
    acts, is_old = task.repeating("confirm", values, item), not state.is_new(item, values)
    return Move("check_item", acts, items=(values,), attempt=is_old, purpose=Purpose.CHECK_ITEM)


def _least_sure(values: Facts, state: DialogueState) -> Facts:
    """A caller notices a wrong value best where it stands alone."""
    repeated = (slot for move in echo(values, state) for slot in move.facts)
    slot = min(repeated, key=lambda name: state.frame[name].best[1], default=None)
    return {slot: values[slot]} if slot else {}


def suggestion(state: DialogueState, task: Task, acts: Acts, now: datetime) -> Move | None:
    """A value that the caller described. The belief knows nothing of it until they say yes."""
    for act in acts:
        if act.act != "describe" or not (act.slot and act.value) or act.slot not in task.slots:
            continue
        slot, is_day = act.slot, task.domain.types[act.slot].name == "date"
        if is_day and (task.problem(slot, act.value, now) or task.spec.manages):
            continue
        described = [a.value for a in acts if (a.act, a.slot) == ("describe", slot) and a.value]
        values = task.suggested(slot, described[:1] if is_day else described, state, acts)
        # A diary's caller who turns one service down may describe another.
        if values and state.denials.get(Place(slot), 0) <= (slot in task.domain.visits):
            if values[1:]:
                return which_of(slot, values)
            asking = (Act("confirm", slot, values[0]),)
            return Move("that_day" if is_day else "suggest", asking, {slot: values[0]}, slot)
    return None


def faint_change(state: DialogueState, task: Task, acts: Acts) -> Move | None:
    """An optional value that is too doubtful to take is asked about, not passed over."""
    if not (state.by_ear or state.asks(Purpose.READ_BACK, Purpose.WHICH_SLOT)):
        return None
    unused = {*task.slots} - {*task.required} - task.heard(state.frame).keys()
    for act in acts:
        if act.act == "inform" and act.slot and act.slot in unused and act.value != DONTCARE:
            value, probability = state.frame[act.slot].best
            if value and value != DONTCARE and PROPOSABLE <= probability < VOLUNTEERED:
                return _confirm(act.slot, value)
    return None


def _confirm(slot: str, value: str, item: int | None = None) -> Move:
    return Move("confirm", (Act("confirm", slot, value, item),), {slot: value}, slot)
