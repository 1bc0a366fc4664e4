"""What a caller says of an order in closing it: "that's all, delivery for eight"."""

from collections import defaultdict
from collections.abc import Set
from dataclasses import replace

from offhook.acts import Act, has
from offhook.understanding.consistency import ActSet
from offhook.understanding.meaning import Meaning
from offhook.understanding.orders.clauses import is_finish
from offhook.understanding.orders.hearing import Hearing
from offhook.understanding.orders.units import BREAKS, REFUSALS, REMOVALS

_NO_QUESTION = 0.2


def with_closing_details(
    meaning: Meaning, hearing: Hearing, listed: Set[str], times: Set[str]
) -> Meaning:
    """A listed value with a time in its phrase is meant, though the reader may overlook either."""
    row, marked = hearing.row, hearing.marked
    finish = next((at for at in range(len(row.units)) if is_finish(row, at)), None)
    if finish is None or not marked or marked.marks.acts["question"] > _NO_QUESTION:
        return meaning
    rest = range(finish + 1, len(row.units))
    told = [at for at in rest if row.kind(at) == "other" and not row.units[at].doubtful]
    if len(told) != 2 or row.has("asking", "inverting", *REFUSALS, *REMOVALS, within=rest):
        return meaning
    slots = [row.units[at].informs[0].slot or "" for at in told]
    is_pair = not (listed.isdisjoint(slots) or times.isdisjoint(slots))
    if not is_pair or row.has(*BREAKS, "opener", within=range(*told)):
        return meaning
    for at, slot in zip(told, slots, strict=True):
        meaning = _with_one_of(meaning, {act for act in row.units[at].informs if act.slot == slot})
    return meaning


def _with_one_of(meaning: Meaning, values: Set[Act]) -> Meaning:
    """Several, for a time that may be in the morning or the evening."""
    slots = {act.slot for act in values}
    act_sets: dict[ActSet, float] = defaultdict(float)
    for acts, share in meaning.act_sets.items():
        if has(tuple(acts), "request") or any(act.slot in slots for act in acts):
            act_sets[acts] += share
            continue
        for value in sorted(values, key=str):
            act_sets[acts | {value}] += share / len(values)
    return replace(meaning, act_sets=act_sets)
