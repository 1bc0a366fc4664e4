"""Trains a policy on simulated calls, and keeps it only if it beats the rules."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from statistics import fmean

from offhook.dialogue.belief.tracker import Tracker
from offhook.dialogue.policy.learned import Learned, Vector, like_rules
from offhook.dialogue.policy.rules import Rules
from offhook.dialogue.policy.summary import Policy
from offhook.domain.model import Domain
from offhook.learning.policy.actor_critic import Critic, Explorer
from offhook.learning.simulation.simulator import MOST_TURNS, Reward, Simulator

BATCHES = 30
_GOALS_A_BATCH = 200
# Each goal is tried more than once, so that its luck cancels out.
_TRIES_A_GOAL = 2
# The policy never learns the error rate: it has to judge by the belief.
_TRAINING_ERROR_RATES = (0.1, 0.3, 0.3, 0.4)
_TRIAL_ERROR_RATES = (0.0, 0.15, 0.3)
_TRIAL_CALLS_A_BATCH = 20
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
    simulator, critic = Simulator(domain, tracker, explorer), Critic()
    curve, visited = [], []
    for batch in range(batches):
        groups = []
        for goal in range(_GOALS_A_BATCH):
            error_rate, group = random.choice(_TRAINING_ERROR_RATES), []
            for _ in range(_TRIES_A_GOAL):
                episode = simulator.call(error_rate, f"training {seed} {batch} {goal}")
                earned = reward.of(episode.ending, episode.turns, episode.mishaps)
                group.append(explorer.finish(earned))
            groups.append(group)
        explorer.weights = explorer.weights + critic.step(groups)
        visited.append(explorer.weights)
        curve.append(fmean(rollout.reward for group in groups for rollout in group))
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
