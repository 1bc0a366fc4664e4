"""Which of the values that a reply repeated the caller has had their say on."""

from dataclasses import replace

from offhook.acts import Acts, Place, Purpose, asked_slot, has
from offhook.dialogue.state import DialogueState


def with_echoed(state: DialogueState, proposed: Acts, acts: Acts) -> DialogueState:
    repeated = [act for act in proposed if act.act in ("implicit_confirm", "confirm")]
    if state.by_ear and not acts:
        # The words that were lost may have been an objection.
        repeated = [act for act in repeated if act.act == "confirm"]
    if unsettled := unsettled_slots(state, proposed, acts):
        repeated = [act for act in repeated if act.item or act.slot not in unsettled]
    if any(act.item and act.item not in state.items for act in repeated):
        # Of two like items, "just the one" leaves one that looks as it did, and is still news.
        recounted = {(act.slot, act.item, act.value) for act in acts if act.act == "inform"}
        repeated = [a for a in repeated if not a.item or (a.slot, a.item, a.value) not in recounted]
    echoed = {(Place(act.slot, act.item), act.value) for act in repeated if act.slot}
    return replace(state, echoed=state.echoed | echoed)


def unsettled_slots(state: DialogueState, proposed: Acts, acts: Acts) -> frozenset[str]:
    """Those whose check got no answer, whose echo got a bare no, or whose change was not taken."""
    if not state.by_ear:
        return frozenset()
    checks = (move.wording for move in state.question if move.wording in ("confirm", "select"))
    kind: str | None
    if check := next(checks, None):
        kind = check if all(act.act in ("request", "guess") for act in acts) else None
    else:
        is_bare_no = has(acts, "negate") and all(act.act == "negate" for act in acts)
        kind = "implicit_confirm" if is_bare_no and asked_slot(proposed) else None
    return _overruled(state, acts) | frozenset(
        act.slot
        for act in proposed
        if act.act == kind and act.slot and not act.item and act.slot in state.frame
        if act.value == state.frame[act.slot].best[0]
    )


def _overruled(state: DialogueState, acts: Acts) -> frozenset[str]:
    """The best reading corrects them, too faintly for the belief to follow."""
    if not (has(acts, "negate") or state.asks(Purpose.WHICH_SLOT)):
        return frozenset()
    return frozenset(
        act.slot
        for act in acts
        if act.act == "inform" and act.slot and not act.item and act.slot in state.frame
        if act.value == state.frame[act.slot].runner_up[0]
    )
