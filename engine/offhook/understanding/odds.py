"""Between probabilities and log odds, without overflow."""

import math
from collections.abc import Mapping
from typing import TypeVar

Key = TypeVar("Key")


def logit(probability: float, floor: float = 1e-4) -> float:
    return math.log((probability + floor) / (max(1 - probability, 0.0) + floor))


def sigmoid(score: float) -> float:
    return 0.5 + 0.5 * math.tanh(score / 2)


def normalised(weights: Mapping[Key, float]) -> dict[Key, float]:
    total = sum(weights.values())
    return {key: weight / total for key, weight in weights.items()}
