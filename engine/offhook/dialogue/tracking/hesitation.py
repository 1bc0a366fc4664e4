"""What a hesitant voice does to the belief. It can add a check, and never takes one away."""

from dataclasses import replace

from offhook.acts import DONTCARE, Acts
from offhook.dialogue.policy.thresholds import FAINT
from offhook.dialogue.state import DialogueState

# How much of a value's probability the most uncertain voice moves to "some other value".
_MOST_DOUBT = 0.35


def with_hesitation(state: DialogueState, acts: Acts, uncertain: float) -> DialogueState:
    """Weakens the values that this turn gave."""
    if uncertain <= FAINT:
        return state
    kept = 1 - _MOST_DOUBT * (uncertain - FAINT) / (1 - FAINT)
    given = {(a.slot, a.item) for a in acts if a.act == "inform" and a.slot and a.value != DONTCARE}
    for slot, item in given:
        frame = state.frame if item is None else state.items.get(item, {})
        if belief := frame.get(slot):
            doubted = replace(
                belief,
                goal={value: p * kept for value, p in belief.goal.items()},
                other=belief.other + (1 - kept) * belief.heard,
                grounded=belief.grounded * kept,
                hesitant=uncertain,
            )
            state = state.with_slot(slot, doubted, item)
    return state
