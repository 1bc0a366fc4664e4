"""A value that the caller has turned down is not proposed again for want of a better."""

from dataclasses import replace

from offhook.acts import Acts, has
from offhook.dialogue.belief.frame import Frame
from offhook.dialogue.policy.summary import is_dictated
from offhook.dialogue.state import DialogueState
from offhook.domain.model import Domain


def without_refused(
    state: DialogueState, before: Frame, proposed: Acts, acts: Acts, domain: Domain
) -> DialogueState:
    given = {act.slot: act.value for act in acts if act.act == "inform" and act.item is None}
    named: dict[str, str] = {}
    if has(proposed, "which_slot") and state.proposal:
        named = {slot: value for slot, value in state.proposal.slots.items() if slot in given}
        # The row that was read back may only have been the nearest to what was heard.
        named |= {s: v for s in named if (v := before[s].best[0]) and v == given[s]}
    elif has(acts, "negate"):
        repeated = (act for act in proposed if act.act in ("confirm", "implicit_confirm"))
        named = {a.slot: a.value for a in repeated if a.slot and a.value and a.item is None}
    alone = [act.slot for act in proposed if act.act == "confirm"] if not given else []
    # Asked what to change, nobody gives what was just read back: it was misheard again.
    misheard = state.by_ear and has(proposed, "which_slot") and not has(acts, "affirm")
    misheard = misheard and given == named and all(act.slot in named for act in acts if act.slot)
    # Nor does anybody say no with nothing but the same name: "no, Stephen" was heard as Steven.
    echoes = state.by_ear and not has(acts, "affirm") and given.items() <= named.items()
    for slot, value in named.items():
        if slot not in state.frame:
            continue
        # Any doubt of the no would bring a name back, once its successor is refused too.
        replaced = given.get(slot, value) != value or alone == [slot]
        replaced |= echoes and [*given] == [slot] and has(acts, "negate")
        if misheard or (replaced and is_dictated(domain.slots[slot])):
            belief = state.frame[slot].without(value)
            state = state.with_slot(slot, replace(belief, dropped=belief.dropped | {value}))
    return state
