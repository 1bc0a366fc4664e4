"""Finds the likeliest ways to share a turn's values out among items.

It is a beam search over each unit's uses and over where items begin. What the domain knows weighs
on each way: an item has one head, one count, and one value of each slot that holds one.
"""

from heapq import nlargest
from operator import itemgetter

from offhook.understanding.orders.cues.relations import amends
from offhook.understanding.orders.evidence import Evidence, Use
from offhook.understanding.orders.hearing import Hearing
from offhook.understanding.orders.units import PLACES, QUALITIES

# All that is said about one item.
Group = tuple[Use, ...]
Grouped = tuple[Group, ...]

_BEAM = 16
# Ways below this share of the best are dropped.
_UNLIKELY = 1e-4
# The weight of a second value where one belongs, and of options that belong to no item.
_TWICE, _ADRIFT = 0.01, 0.005
# That of an item whose head is left to be understood: "and a small with oat milk".
_ELLIPTICAL = 0.3


def decode(hearing: Hearing, evidence: Evidence) -> list[tuple[Grouped, float]]:
    """The weights do not add up to 1."""
    beam: list[tuple[Grouped, float]] = [((), 1.0)]
    for step in evidence.steps():
        longer = [
            (grown, weight * chance * fit)
            for use, chance in step.uses.items()
            if chance > _UNLIKELY
            for groups, weight in beam
            for grown, fit in _with(groups, use, hearing, evidence)
        ]
        beam = nlargest(_BEAM, longer, key=itemgetter(1))
        beam = [(way, p / beam[0][1]) for way, p in beam if p > _UNLIKELY * beam[0][1]]
    return [(way, p * _wholeness(way, hearing) if way[1:] else p) for way, p in beam]


def _with(
    groups: Grouped, use: Use | None, hearing: Hearing, evidence: Evidence
) -> list[tuple[Grouped, float]]:
    if use is None:
        return [(groups, 1.0)]
    if not groups:
        return [(((use,),), 1.0)]
    last = groups[-1]
    starts = evidence.starts_item(last[-1].at, use.at)
    stances = {each.stance for each in last if each.kind == "head"}
    if stances == {"was"}:
        # "Instead of the latte," waits for what is to replace it.
        starts *= _TWICE * _TWICE
    if is_one_of_the_answers((use,), hearing) and is_one_of_the_answers(last, hearing):
        starts = max(starts, 1 - _TWICE)
    fit = _fit(last, use, hearing)
    return [
        ((*groups[:-1], (*last, use)), max(1 - starts, _TWICE * _TWICE) * fit),
        ((*groups, (use,)), starts * _wholeness(groups, hearing)),
    ]


def _fit(group: Group, use: Use, hearing: Hearing) -> float:
    """How well one more use goes with those of an item."""
    row = hearing.row
    if (use.stance == "ask") != any(each.stance == "ask" for each in group):
        return _TWICE
    corrects = amends(row, range(group[-1].at + 1, use.at))
    if use.kind == "pointer":
        if row.kind(use.at) in PLACES and any(each.kind in ("count", "pointer") for each in group):
            # "Two lattes, both iced", but not "one iced and the other hot".
            return 1.0 if row.kind(use.at) == "all" else _TWICE * _TWICE
        named = any(each.kind == "head" and not row.units[each.at].short for each in group)
        return _TWICE if named and row.kind(use.at) not in ("it", "all") else 1.0
    if use.kind not in ("head", "option", "count"):
        return 1.0
    fit = 1.0
    for rival in (e for e in group if e.informs and e.informs[0].slot == use.informs[0].slot):
        if use.kind == "head":
            fit = min(fit, _fit_of_heads(rival, use, hearing))
        elif rival.stance == use.stance == "wanted" and rival.informs != use.informs:
            corrects = corrects or amends(row, range(rival.at + 1, use.at))
            fit = 1.0 if corrects or is_second_choice(hearing, rival, use) else _TWICE
    return fit


def is_second_choice(hearing: Hearing, first: Use, second: Use) -> bool:
    """One kebab "with chilli and garlic" has both, though the menu has it choose."""
    row, pair = hearing.row, (first, second)
    if second.at != first.at + 2 or row.kind(first.at + 1) != "and":
        return False
    if not all((use.kind, use.stance) == ("option", "wanted") for use in pair):
        return False
    slot = first.informs[0].slot
    is_choice = slot == second.informs[0].slot and any(
        slot in key for key in hearing.columns.choices
    )
    is_one = not row.has("count") and (row.has("a") or hearing.latest_count < 2)
    return is_choice and is_one and row.kind(second.at + 1) != "head"


def _fit_of_heads(first: Use, second: Use, hearing: Hearing) -> float:
    row, stances = hearing.row, (first.stance, second.stance)
    if stances in (("ref", "wanted"), ("was", "wanted"), ("wanted", "was"), ("ask", "ask")):
        return 1.0
    if set(first.informs) & set(second.informs) and second.stance in (first.stance, "ref"):
        # "A korma, the lamb one", but not "a latte and a latte".
        return _TWICE if row.follows(second.at, *QUALITIES) in ("a", "count", "more") else 1.0
    if stances != ("wanted", "wanted"):
        return 0.0
    # In "a korma, make that two, and rice", the change is over before the rice.
    joins = (at for at in range(first.at, second.at) if row.kinds[at] == "and" and not row.cues[at])
    if amends(row, range(max(joins, default=first.at) + 1, second.at)):
        return 1.0
    # "Mocha latte" is one drink.
    return 5 * _TWICE if second.at == first.at + 1 else 0.0


def _wholeness(groups: Grouped, hearing: Hearing) -> float:
    """How well the last of these stands as an item, in a turn that has others."""
    group, row = groups[-1], hearing.row
    opens = group[0].kind == "count" or row.follows(group[0].at, *QUALITIES) == "a"
    if any(use.kind == "head" or use.stance == "ask" for use in group):
        return 1.0
    if any(use.kind == "pointer" and row.kind(use.at) != "all" for use in group):
        return 1.0
    if opens and group[-1].kind == "unknown":
        return _ELLIPTICAL
    if all(use.kind == "count" for use in group) and row.kind(group[0].at + 1) != "to":
        return _ELLIPTICAL if hearing.may_have_order and not groups[1:] else _ADRIFT * _ADRIFT
    if opens or is_one_of_the_answers(group, hearing):
        return _ELLIPTICAL if groups[1:] or hearing.may_have_order else _TWICE
    answers = hearing.may_have_order and (not groups[1:] or group[0].kind == "pointer")
    return _ELLIPTICAL if answers else _ADRIFT


def is_one_of_the_answers(group: Group, hearing: Hearing) -> bool:
    """ "What size?" "Large and small." Not of a choice, since a dish may have two sauces."""
    row, chosen = hearing.row, {slot for _, slot in hearing.columns.choices}
    asked = {*hearing.context.requested} - chosen
    answers = [
        at
        for at, unit in enumerate(row.units)
        if row.kind(at) == "option" and unit.informs[0].slot in asked
    ]
    if len(answers) < 2 or not any(use.at in answers for use in group):
        return False
    between = range(answers[0], answers[-1])
    return row.has("and", "count", within=between) and not amends(row, between)
