"""A domain's typical turns, by which an error rate is turned into a level of noise."""

from collections.abc import Sequence
from datetime import datetime
from math import exp, inf
from random import Random
from statistics import fmean

from offhook.acts import Act, Acts
from offhook.domain.model import Domain

_OPENS_WITH = 0.4
_HALVINGS, _LOUDEST = 40, 1e3


def typical_turns(domain: Domain, random: Random, now: datetime) -> list[tuple[Acts, str | None]]:
    """The acts and intents of one smooth call for the task that asks for the most."""

    def inform(slot: str, item: int | None = None) -> Act:
        return Act("inform", slot, domain.slots[slot].type.sample(random, now)[1], item)

    name, task = max(
        domain.tasks.items(), key=lambda pair: (bool(pair[1].items), len(pair[1].slots))
    )
    told = [inform(slot) for slot in task.slots or task.optional]
    first = round(_OPENS_WITH * len(told))
    opening, later = told[:first], [*told[first:], Act("affirm")]
    if items := task.items:
        opening += [inform(slot, 1) for slot in (*items.slots, *items.optional[:2])]
        later.append(Act("negate"))
    return [(tuple(opening), name), *(((act,), None) for act in later)]


def noise_for(error_rate: float, exposures: Sequence[float]) -> float:
    """The level at which these turns go wrong that often, each with 1 - exp(-level * exposure)."""
    if not 0 < error_rate < 1:
        return inf if error_rate else 0.0
    low, high = 0.0, _LOUDEST
    for _ in range(_HALVINGS):
        level = (low + high) / 2
        too_quiet = fmean(1 - exp(-level * exposure) for exposure in exposures) < error_rate
        low, high = (level, high) if too_quiet else (low, level)
    return high
