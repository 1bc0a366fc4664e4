"""Weighs a whole n-best list: the probability of each act, given how this recogniser errs."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from offhook import nbest
from offhook.acts import DONTCARE, Act, Place
from offhook.understanding.classifier import in_general, in_particular
from offhook.understanding.context import Context
from offhook.understanding.likeness import likenesses
from offhook.understanding.meaning import Meaning
from offhook.understanding.odds import logit
from offhook.understanding.weights import (
    ACT_SEPARATOR,
    Features,
    Floats,
    Weights,
    act_of,
    column_of,
)

# An act counts as heard if one hearing gives it this much.
_HEARD = 0.02
# Recognisers are too sure of their first choice, so scores are also tried flattened.
_FLAT = 0.3
# The trait of values that exclude one another. Weights without it were fitted to each act alone.
_CONTESTED = "contested"
# Higher log odds than these could overflow.
_SURE = 300.0


@dataclass(frozen=True, slots=True)
class ReadHearing:
    meaning: Meaning
    # Its log probability after rescoring, and as the recogniser gave it.
    score: float
    first_pass: float


@dataclass(frozen=True, slots=True)
class Evidence:
    """What a list says about the turn, and about each act that it may hold."""

    features: Features
    # The log odds before weighing, the columns and the traits.
    acts: Mapping[Act, tuple[float, tuple[str, ...], Features]]
    # For each act, a number that it shares with the acts that it excludes.
    contests: Mapping[Act, int]


def gather(
    hearings: Sequence[ReadHearing], context: Context, intention: Features, usual: Collection[Act]
) -> Evidence:
    """The `usual` acts have weights of their own, and are weighed even if no hearing holds them."""
    views = {name: nbest.shares(scores) for name, scores in _views(hearings)}
    chances = [_marginals(hearing.meaning) for hearing in hearings]
    heard = dict.fromkeys(act for one in chances for act, p in one.items() if p > _HEARD)
    shares = {
        act: {
            name: sum(w * one.get(act, 0.0) for w, one in zip(view, chances, strict=True))
            for name, view in views.items()
        }
        for act in heard
    }
    by_slot: dict[tuple[str, str | None], float] = defaultdict(float)
    for act, viewed in shares.items():
        by_slot[act.act, act.slot] += viewed["flat"]
    doubt = -sum(w * math.log(w) for w in views["rescored"] if w)
    weighed = [*(heard | in_particular(dict.fromkeys(usual, 1.0), context, ""))]
    valued = {a: a.value for a in weighed if a.slot and a.value and a.value != DONTCARE}
    said = [hearing.meaning.sentence.words for hearing in hearings]
    alike = dict(zip(valued, likenesses(said, views["flat"], [*valued.values()]), strict=True))
    sole = _sole_values(weighed, chances)
    acts = {}
    for act in weighed:
        share, like = shares.get(act), alike.get(act, {})
        traits = {"bias": 1.0, "doubt": doubt / 2, **dict.fromkeys(_flags(act, context), 1.0)}
        traits["rivals"] = by_slot[act.act, act.slot]
        if share:
            traits["rivals"] -= share["flat"]
            traits |= {"heard": 1.0, "best": chances[0].get(act, 0.0), **share}
            traits |= {f"{name} odds": logit(p) / 4 for name, p in share.items()}
            traits["doubt of heard"] = doubt * share["flat"]
        else:
            traits["unheard"] = 1.0
        kind = "value" if like else "other"
        named = dict(zip(_names(kind, act.act, *traits), [*traits.values()] * 2, strict=True))
        named |= {f"heard {t}": v for t, v in like.items()} if share else like
        if act in sole:
            named[_CONTESTED] = 1.0
        general = in_general(act, context)
        own = (column_of(general),) if general in usual else ()
        columns = (f"{act.act} {general.slot} {kind}", *own)
        acts[act] = (logit(share["rescored"] if share else 0.0), columns, named)
    numbers: dict[object, int] = {}
    contests = {act: numbers.setdefault(sole.get(act, act), len(numbers)) for act in weighed}
    features = {**_words(hearings, views["flat"]), **_prompt(context), **intention}
    return Evidence(features, acts, contests)


def usual_acts(weights: Weights) -> dict[Act, None]:
    return dict.fromkeys(act_of(column) for column in weights.columns if ACT_SEPARATOR in column)


def weigh(weights: Weights, evidence: Evidence) -> dict[Act, float]:
    totals = weights.column_scores(evidence.features)
    scores = np.array(
        [odds + weights.score(totals, own, traits) for odds, own, traits in evidence.acts.values()]
    )
    if _CONTESTED in weights.traits:
        chances, _ = contested(scores, np.array([*evidence.contests.values()], np.intp))
    else:
        chances = expit(scores)
    return dict(zip(evidence.acts, chances.tolist(), strict=True))


def contested(scores: Floats, contests: NDArray[np.intp]) -> tuple[Floats, float]:
    """Each act's chance where at most one of each contest is made, and the log normaliser."""
    odds = np.exp(np.minimum(scores, _SURE))
    totals = 1 + np.bincount(contests, odds)
    return odds / totals[contests], float(np.log(totals).sum())


