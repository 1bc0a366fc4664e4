"""Training on recorded calls, and what they add to the policy and to certainty."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from offhook.dialogue.policy.learned import Vector
from offhook.domain.model import Domain
from offhook.errors import OffhookError
from offhook.learning.certainty import FOLDS, LEAST_TURNS, fit_certainty
from offhook.learning.policy.logged import follow_calls
from offhook.learning.policy.off_policy import LEAST_CALLS, step_from
from offhook.learning.policy.ratings import fit_reward
from offhook.learning.simulation.simulator import Reward
from offhook.learning.understanding.lessons import text_of
from offhook.records.corpus import CorpusCall, read_corpus
from offhook.trained import Trained, is_trained
from offhook_server.lines.cache import train_with_progress, write_trained
from offhook_server.lines.policies import add_policy
from offhook_server.logs import remark


def train_into(
    out: Path | None, source: Domain, corpora: Sequence[Path], without: frozenset[str]
) -> None:
    calls = [call for path in corpora for call in read_corpus(path)]
    if out is None:
        raise OffhookError("give --out DIR: the cache holds only what a domain's own files make")
    _check_replaceable(out, source)
    turns = [turn for call in calls for turn in call.turns]
    if corpora and not turns:
        raise OffhookError(f"{corpora[0]}: no turns to train on")
    if mute := sum(turn.heard.audio is not None and text_of(turn) is None for turn in turns):
        remark(f"Skipping {mute} of {len(turns)} turns: audio without label.text")
    trained = with_certainty(train_with_progress(source, calls, without), calls)
    try:
        write_trained(trained, out.resolve())
    except OSError as error:
        raise OffhookError(f"{out}: {error.strerror}") from error
    if "policy" not in without:
        add_policy(trained, out, *reward_and_step(trained, calls))


def _check_replaceable(out: Path, domain: Domain) -> None:
    if out.exists() and not is_trained(out) and (not out.is_dir() or any(out.iterdir())):
        raise OffhookError(f"{out} exists and is not a trained domain; choose another --out")
    own = {path.relative_to(domain.sources[0].parent).parts[0] for path in domain.sources}
    for path in out.glob("*"):
        if path.suffix not in (".json", ".npz", ".yaml", ".lock") and path.name not in own:
            raise OffhookError(f"{path} would be lost; move it, or choose another --out")


def reward_and_step(trained: Trained, calls: Sequence[CorpusCall]) -> tuple[Reward, Vector | None]:
    """The reward to train for, and the change to make to the policy after simulation."""
    logged = follow_calls(trained, calls)
    rated = sum(call.rating is not None for call in logged)
    fit = fit_reward(logged)
    step = step_from(logged, fit.reward)
    if calls:
        remark(f"{len(logged)} of {len(calls)} calls are this line's own and show an outcome.")
    if not fit.refusal:
        reward = fit.reward
        remark(
            f"Fitted the reward to {rated} rated calls (R² {fit.explained:.2f}):"
            f" success {reward.success:.1f}, turn {reward.turn:.2f},"
            f" mishap {reward.mishap:.2f}, wrong booking {reward.wrong:.1f}."
        )
    elif any(call.rating for call in calls):
        remark(f"Kept the default reward: {fit.refusal} ({rated} of those calls are rated).")
    if logged and step.change is None:
        remark(
            f"No step from logged calls: it takes {LEAST_CALLS} that differ in their reward and in"
            f" what the line chose in like situations ({step.telling_calls} hold such a choice)."
        )
    return fit.reward, step.change


def with_certainty(trained: Trained, calls: Sequence[CorpusCall]) -> Trained:
    trial = fit_certainty(calls, trained.domain.language)
    if trial.accuracy:
        scores = ", ".join(f"{name} {score:.2f}" for name, score in trial.accuracy.items())
        kept = "Adopted the tree" if trial.tree else "Kept the built-in cues"
        remark(f"Certainty on {trial.turns} turns, cross-validated by call: {scores}. {kept}.")
    elif any(turn.label.certainty for call in calls for turn in call.turns):
        remark(
            f"Kept the built-in cues for certainty: a tree takes {LEAST_TURNS} labelled, spoken"
            f" turns from {FOLDS} calls, and there are {trial.turns}."
        )
    return replace(trained, certainty=trial.tree)
