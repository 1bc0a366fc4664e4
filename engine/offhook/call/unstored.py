"""A commit that the caller confirmed and that was not stored, as the line's owner is told of it."""

from offhook.call.outputs import Unstored
from offhook.conversation.privacy import Privacy
from offhook.turn import CALLBACK_TASK, HandOver


def summary(unstored: Unstored, privacy: Privacy) -> HandOver:
    """Like any hand-over, it holds nothing sensitive."""
    commit, withheld = unstored.commit, unstored.withheld
    known: dict[str, str] = {"action": commit.action} if commit.replaces else {}
    if commit.task != CALLBACK_TASK:
        known |= privacy.public(commit.slots, withheld)
    for number, item in enumerate(commit.items, 1):
        known[f"item {number}"] = ", ".join(privacy.public(item, withheld).values())
    return HandOver(unstored.reason, commit.task, known)
