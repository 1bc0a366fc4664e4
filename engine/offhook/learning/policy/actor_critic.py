"""Natural Actor-Critic over whole calls (Peters and Schaal; Ahmad, algorithm 3.3).

What each choice was worth is regressed on its score function. The coefficients are the natural
gradient, and the policy takes a step along them.
"""

from collections.abc import Iterable
from random import Random

import numpy as np
from scipy.special import softmax

from offhook.dialogue.policy.learned import SIZE, Vector, basis
from offhook.dialogue.policy.summary import Action, Choice, Summary

# What is kept of earlier batches, which came from a slightly different policy.
_MEMORY = 0.7
# Holds back the weights of features that a batch hardly met.
_RIDGE = 60.0


def score(weights: Vector, summary: Summary, taken: int) -> Vector:
    """The gradient of log π(action | belief)."""
    rows = basis(summary)
    gradient: Vector = rows[taken] - softmax(rows @ weights) @ rows
    return gradient


class Explorer:
    """Draws each action from the softmax policy."""

    def __init__(self, weights: Vector, random: Random) -> None:
        self.weights = weights
        self._random = random

    def choose(self, summary: Summary) -> Action:
        if len(summary.actions) == 1:
            return summary.actions[0]
        chances = softmax(basis(summary) @ self.weights)
        return self._random.choices(summary.actions, chances.tolist())[0]


class Critic:
    def __init__(self) -> None:
        self._fisher = np.zeros((SIZE, SIZE))
        self._gradient = np.zeros(SIZE)

    def step(self, weights: Vector, advantages: Iterable[tuple[Choice, float]]) -> Vector:
        """The natural gradient, at the weights under which these choices were made."""
        judged = list(advantages)
        scores = np.reshape([score(weights, c.summary, c.taken) for c, _ in judged], (-1, SIZE))
        self._fisher = _MEMORY * self._fisher + scores.T @ scores
        self._gradient = _MEMORY * self._gradient + scores.T @ [worth for _, worth in judged]
        step: Vector = np.linalg.solve(self._fisher + _RIDGE * np.eye(SIZE), self._gradient)
        return step
