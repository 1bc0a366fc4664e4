"""Corpus calls as the tracker meets them, and how well it follows their goals."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from math import prod
from typing import NamedTuple

from offhook.acts import Readings
from offhook.dialogue.belief.frame import Frame
from offhook.dialogue.belief.goal import UNSAID
from offhook.dialogue.belief.tracker import Tracker
from offhook.records.corpus import CorpusCall, CorpusTurn

# A call, with the readings of each of its turns.
HeardCall = tuple[CorpusCall, Sequence[Readings]]

# The time bears only on whether a value is valid, which nothing here learns from or scores.
_ANY_TIME = datetime(2000, 1, 1)


class TrackedTurn(NamedTuple):
    turn: CorpusTurn
    readings: Readings
    before: Frame
    after: Frame


def follow(tracker: Tracker, calls: Sequence[HeardCall]) -> Iterator[TrackedTurn]:
    for call, heard in calls:
        frame = tracker.start()
        for turn, readings in zip(call.turns, heard, strict=True):
            after = tracker.update(frame, turn.system.acts, readings, call.started or _ANY_TIME)
            yield TrackedTurn(turn, readings, frame, after)
            frame = after


class GoalScore(NamedTuple):
    # The share of turns in which every slot's top value is right.
    joint_goal: float
    # The squared error of the joint distribution.
    l2: float


def score_goals(tracker: Tracker, calls: Sequence[HeardCall]) -> GoalScore:
    """Some turn must have a goal label."""
    scores = [
        _score(tracker.distributions(step.after), label.goal)
        for step in follow(tracker, calls)
        if (label := step.turn.label).goal is not None and label.goal_scored
    ]
    return GoalScore(*(sum(column) / len(scores) for column in zip(*scores, strict=True)))


def _score(beliefs: Mapping[str, Mapping[str, float]], goal: Mapping[str, str]) -> GoalScore:
    slots = [
        ({UNSAID: 1 - sum(belief.values()), **belief}, goal.get(slot, UNSAID))
        for slot, belief in beliefs.items()
    ]
    right = all(max(belief, key=belief.__getitem__) == truth for belief, truth in slots)
    p_truth = prod(belief.get(truth, 0.0) for belief, truth in slots)
    squares = prod(sum(p * p for p in belief.values()) for belief, _ in slots)
    return GoalScore(right, 1 - 2 * p_truth + squares)
