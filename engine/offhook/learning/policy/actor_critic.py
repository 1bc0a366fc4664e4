"""Episodic Natural Actor-Critic (Peters and Schaal; Ahmad, algorithm 3.3).

A call's reward is regressed on the sum of its score functions. The coefficients are the natural
gradient, and the policy takes a step along them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np
from scipy.special import softmax

from offhook.dialogue.policy.learned import SIZE, Vector, basis
from offhook.dialogue.policy.summary import Action, Summary

# What is kept of earlier batches, which came from a slightly different policy.
_MEMORY = 0.6
# Holds back the weights of features that a batch hardly met.
_RIDGE = 5.0
_STEP = 1.0


@dataclass(frozen=True, slots=True)
class Rollout:
    # The sum over the call of the gradient of log π(action | belief).
    score: Vector
    reward: float


def score(weights: Vector, summary: Summary, taken: int) -> Vector:
    rows = basis(summary)
    gradient: Vector = rows[taken] - softmax(rows @ weights) @ rows
    return gradient


class Explorer:
    """Draws each action from the softmax policy, and keeps the sum of the score functions."""

    def __init__(self, weights: Vector, random: Random) -> None:
        self.weights = weights
        self._random = random
        self._score = np.zeros(SIZE)

    def choose(self, summary: Summary) -> Action:
        if len(summary.actions) == 1:
            return summary.actions[0]
        rows = basis(summary)
        chances = softmax(rows @ self.weights)
        (taken,) = self._random.choices(range(len(rows)), chances.tolist())
        self._score += rows[taken] - chances @ rows
        return summary.actions[taken]

    def finish(self, reward: float) -> Rollout:
        rollout, self._score = Rollout(self._score, reward), np.zeros(SIZE)
        return rollout


class Critic:
    def __init__(self) -> None:
        self._fisher = np.zeros((SIZE, SIZE))
        self._gradient = np.zeros(SIZE)

    def step(self, groups: Sequence[Sequence[Rollout]]) -> Vector:
        """The change to the policy's weights.

        Calls of one group began alike, so each group has a baseline of its own: its mean.
        """
        scores = np.vstack([_centred([each.score for each in group]) for group in groups])
        rewards = np.concatenate([_centred([each.reward for each in group]) for group in groups])
        self._fisher = _MEMORY * self._fisher + scores.T @ scores
        self._gradient = _MEMORY * self._gradient + scores.T @ rewards
        return _STEP * np.linalg.solve(self._fisher + _RIDGE * np.eye(SIZE), self._gradient)


def _centred(rows: Sequence[Vector] | Sequence[float]) -> Vector:
    array = np.array(rows, float)
    centred: Vector = array - array.mean(axis=0)
    return centred
