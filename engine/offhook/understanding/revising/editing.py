"""Small changes to what a hearing means."""

from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import replace

from offhook.acts import Act
from offhook.understanding.consistency import ActSet
from offhook.understanding.meaning import Meaning


def edited(
    meaning: Meaning, added: Collection[Act], goes: Callable[[Act], bool] = lambda act: False
) -> Meaning:
    act_sets: dict[ActSet, float] = defaultdict(float)
    for acts, share in meaning.act_sets.items():
        act_sets[frozenset(act for act in acts if not goes(act)).union(added)] += share
    return replace(meaning, act_sets=act_sets)


def rewritten(meaning: Meaning, instead: Callable[[Act], Act]) -> Meaning:
    act_sets: dict[ActSet, float] = defaultdict(float)
    for acts, share in meaning.act_sets.items():
        act_sets[frozenset(map(instead, acts))] += share
    places = {instead(act): at for act, at in meaning.places.items()}
    return replace(meaning, act_sets=act_sets, places=places)


def chance(meaning: Meaning, act: Act) -> float:
    return sum(share for acts, share in meaning.act_sets.items() if act in acts)
