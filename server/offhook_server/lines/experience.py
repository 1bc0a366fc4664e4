"""What the line's logged calls add to the policy and to certainty, as the terminal shows it."""

from collections.abc import Sequence
from dataclasses import replace

import click

from offhook.dialogue.policy.learned import Vector
from offhook.learning.certainty import FOLDS, LEAST_TURNS, fit_certainty
from offhook.learning.policy.logged import follow_calls
from offhook.learning.policy.off_policy import LEAST_CALLS, step_from
from offhook.learning.policy.ratings import fit_reward
from offhook.learning.simulation.simulator import Reward
from offhook.records.corpus import CorpusCall
from offhook.trained import Trained


def experience(trained: Trained, calls: Sequence[CorpusCall]) -> tuple[Reward, Vector | None]:
    """The reward to train for, and the change to make to the policy after simulation."""
    logged = follow_calls(trained, calls)
    rated = sum(call.rating is not None for call in logged)
    fit = fit_reward(logged)
    step = step_from(logged, fit.reward)
    if calls:
        _tell(f"{len(logged)} of {len(calls)} calls are this line's own and show an outcome.")
    if not fit.refusal:
        reward = fit.reward
        _tell(
            f"Fitted the reward to {rated} rated calls (R² {fit.explained:.2f}):"
            f" success {reward.success:.1f}, turn {reward.turn:.2f},"
            f" mishap {reward.mishap:.2f}, wrong booking {reward.wrong:.1f}."
        )
    elif any(call.rating for call in calls):
        _tell(f"Kept the default reward: {fit.refusal} ({rated} of those calls are rated).")
    if logged and step.change is None:
        _tell(
            f"No step from logged calls: it takes {LEAST_CALLS} that differ in their reward and in"
            f" what the line chose in like situations ({step.telling_calls} hold such a choice)."
        )
    return fit.reward, step.change


def with_certainty(trained: Trained, calls: Sequence[CorpusCall]) -> Trained:
    trial = fit_certainty(calls)
    if trial.accuracy:
        scores = ", ".join(f"{name} {score:.2f}" for name, score in trial.accuracy.items())
        kept = "Adopted the tree" if trial.tree else "Kept the built-in cues"
        _tell(f"Certainty on {trial.turns} turns, cross-validated by call: {scores}. {kept}.")
    elif any(turn.label.certainty for call in calls for turn in call.turns):
        _tell(
            f"Kept the built-in cues for certainty: a tree takes {LEAST_TURNS} labelled, spoken"
            f" turns from {FOLDS} calls, and there are {trial.turns}."
        )
    return replace(trained, certainty=trial.tree)


def _tell(line: str) -> None:
    click.echo(line, err=True)
