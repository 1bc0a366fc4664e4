"""Which sets of acts one turn can hold, given the dialogue so far (Baggia et al., Dialogos)."""

from collections.abc import Collection, Mapping
from heapq import nlargest
from itertools import combinations
from operator import itemgetter

from offhook.acts import Act
from offhook.understanding.context import Context

ActSet = frozenset[Act]

# Callers do name two values for one slot, or deny one slot and fill another, but seldom.
_SELDOM = 0.1


def plausibility(acts: Collection[Act], many: Collection[str]) -> float:
    """0 for acts that contradict one another. The `many` slots can hold several values."""
    factor = 1.0
    for one, other in combinations(acts, 2):
        names = {one.act, other.act}
        same_slot = one.slot == other.slot
        if names in ({"affirm", "negate"}, {"choose"}, {"note"}):
            return 0.0
        if names == {"inform", "deny"}:
            if same_slot and one.value == other.value:
                return 0.0
            factor *= 1.0 if same_slot else _SELDOM
        elif (
            same_slot
            and one.slot
            and one.slot not in many
            and names <= {"inform", "unlisted", "change"}
        ):
            factor *= _SELDOM
    return factor


def contradicts_history(acts: Collection[Act], context: Context) -> bool:
    """Denying a value for one slot, when it is another slot that holds it.

    Nor does an answer such as "after we go to church" put a strange word in a slot that is settled.
    """
    answers = any(act.act == "inform" and act.slot in context.requested for act in acts)
    settled = context.held.keys() - {*context.requested} if answers else set()
    return any(act.act == "unlisted" and act.slot in settled for act in acts) or any(
        act.act == "deny"
        and act.value in context.held.values()
        and context.held.get(act.slot or "") != act.value
        for act in acts
    )


def without_false_assent(acts: ActSet, context: Context) -> ActSet:
    """A yes agrees to nothing if it changes a value that awaited it: "yes, but make it two"."""
    if Act("affirm") in acts and any(_disputes(act, context.confirming) for act in acts):
        return acts - {Act("affirm")}
    return acts


def _disputes(act: Act, confirming: Mapping[str, str]) -> bool:
    if act.slot is None or act.slot not in confirming:
        return False
    if act.value == confirming[act.slot]:
        return act.act == "deny"
    return act.act in ("inform", "change", "unlisted")


def likeliest_sets(chances: Mapping[Act, float], count: int) -> list[tuple[ActSet, float]]:
    """The likeliest sets of acts, were each act made independently with its own chance."""
    sets: list[tuple[ActSet, float]] = [(frozenset(), 1.0)]
    for act, chance in chances.items():
        grown = [(acts | {act}, p * chance) for acts, p in sets]
        sets = nlargest(count, grown + [(a, p * (1 - chance)) for a, p in sets], key=itemgetter(1))
    return sets
