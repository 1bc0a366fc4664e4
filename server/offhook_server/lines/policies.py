"""The policy's step of training, as the terminal shows it, and the policies that are served."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from filelock import FileLock
from tqdm import tqdm

from offhook.conversation.conversation import Conversation
from offhook.dialogue.policy.learned import Learned, Vector
from offhook.errors import OffhookError
from offhook.learning.belief import practice
from offhook.learning.policy import training as policy
from offhook.learning.simulation.simulator import Reward
from offhook.trained import Trained, is_trained, load_practice, save_practice
from offhook_server.lines.cache import find_domain, open_domain, open_with_folder
from offhook_server.logs import remark

_CURVE_ROWS = 8
_BLOCKS = " ▁▂▃▄▅▆▇█"


def practised(trained: Trained, folder: Path) -> Trained:
    """With the belief fitted to simulated calls, if it has no real ones. The folder keeps that."""
    if not (trained.practises and policy.is_learnable(trained.domain)):
        return trained
    with ExitStack() as held:
        # A folder that cannot be written to practises each time.
        with suppress(OSError):
            held.enter_context(FileLock(folder / "practice.lock"))
        if (habits := load_practice(folder)) is None:
            remark("Playing simulated calls in words, to fit the belief...")
            outcome = practice.practise(trained.with_habits({}))
            habits = outcome.habits if outcome else {}
            with suppress(OSError):
                save_practice(folder, habits)
            if outcome:
                remark(
                    f"Kept the {'fitted' if habits else 'default'} belief. Its squared error on"
                    f" {outcome.calls} held-out calls: fitted {outcome.fitted.l2:.3f},"
                    f" default {outcome.default.l2:.3f}."
                )
    return trained.with_habits(habits)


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
            trained = practised(trained, folder)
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

    def under(served: Trained) -> tuple[str, Conversation]:
        return "the learned policy" if served.policy else "the rules", Conversation(served)

    if not learns:
        yield under(model.untaught())
    elif brings_policy:
        yield under(model)
    elif is_trained(find_domain(given)):
        yield under(model.taught_as(open_domain(given)))
    else:
        yield under(model.untaught())
        own, folder = open_with_folder(given)
        if not Learned.load(folder):
            remark("Training the policy that a server learns (see --policy)...")
            add_policy(own, folder)
            own = open_domain(given)
        if own.policy or load_practice(folder):
            yield under(model.taught_as(own))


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
