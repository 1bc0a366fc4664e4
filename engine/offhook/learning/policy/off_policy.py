"""A Natural Actor-Critic step from calls that other policies held.

A live policy takes its likeliest action, so importance ratios would be unbounded wherever the new
policy differs. Instead the policy μ behind the logs is estimated from them, and the score functions
are taken under μ. That makes the critic on-policy: its coefficients w give the advantage
A(b, a) = w · ∇log μ(a | b), and adding w to a policy's weights turns π into π exp(A).

Where the logs always do the same thing, the scores vanish and so does the step: such logs cannot
say what else would have worked.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax

from offhook.dialogue.policy.learned import SIZE, Vector, basis
from offhook.dialogue.policy.summary import Choice
from offhook.learning.policy.actor_critic import score
from offhook.learning.policy.logged import LoggedCall
from offhook.learning.simulation.simulator import Reward

# A choice that μ makes more surely than this had no alternative. Left in, it would be blamed for
# the trouble that led to it.
_FOREGONE = 0.9
# Fewer calls with an alternative than this give only noise.
LEAST_CALLS = 30
# Only enough to keep μ's weights finite where the logs never vary.
_BEHAVIOUR_RIDGE = 0.001
# The variance of a feature's advantage, before any call is seen.
_PRIOR_VARIANCE = 1.0


@dataclass(frozen=True)
class PolicyStep:
    # None where too few calls held an alternative.
    change: Vector | None
    # The calls with a choice that the logs also show being made another way.
    telling_calls: int


def step_from(calls: Sequence[LoggedCall], reward: Reward) -> PolicyStep:
    choices = [choice for call in calls for choice in call.choices]
    if not choices:
        return PolicyStep(None, 0)
    behaviour = _behaviour(choices)
    scores = np.zeros((len(calls), SIZE))
    for total, call in zip(scores, calls, strict=True):
        for choice in call.choices:
            if softmax(basis(choice.summary) @ behaviour).max() < _FOREGONE:
                total += score(behaviour, choice.summary, choice.taken)
    telling_calls = int(scores.any(axis=1).sum())
    rewards = np.array([reward.of(call.ending, call.turns, call.mishaps) for call in calls])
    if telling_calls < LEAST_CALLS or not rewards.var():
        return PolicyStep(None, telling_calls)
    # One batch has no later one to mend its noise, so the ridge is that of the posterior mean.
    scores -= scores.mean(axis=0)
    fisher = scores.T @ scores + rewards.var() / _PRIOR_VARIANCE * np.eye(SIZE)
    change: Vector = np.linalg.solve(fisher, scores.T @ rewards).astype(np.float64)
    return PolicyStep(change, telling_calls)


def _behaviour(choices: Sequence[Choice]) -> Vector:
    """The softmax policy under which these choices are likeliest."""
    rows = np.vstack([basis(choice.summary) for choice in choices])
    sizes = np.array([len(choice.summary.actions) for choice in choices])
    starts = np.cumsum(sizes) - sizes
    taken = rows[starts + [choice.taken for choice in choices]].sum(axis=0)

    def loss(weights: Vector) -> tuple[float, Vector]:
        preferences = rows @ weights
        totals = np.logaddexp.reduceat(preferences, starts)
        chances = np.exp(preferences - np.repeat(totals, sizes))
        shrink = _BEHAVIOUR_RIDGE * weights
        return totals.sum() + (shrink / 2 - taken) @ weights, chances @ rows + shrink - taken

    weights: Vector = minimize(loss, np.zeros(SIZE), jac=True, method="L-BFGS-B").x
    return weights
