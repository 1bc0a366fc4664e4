"""Loopy belief propagation over the goals of one turn (Ahmad, sections 3.3 and 3.7).

One factor holds the turn. It is a weighted sum of terms, each a product over slots, so its
messages cost terms x slots and not the size of the joint table. A further factor joins each pair
of slots that should differ, and closes a loop with the first.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

# Weights over a slot's goal. The values that nobody has mentioned are one group, with one key.
Weights = dict[str, float]

# How much less likely a caller is to give one value for two slots that should differ.
CLASH = 0.3
_MAX_SWEEPS = 10
_SETTLED = 1e-4


class SlotFactor:
    """One slot's part of a term. Terms share outcomes, which is what makes them cheap."""

    __slots__ = ("total", "weights")

    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self.total = sum(weights.values())


class Term(NamedTuple):
    # Negative where the term takes a case back out of another.
    weight: float
    # One for each slot, in the same order in every term.
    outcomes: Sequence[SlotFactor]


class Exclusion(NamedTuple):
    """Two slots, by position, that are unlikely to share any of these values."""

    first: int
    second: int
    values: frozenset[str]


class Marginals(NamedTuple):
    goals: list[Weights]
    terms: list[float]


def propagate(terms: Sequence[Term], clashes: Sequence[Exclusion]) -> Marginals:
    """Exact without clashes. A message holds only the values at which it is not 1."""
    marginals = _turn_marginals(terms)
    sent: dict[tuple[Exclusion, int], Weights] = {}
    for _ in range(_MAX_SWEEPS if clashes else 0):
        previous, sent = sent, {}
        for clash in clashes:
            for source, target in ((clash.first, clash.second), (clash.second, clash.first)):
                cavity = _divide(marginals.goals[source], previous.get((clash, source), {}))
                sent[clash, target] = {
                    value: 1 - (1 - CLASH) * cavity.get(value, 0.0) for value in clash.values
                }
        marginals = _turn_marginals([_absorb(term, sent) for term in terms])
        if previous and _distance(previous, sent) < _SETTLED:
            break
    return marginals


def _turn_marginals(terms: Sequence[Term]) -> Marginals:
    masses = []
    for mass, outcomes in terms:
        for outcome in outcomes:
            mass *= outcome.total
        masses.append(mass)
    evidence = sum(masses)
    masses = [mass / evidence for mass in masses]
    goals = []
    for column in zip(*[term.outcomes for term in terms], strict=True):
        shares: dict[SlotFactor, float] = {}
        for outcome, mass in zip(column, masses, strict=True):
            if mass:
                shares[outcome] = shares.get(outcome, 0.0) + mass
        goal: Weights = {}
        for outcome, share in shares.items():
            share /= outcome.total
            for value, weight in outcome.weights.items():
                goal[value] = goal.get(value, 0.0) + share * weight
        goals.append(goal)
    return Marginals(goals, masses)


def _divide(belief: Weights, message: Weights) -> Weights:
    cavity = {value: p / message.get(value, 1.0) for value, p in belief.items()}
    total = sum(cavity.values())
    return {value: p / total for value, p in cavity.items()}


def _absorb(term: Term, messages: Mapping[tuple[Exclusion, int], Weights]) -> Term:
    outcomes = list(term.outcomes)
    for (_, slot), message in messages.items():
        weights = outcomes[slot].weights
        outcomes[slot] = SlotFactor({v: w * message.get(v, 1.0) for v, w in weights.items()})
    return Term(term.weight, outcomes)


def _distance(
    before: Mapping[tuple[Exclusion, int], Weights], after: Mapping[tuple[Exclusion, int], Weights]
) -> float:
    return max(abs(m - before[edge][v]) for edge in after for v, m in after[edge].items())
