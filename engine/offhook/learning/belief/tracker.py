"""Trains the belief tracker, and keeps what was learned only where it tracks better."""

from collections.abc import Sequence

from offhook.dialogue.belief.tracker import Tracker
from offhook.domain.model import Domain
from offhook.learning.belief.calls import HeardCall, score_goals
from offhook.learning.belief.corrector import learn_corrector
from offhook.learning.belief.habits import learn_habits, open_to_change

METHODS = {
    "expectation-propagation": "the belief network's parameters, learned without labels",
    "belief-corrector": "a discriminative belief update, learned from goal labels",
}

# With fewer labelled calls than this, those held out could not tell which tracker is better.
_LEAST_LABELLED = 100
_HOLD_OUT_EVERY = 6


def fit_tracker(domain: Domain, calls: Sequence[HeardCall], without: frozenset[str]) -> Tracker:
    # One turn alone shows nothing of how a goal lasts or changes.
    calls = [heard for heard in calls if len(heard[0].turns) > 1]
    trackers = [Tracker(domain)]
    if calls and "expectation-propagation" not in without:
        habits = learn_habits(domain, calls)
        trackers.append(Tracker(domain, {name: open_to_change(habits[name]) for name in habits}))
    labelled = [heard for heard in calls if _has_goals(heard)]
    if len(labelled) < _LEAST_LABELLED:
        return trackers[-1]
    if "belief-corrector" not in without:
        shown = [heard for index, heard in enumerate(labelled) if index % _HOLD_OUT_EVERY]
        corrector = learn_corrector(trackers[-1], shown)
        trackers.append(Tracker(domain, trackers[-1].network.habits, corrector))
    return min(trackers, key=lambda t: score_goals(t, labelled[::_HOLD_OUT_EVERY]).l2)


def _has_goals(heard: HeardCall) -> bool:
    return any(turn.label.goal and turn.label.goal_scored for turn in heard[0].turns)
