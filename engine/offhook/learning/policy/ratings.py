"""A reward fitted to callers' ratings (PARADISE; Ahmad ch. 3).

The rating is regressed on success, a wrong booking, turns and mishaps, and the coefficients are
scaled so that success is worth what it is by default.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from offhook.learning.policy.logged import LoggedCall
from offhook.learning.simulation.simulator import Reward

LEAST_RATED = 50
# An ending needs this many rated calls for a weight of its own.
_LEAST_OF_AN_ENDING = 10
# Ratings stop at 1, and so tend to understate a wrong booking. It must keep this share of its cost.
_LEAST_WRONG_COST = 0.5


@dataclass(frozen=True, slots=True)
class RewardFit:
    # The default where the fitted one was refused.
    reward: Reward
    refusal: str | None = None
    # The share of the ratings' variance that the regression explains.
    explained: float = 0.0


def fit_reward(calls: Sequence[LoggedCall]) -> RewardFit:
    default = Reward()
    rated = [call for call in calls if call.rating is not None]
    fits_wrong = sum(call.ending == "wrong" for call in rated) >= _LEAST_OF_AN_ENDING
    if len(rated) < LEAST_RATED:
        return RewardFit(default, f"it takes {LEAST_RATED} rated calls")
    if not fits_wrong:
        rated = [call for call in rated if call.ending != "wrong"]
    successes = [call for call in rated if call.ending == "success"]
    if min(len(successes), sum(call.ending == "failure" for call in rated)) < _LEAST_OF_AN_ENDING:
        wanted = f"{_LEAST_OF_AN_ENDING} rated successes and as many failures"
        return RewardFit(default, f"it takes {wanted}")

    table = np.array(
        [(1, c.ending == "success", c.ending == "wrong", c.turns, c.mishaps) for c in rated], float
    )
    ratings = np.array([call.rating for call in rated], float)
    inverse = np.linalg.pinv(table.T @ table, hermitian=True)
    weights = inverse @ table.T @ ratings
    noise = float(np.var(ratings - table @ weights, ddof=len(weights)))
    _, success, wrong, turn, mishap = weights.tolist()
    if not ratings.var() or success <= 2 * (noise * inverse[1, 1]) ** 0.5:
        return RewardFit(default, "the ratings do not clearly prefer success to failure")

    scale = default.success / success
    reward = Reward(
        turn=turn * scale,
        wrong=wrong * scale if fits_wrong else default.wrong,
        # Where mishaps cost nothing their weight is noise, which must never pay the line for one.
        mishap=min(0.0, mishap * scale),
    )
    if refusal := _objection(reward, successes):
        return RewardFit(default, refusal)
    return RewardFit(reward, explained=1 - noise / float(ratings.var(ddof=1)))


def _objection(reward: Reward, successes: Sequence[LoggedCall]) -> str | None:
    if reward.turn >= 0:
        return "the ratings would reward a longer call"
    usual = fmean(reward.of(call.ending, call.turns, call.mishaps) for call in successes)
    if usual <= reward.of("failure", 1, 0):
        return "the ratings would prefer failing at once to a successful call"
    if reward.wrong > _LEAST_WRONG_COST * Reward().wrong:
        return "the ratings would make a wrong booking cheap"
    return None
