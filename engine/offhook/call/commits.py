"""What comes of a call's commits. None that the caller confirmed is lost in silence."""

from collections.abc import Callable
from typing import Any

from offhook.call.outputs import Output, Result, Store, Summarise, Unstored
from offhook.conversation.notes.late_notes import REASON
from offhook.conversation.privacy import Privacy
from offhook.turn import (
    CALLBACK_TASK,
    Commit,
    CommitFailed,
    Committed,
    HandOver,
    Outcome,
    Refusal,
    Turn,
)


class Commits:
    def __init__(self, give: Callable[[Output], None]) -> None:
        self._give = give
        self._serial = 0
        # Until a hand-over stands for it or, if it was refused, the caller has heard so.
        self._unstored: Unstored | None = None
        self._late_notes: tuple[HandOver, ...] = ()
        self._late_notes_if_stored: tuple[HandOver, ...] = ()

    def store(self, commit: Commit) -> Store:
        return Store(commit, self._serial)

    def came_to(self, commit: Commit, outcome: Outcome, withheld: frozenset[str]) -> None:
        self._serial += isinstance(outcome, Committed | Refusal)
        if isinstance(outcome, Committed):
            self._give(Result(commit, outcome.reference))
            self._late_notes = self._late_notes_if_stored
        elif isinstance(outcome, CommitFailed):
            self._unstored = Unstored(commit, "commit_failed", withheld)
        # What a hook has refused is listed already, and a duplicate is stored already.
        elif isinstance(outcome, Refusal) and outcome.reason not in ("hook", "duplicate"):
            self._unstored = Unstored(commit, "commit_refused", withheld)

    def adopted(self, turn: Turn[Any], by_caller: bool) -> None:
        self._late_notes, self._late_notes_if_stored = turn.late_notes, turn.late_notes_if_stored
        if turn.hand_over or by_caller:
            self._unstored = None
        elif self._unstored and self._unstored.reason == "commit_failed":
            self.report_unstored()

    def caller_was_told(self) -> None:
        self._unstored = None

    def ended(self, unadopted: Turn[Any] | None) -> None:
        """A caller may hang up on their last word, before there is any reply to it."""
        self.report_unstored()
        late_notes = self._late_notes
        if unadopted:
            late_notes = unadopted.late_notes
            if unadopted.hand_over and unadopted.hand_over.reason == REASON:
                late_notes += (unadopted.hand_over,)
        for summary in late_notes:
            self._give(Summarise(summary))

    def report_unstored(self) -> None:
        if self._unstored:
            self._give(self._unstored)
        self._unstored = None


def as_hand_over(unstored: Unstored, privacy: Privacy) -> HandOver:
    """Like any hand-over, it holds nothing sensitive."""
    commit, withheld = unstored.commit, unstored.withheld
    known: dict[str, str] = {"action": commit.action} if commit.replaces else {}
    if commit.task != CALLBACK_TASK:
        known |= privacy.public(commit.slots, withheld)
    for number, item in enumerate(commit.items, 1):
        known[f"item {number}"] = ", ".join(privacy.public(item, withheld).values())
    return HandOver(unstored.reason, commit.task, known)
