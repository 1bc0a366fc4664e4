"""Trains a policy on simulated calls, and keeps it unless the rules do better."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from random import Random
from statistics import fmean

import numpy as np

from offhook.dialogue.belief.tracker import Tracker
from offhook.dialogue.policy.learned import Learned, Vector, like_rules, only_adding_checks
from offhook.dialogue.policy.rules import Rules
from offhook.dialogue.policy.summary import Policy
from offhook.domain.model import Domain
from offhook.domain.shared import SHARED
from offhook.learning.policy.actor_critic import Critic, Explorer
from offhook.learning.policy.hindsight import Hindsight
from offhook.learning.simulation.simulator import MOST_TURNS, Episode, Reward, Simulator

# More would take a line with long calls over two minutes.
BATCHES = 8
_CALLS_A_BATCH = 300
# One line's calls are too few to learn from nothing, so all start from what several lines taught.
_SHARED_BATCHES, _SHARED_CALLS_A_LINE = 48, 125
_START_PREFERENCE = 2.0
_STEP = 0.7
# The policy never learns the error rate: it has to judge by the belief.
_TRAINING_ERROR_RATES = (0.1, 0.3, 0.3, 0.4)
_TRIAL_ERROR_RATES = (0.15, 0.3)
_TRIAL_CALLS_A_BATCH = 30


@dataclass(frozen=True)
class TrainedPolicy:
    policy: Learned
    # The mean reward of each batch, while it was still exploring.
    curve: tuple[float, ...]
    # Mean rewards on the same fresh calls.
    learned_reward: float
    rules_reward: float
    # The policy includes the step from logged calls.
    uses_logs: bool = False


def is_learnable(domain: Domain) -> bool:
    """With more slots than a simulated call can fill, every call fails and nothing is learned."""
    return all(2 * len(task.slots) < MOST_TURNS for task in domain.tasks.values())


def train_shared_policy(domains: Sequence[Domain], report: Callable[[str], None]) -> Learned:
    """Where every line's policy starts. Its weights belong to no slot, so they suit any line."""
    trackers, visited = list(map(Tracker, domains)), []
    start = like_rules(_START_PREFERENCE)
    steps = _steps(trackers, start, Reward(), _SHARED_CALLS_A_LINE, "shared")
    for batch, (weights, earned) in zip(range(_SHARED_BATCHES), steps, strict=False):
        visited.append(weights)
        report(f"batch {batch + 1} of {_SHARED_BATCHES}: reward {earned:.2f}")
    return Learned(_averaged(visited))


def train_policy(
    domain: Domain,
    tracker: Tracker,
    reward: Reward,
    batches: int = BATCHES,
    seed: int = 0,
    on_batch: Callable[[], object] = lambda: None,
    logged_step: Vector | None = None,
) -> TrainedPolicy:
    shared = Learned.load(SHARED)
    assert shared, "the package holds the shared policy"
    steps = _steps([tracker], shared.weights, reward, _CALLS_A_BATCH, str(seed))
    curve, visited = [], []
    for _, (weights, earned) in zip(range(batches), steps, strict=False):
        visited.append(weights)
        curve.append(earned)
        on_batch()
    weights = _averaged(visited)

    def trial(contender: Policy) -> Vector:
        simulator, count = Simulator(domain, tracker, contender), _TRIAL_CALLS_A_BATCH * batches
        calls = (simulator.calls(rate, count, f"trial {seed}") for rate in _TRIAL_ERROR_RATES)
        return np.array([_earned([each], reward) for each in chain(*calls)])

    rules = trial(Rules())
    if logged_step is not None:
        adapted = Learned(only_adding_checks(weights + logged_step), beats_rules=True)
        if (learned := trial(adapted)).mean() > rules.mean():
            return TrainedPolicy(adapted, tuple(curve), learned.mean(), rules.mean(), True)
    learned = trial(Learned(weights))
    # A trial that a line can wait for is about as uncertain as the usual gain is large.
    holds_up = learned.mean() + np.std(learned - rules) / len(rules) ** 0.5 > rules.mean()
    policy = Learned(weights, beats_rules=bool(holds_up))
    return TrainedPolicy(policy, tuple(curve), learned.mean(), rules.mean())


def _steps(
    trackers: Sequence[Tracker], start: Vector, reward: Reward, calls: int, seed: str
) -> Iterator[tuple[Vector, float]]:
    """The weights after each batch of calls to these lines, and what that batch earned."""
    random = Random(seed)
    explorer, critic = Explorer(start, random), Critic()
    lines = [(Simulator(each.domain, each, explorer), Hindsight(reward)) for each in trackers]
    while True:
        advantages, earned = [], []
        for simulator, hindsight in lines:
            episodes = [
                simulator.call(random.choice(_TRAINING_ERROR_RATES), f"training {random.random()}")
                for _ in range(calls)
            ]
            advantages += list(hindsight.advantages(episodes))
            earned.append(_earned(episodes, reward))
        step = _STEP * critic.step(explorer.weights, advantages)
        explorer.weights = only_adding_checks(explorer.weights + step)
        yield explorer.weights, fmean(earned)


def _earned(episodes: Sequence[Episode], reward: Reward) -> float:
    return fmean(reward.of(each.ending, each.turns, each.mishaps) for each in episodes)


def _averaged(visited: Sequence[Vector]) -> Vector:
    """Averaging the last steps takes out much of their noise (Polyak)."""
    last = visited[-max(1, len(visited) // 4) :]
    return sum(last[1:], last[0]) / len(last)
