"""Corpus calls as the tracker meets them, and how well it follows their goals."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from offhook.acts import Readings
from offhook.dialogue.belief.frame import Frame
from offhook.dialogue.belief.tracker import Tracker
from offhook.learning.evaluation import GoalScore, score_goal
from offhook.records.corpus import CorpusCall, CorpusTurn

# A call, with the readings of each of its turns.
HeardCall = tuple[CorpusCall, Sequence[Readings]]


class TrackedTurn(NamedTuple):
    turn: CorpusTurn
    readings: Readings
    before: Frame
    after: Frame


def follow(tracker: Tracker, calls: Sequence[HeardCall]) -> Iterator[TrackedTurn]:
    for call, heard in calls:
        frame = tracker.start()
        for turn, readings in zip(call.turns, heard, strict=True):
            after = tracker.update(frame, turn.system.acts, readings)
            yield TrackedTurn(turn, readings, frame, after)
            frame = after


def score_goals(tracker: Tracker, calls: Sequence[HeardCall]) -> GoalScore:
    """The means of `score_goal`, over the slots that it tracks. Some turn must have a goal."""
    scores = [
        score_goal(tracker.distributions(step.after), {s: goal[s] for s in step.after if s in goal})
        for step in follow(tracker, calls)
        if (goal := step.turn.label.goal) is not None and step.turn.label.goal_scored
    ]
    return GoalScore(*map(fmean, zip(*scores, strict=True)))
