"""Trains a policy on simulated calls, and keeps it only if it beats the rules."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from statistics import fmean

from offhook.dialogue.belief.tracker import Tracker
from offhook.dialogue.policy.learned import Learned, Vector, like_rules, only_adding_checks
from offhook.dialogue.policy.rules import Rules
from offhook.dialogue.policy.summary import Policy
from offhook.domain.model import Domain
from offhook.learning.policy.actor_critic import Critic, Explorer
from offhook.learning.policy.hindsight import Hindsight
from offhook.learning.simulation.simulator import MOST_TURNS, Reward, Simulator

BATCHES = 20
_CALLS_A_BATCH = 200
# The policy never learns the error rate: it has to judge by the belief.
_TRAINING_ERROR_RATES = (0.1, 0.3, 0.3, 0.4)
_TRIAL_ERROR_RATES = (0.0, 0.15, 0.3)
_TRIAL_CALLS_A_BATCH = 10
_START_PREFERENCE = 2.0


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


def train_policy(
    domain: Domain,
    tracker: Tracker,
    reward: Reward,
    batches: int = BATCHES,
    seed: int = 0,
    on_batch: Callable[[], object] = lambda: None,
    logged_step: Vector | None = None,
) -> TrainedPolicy:
    random = Random(seed)
    explorer = Explorer(like_rules(_START_PREFERENCE), random)
    simulator, critic, hindsight = Simulator(domain, tracker, explorer), Critic(), Hindsight(reward)
    curve, visited = [], []
    for batch in range(batches):
        episodes = [
            simulator.call(random.choice(_TRAINING_ERROR_RATES), f"training {seed} {batch} {call}")
            for call in range(_CALLS_A_BATCH)
        ]
        step = critic.step(explorer.weights, hindsight.advantages(episodes))
        explorer.weights = only_adding_checks(explorer.weights + step)
        visited.append(explorer.weights)
        curve.append(fmean(reward.of(each.ending, each.turns, each.mishaps) for each in episodes))
        on_batch()
    # Averaging the last steps takes out much of their noise (Polyak).
    last = visited[-max(1, batches // 4) :]
    weights = sum(last[1:], last[0]) / len(last)

    def trial(contender: Policy) -> float:
        simulator = Simulator(domain, tracker, contender)
        return fmean(
            reward.of(episode.ending, episode.turns, episode.mishaps)
            for rate in _TRIAL_ERROR_RATES
            for episode in simulator.calls(rate, _TRIAL_CALLS_A_BATCH * batches, f"trial {seed}")
        )

    rules = trial(Rules())
    if logged_step is not None:
        adapted = Learned(weights + logged_step, beats_rules=True)
        if (learned := trial(adapted)) > rules:
            return TrainedPolicy(adapted, tuple(curve), learned, rules, uses_logs=True)
    learned = trial(Learned(weights))
    policy = Learned(weights, beats_rules=learned > rules)
    return TrainedPolicy(policy, tuple(curve), learned, rules)
