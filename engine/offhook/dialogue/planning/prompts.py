"""Maps a summary action about a slot back to what the line says (F(a, b) in Ahmad §3.8)."""

from offhook.acts import Act, Facts, Move, Place, Prompt
from offhook.dialogue.moves import Moves
from offhook.dialogue.policy.summary import Action, Kind
from offhook.dialogue.state import DialogueState
from offhook.dialogue.tasks.form import Form
from offhook.dialogue.tasks.task import Task

_SPELLABLE = ("name", "address")


def prompt(action: Action, state: DialogueState, task: Task, form: Form) -> Moves:
    slot, item = action.slot or "", form.item
    match action.kind:
        case Kind.ASK:
            return (ask(slot, state, task, form),)
        case Kind.IMPLICIT:
            others = {name: value for name, value in form.values.items() if name != slot}
            # A question about an item names the item, and that is echo enough.
            repeated = echo(others, state) if item is None else ()
            return (*repeated, ask(slot, state, task, form))
        case Kind.CONFIRM:
            value = state.frame_of(item)[slot].best[0] or ""
            return (Move("confirm", (Act("confirm", slot, value, item),), {slot: value}, slot),)
        case Kind.SELECT:
            two = list(state.frame_of(item)[slot].goal)[:2]
            acts = tuple(Act("select", slot, value, item) for value in two)
            return (Move("select", acts, topic=slot, options=tuple({slot: v} for v in two)),)
        case _:
            return (which_slot(form.values, state),)


def which_slot(values: Facts, state: DialogueState) -> Move:
    # In an order, a list of slots would leave out the items.
    listed = {} if state.items else values
    return Move("which_slot", (Act("which_slot"),), listed, attempt=state.misses if values else 0)


def echo(values: Facts, state: DialogueState) -> Moves:
    fresh = {slot: value for slot, value in values.items() if state.is_fresh(slot)}
    acts = tuple(Act("implicit_confirm", slot, value) for slot, value in fresh.items())
    return (Move("implicit_confirm", acts, fresh),) if fresh else ()


def ask(slot: str, state: DialogueState, task: Task, form: Form) -> Move:
    denials = state.denials.get(Place(slot, form.item), 0)
    acts: tuple[Act, ...] = (Act("request", slot, item=form.item),)
    kind: Prompt = "request"
    options: tuple[Facts, ...] = ()
    if denials and (type_name := task.domain.slots[slot].type.name) in _SPELLABLE:
        kind = "spell_name" if type_name == "name" else "spell_address"
    elif task.menu and form.item is not None and slot != task.menu.head:
        head = task.menu.head
        acts = (Act("implicit_confirm", head, form.values[head], form.item), *acts)
        choices = task.menu.choices(slot, form.values) if slot in task.menu.spec.match else []
        options = tuple({slot: choice} for choice in choices)
    items = (form.values,) if len(acts) > 1 else ()
    return Move(kind, acts, {}, slot, options, items, attempt=max(state.misses, denials))
