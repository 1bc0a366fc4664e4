"""Gives a dish its place among its like: "the second korma"."""

from collections.abc import Mapping
from dataclasses import replace

from offhook.languages.value_type import Words
from offhook.understanding.orders.units import Unit


def with_ranks(
    units: list[Unit], said: Words, ranks: Mapping[str, str], cues: Mapping[Words, str]
) -> list[Unit]:
    found: list[Unit] = []
    for unit in units:
        at = unit.start - 1
        is_ranked = unit.kind == "head" and at > 0 and said[at] in ranks
        if is_ranked and cues.get(said[at - 1 : at]) == "the" and found[-1].start in (at - 1, at):
            # "The second" has been taken for a date.
            found[-1:] = [Unit("the", at - 1, at)] if found[-1].start < at else []
            found += [Unit("portion", at, at + 1), replace(unit, rank=ranks[said[at]])]
        else:
            found.append(unit)
    return found