def _sole_values(acts: Sequence[Act], chances: Sequence[Mapping[Act, float]]) -> dict[Act, Place]:
    """A slot is given one value, unless some hearing gives it two: "Friday, no, Saturday"."""
    places = {act: Place(act.slot, act.item) for act in acts if act.act == "inform" and act.slot}
    several = set()
    for one in chances:
        given = Counter(places[act] for act, p in one.items() if p > 0.5 and act in places)
        several |= {place for place, count in given.items() if count > 1}
    return {act: place for act, place in places.items() if place not in several}


@lru_cache(maxsize=4096)
def _names(kind: str, act: str, *traits: str) -> list[str]:
    """Each trait has a weight for all acts of its kind, and one for this act."""
    return [f"{prefix} {trait}" for prefix in (kind, f"{kind} {act}") for trait in traits]


def _views(hearings: Sequence[ReadHearing]) -> Iterator[tuple[str, list[float]]]:
    """Several ways to share belief among the hearings. Training learns how far to trust each."""
    yield "rescored", [hearing.score for hearing in hearings]
    yield "flat", [_FLAT * hearing.score for hearing in hearings]
    yield "first pass", [_FLAT * hearing.first_pass for hearing in hearings]
    # Wu, eq. 3 and 5: the recogniser's and the n-gram's scores, and the best intention HMM's.
    fits = [h.meaning.likelihoods for h in hearings]
    if found := [float(fit.max()) for fit in fits if fit is not None]:
        best = [max(found) if fit is None else float(fit.max()) for fit in fits]
        yield "intention", [_FLAT * (h.score + b) for h, b in zip(hearings, best, strict=True)]


def _marginals(meaning: Meaning) -> dict[Act, float]:
    chances: dict[Act, float] = defaultdict(float)
    for acts, share in meaning.act_sets.items():
        for act in acts:
            chances[act] += share
    return chances


def _flags(act: Act, context: Context) -> Iterator[str]:
    if act.slot in context.asked:
        yield "asked"
    elif context.asked:
        yield "other asked"
    if act.slot and act.value:
        if context.held.get(act.slot) == act.value:
            yield f"held at {context.prompt}"
        elif act.slot in context.held:
            yield f"changes at {context.prompt}"
    for said in context.acts:
        if act.slot and said.slot == act.slot:
            yield f"line {said.act} {said.value == act.value}"


def _words(hearings: Sequence[ReadHearing], shares: Sequence[float]) -> Features:
    found: dict[str, float] = defaultdict(float)
    for hearing, share in zip(hearings, shares, strict=True):
        words = hearing.meaning.sentence.words
        pairs = (f"{one} {two}" for one, two in pairwise(("<s>", *words, "</s>")))
        for gram in dict.fromkeys((*words, *pairs)):
            found[gram] += share
    return {gram: math.sqrt(share) for gram, share in found.items()}


def _prompt(context: Context) -> Features:
    said = (f"line: {act.act} {act.slot}" for act in context.acts)
    held = (f"held: {slot}" for slot in context.held)
    return dict.fromkeys(("bias:", f"prompt: {context.prompt}", *said, *held), 1.0)
