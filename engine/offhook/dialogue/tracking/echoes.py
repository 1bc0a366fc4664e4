"""Which of the values that a reply repeated the caller has had their say on."""

from dataclasses import replace

from offhook.acts import Acts, Place, asked_slot, has
from offhook.dialogue.state import DialogueState


def with_echoed(state: DialogueState, proposed: Acts, acts: Acts) -> DialogueState:
    repeated = [act for act in proposed if act.act in ("implicit_confirm", "confirm")]
    if unsettled := unsettled_slots(state, proposed, acts):
        repeated = [act for act in repeated if act.item or act.slot not in unsettled]
    echoed = {(Place(act.slot, act.item), act.value) for act in repeated if act.slot}
    return replace(state, echoed=state.echoed | echoed)


def unsettled_slots(state: DialogueState, proposed: Acts, acts: Acts) -> frozenset[str]:
    """Those whose check got no answer, or whose echo got a no that says nothing more."""
    if not state.by_ear:
        return frozenset()
    checks = (move.wording for move in state.question if move.wording in ("confirm", "select"))
    if check := next(checks, None):
        kind = check if all(act.act in ("request", "guess") for act in acts) else None
    else:
        is_bare_no = has(acts, "negate") and all(act.act == "negate" for act in acts)
        kind = "implicit_confirm" if is_bare_no and asked_slot(proposed) else None
    return frozenset(
        act.slot
        for act in proposed
        if act.act == kind and act.slot and not act.item and act.slot in state.frame
        if act.value == state.frame[act.slot].best[0]
    )
