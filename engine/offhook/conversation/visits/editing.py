"""Small changes to a turn's readings."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from offhook.acts import Act, Acts, Reading, Readings


def edited(readings: Readings, added: Sequence[Act], goes: Callable[[Act], bool]) -> Readings:
    merged: dict[Acts, Reading] = {}
    for each in readings:
        acts = (*(act for act in each.acts if not goes(act)), *added)
        before = merged.get(acts, replace(each, acts=acts, probability=0.0))
        merged[acts] = replace(before, probability=before.probability + each.probability)
    return tuple(sorted(merged.values(), key=lambda reading: -reading.probability))


def values_in(acts: Acts, name: str, slot: str | None) -> list[str]:
    return [act.value for act in acts if slot and (act.act, act.slot) == (name, slot) and act.value]
