"""The policy's step of training, as the terminal shows it, and the policies that are served."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from filelock import FileLock
from tqdm import tqdm

from offhook.conversation.conversation import Conversation
from offhook.dialogue.policy.learned import Learned, Vector
from offhook.errors import OffhookError
from offhook.learning.policy import training as policy
from offhook.learning.simulation.simulator import Reward
from offhook.trained import Trained, is_trained
from offhook_server.lines.cache import find_domain, open_domain, open_with_folder
from offhook_server.logs import remark

_CURVE_ROWS = 8
_BLOCKS = " ▁▂▃▄▅▆▇█"


def add_policy(
    trained: Trained, folder: Path, reward: Reward | None = None, logged_step: Vector | None = None
) -> None:
    """Adds a policy to the trained folder, unless it has one."""
    if not policy.is_learnable(trained.domain):
        remark("Kept the rules: a task has too many slots for a simulated call.")
        return
    if Learned.load(folder):
        return
    try:
        with FileLock(folder / "policy.lock"):
            # Another process may have trained it while this one waited.
            if Learned.load(folder):
                return
            with tqdm(
                desc="Training the policy", total=policy.BATCHES, leave=False, disable=None
            ) as bar:
                lesson = policy.train_policy(
                    trained.domain,
                    trained.tracker,
                    reward or Reward(),
                    on_batch=bar.update,
                    logged_step=logged_step,
                )
            lesson.policy.save(folder)
    except OSError as error:
        raise OffhookError(f"{folder}: {error.strerror}") from error
    remark(f"Reward while learning, on simulated calls:\n{_chart(lesson.curve)}")
    if lesson.uses_logs:
        remark("Took a further step from the logged calls.")
    elif logged_step is not None:
        remark("Left out the step from logged calls: with it, the rules did better.")
    kept = "the learned policy" if lesson.policy.beats_rules else "the rules"
    rewards = f"learned {lesson.learned_reward:.2f}, rules {lesson.rules_reward:.2f}"
    remark(f"Kept {kept}. Mean reward on fresh simulated calls: {rewards}.")


def served_policies(
    given: str, model: Trained, brings_policy: bool, learns: bool
) -> Iterator[tuple[str, Conversation]]:
    """Each policy by which a server answers with this model, in turn, whatever the cache holds.

    A model that does not bring a policy gets the domain's own, which is trained here if need be.
    """

    def under(chosen: Learned | None) -> tuple[str, Conversation]:
        name = "the learned policy" if chosen else "the rules"
        return name, Conversation(replace(model, policy=chosen))

    if not learns:
        yield under(None)
    elif brings_policy:
        yield under(model.policy)
    elif is_trained(find_domain(given)):
        yield under(open_domain(given).policy)
    else:
        yield under(None)
        own, folder = open_with_folder(given)
        if not Learned.load(folder):
            remark("Training the policy that a server learns (see --policy)...")
            add_policy(own, folder)
        if (learned := Learned.load(folder)) and learned.beats_rules:
            yield under(learned)


def _chart(curve: Sequence[float]) -> str:
    low, high = min(curve), max(curve)
    steps = len(_BLOCKS) - 1
    heights = [1 + round((y - low) / (high - low or 1) * (steps * _CURVE_ROWS - 1)) for y in curve]
    labels = {_CURVE_ROWS - 1: f"{high:.1f}", 0: f"{low:.1f}"}
    return "\n".join(
        f"{labels.get(row, ''):>6} │"
        + "".join(_BLOCKS[max(0, min(steps, height - steps * row))] for height in heights)
        for row in reversed(range(_CURVE_ROWS))
    )
