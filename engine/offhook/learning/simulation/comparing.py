"""What the line made of a turn in words, set against what the simulated caller did."""

from dataclasses import replace

from offhook.acts import Act, Acts
from offhook.learning.simulation.error_profiles import Slip

_SAME_AS = {"wish": "inform", "that_is_all": "negate"}
_IDLE = ("ack", "thankyou", "hello")


def as_callers_act(acts: Acts) -> frozenset[Act]:
    """In a simulated caller's terms: a wish is informed, and stands for the values in it."""
    wished = {act.slot for act in acts if act.act == "wish"}
    return frozenset(
        replace(act, act=_SAME_AS.get(act.act, act.act), item=act.item and 1)  # type: ignore[arg-type]
        for act in acts
        if act.act not in _IDLE
        and (act.act == "wish" or act.slot not in wished)
        and (act.act, act.value) != ("wish", "~any")
        # One is what an item without a number means.
        and not (act.item and act.value == "1")
    )


def is_right(meant: Acts, heard: Acts) -> bool:
    return as_callers_act(meant) == as_callers_act(heard)


def slips(meant: Acts, heard: Acts) -> dict[Act, Slip]:
    """What became of each act that was not understood."""
    said, got = as_callers_act(meant), as_callers_act(heard)
    return {act: _slip(act, got - said, is_all=not got and len(said) > 1) for act in said - got}


def _slip(lost: Act, extra: frozenset[Act], is_all: bool) -> Slip:
    if not extra:
        return "rejected" if is_all else "dropped"
    if any((lost.act, lost.slot) == (found.act, found.slot) for found in extra):
        return "substituted"
    if any(lost.value and (lost.act, lost.value) == (found.act, found.value) for found in extra):
        return "slot"
    if any({lost.act, found.act} == {"affirm", "negate"} for found in extra):
        return "yes_no"
    return "replaced"
