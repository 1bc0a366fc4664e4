"""Fits the belief's habits to simulated calls in words, for a line that has no real calls."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, cycle
from random import Random
from time import process_time
from typing import NamedTuple

from offhook.acts import Act, Acts, Reading, Readings, has
from offhook.dialogue.belief.habits import PROPOSALS, Habits
from offhook.dialogue.belief.tracker import Tracker
from offhook.dialogue.policy.rules import Rules
from offhook.domain.model import Domain
from offhook.languages.wish import is_wish
from offhook.learning.belief.calls import HeardCall, score_goals
from offhook.learning.belief.habits import learn_habits, open_to_change
from offhook.learning.evaluation import GoalScore
from offhook.learning.simulation.agenda import AgendaCaller
from offhook.learning.simulation.comparing import as_callers_act
from offhook.learning.simulation.goal import Goal
from offhook.learning.simulation.simulator import NOW, Episode
from offhook.learning.simulation.words.simulator import WordSimulator
from offhook.records.corpus import CorpusCall, CorpusTurn, Label, Recorded, SystemTurn
from offhook.trained import Trained

TURNS = 700
# Playing stops sooner where turns are costly, as in a very large domain.
_MOST_CPU_S = 16.0
_ERROR_RATES = (0.15, 0.3)
_FOLDS = 3


class Practice(NamedTuple):
    # Empty where the defaults tracked the held-out calls as well.
    habits: Habits
    calls: int
    # Each call is scored by habits that were fitted without it.
    default: GoalScore
    fitted: GoalScore


def practise(trained: Trained) -> Practice | None:
    """None where there are too few calls to hold any out."""
    return fit_if_better(trained.domain, list(played(trained, TURNS)))


def played(trained: Trained, turns: int, seed: str = "practice") -> Iterator[HeardCall]:
    deadline = process_time() + _MOST_CPU_S
    simulator = WordSimulator(trained, Rules(), _caller_of_one_item)
    for index, error_rate in zip(count(), cycle(_ERROR_RATES)):
        if turns <= 0 or process_time() > deadline:
            return
        episode = simulator.call(error_rate, f"{seed} {index}")
        turns -= max(1, episode.turns)
        call, heard = _as_recorded(episode, str(index))
        if len(heard) > 1 and call.turns[0].label.goal_scored:
            yield call, heard


def fit_if_better(domain: Domain, calls: Sequence[HeardCall]) -> Practice | None:
    if len(calls) < _FOLDS:
        return None
    default, fitted = [], []
    for fold in range(_FOLDS):
        shown = [call for index, call in enumerate(calls) if index % _FOLDS != fold]
        default.append(score_goals(Tracker(domain), calls[fold::_FOLDS]))
        fitted.append(score_goals(Tracker(domain, _habits(domain, shown)), calls[fold::_FOLDS]))
    before, after = (
        GoalScore(*(sum(figures) / _FOLDS for figures in zip(*scores, strict=True)))
        for scores in (default, fitted)
    )
    is_better = after.l2 < before.l2 and after.joint_goal >= before.joint_goal
    return Practice(_habits(domain, calls) if is_better else {}, len(calls), before, after)


def _habits(domain: Domain, calls: Sequence[HeardCall]) -> Habits:
    return {name: open_to_change(habit) for name, habit in learn_habits(domain, calls).items()}


def _caller_of_one_item(goal: Goal, random: Random) -> AgendaCaller:
    """Each item has a belief of its own, and a recorded call is followed through just one."""
    return AgendaCaller(replace(goal, items=goal.items[:1]), random)


def _as_recorded(episode: Episode, name: str) -> HeardCall:
    """The goal of each turn is what the caller has told so far."""
    turns, heard, told = [], [], dict[str, str]()
    values: set[str | None] = {None}
    for exchange in episode.exchanges:
        asked = tuple(
            replace(act, item=None)
            for move in exchange.said
            for act in move.acts
            # What the line found for itself, such as the nearest time, is not the caller's goal.
            if act.act not in PROPOSALS or act.value in values
        )
        meant = _plain(exchange.true_acts, asked)
        if has(meant, "remove"):
            break
        told |= {a.slot: a.value for a in meant if a.act == "inform" and a.slot and a.value}
        # Which value meets a wish is for the line to find, so it has no one right belief.
        label = Label(goal=dict(told), goal_scored=not any(map(is_wish, told.values())))
        turns.append(
            CorpusTurn(system=SystemTurn(acts=asked), heard=Recorded(text=""), label=label)
        )
        heard.append(_plain_readings(exchange.readings, asked))
        values |= {act.value for reading in heard[-1] for act in reading.acts}
    return CorpusCall(id=name, started=NOW, turns=tuple(turns)), heard


def _plain_readings(readings: Readings, asked: Acts) -> Readings:
    return tuple(Reading(_plain(each.acts, asked), each.probability) for each in readings)


def _plain(acts: Acts, asked: Acts) -> Acts:
    """As the tracker is given them, with a value for "the second one"."""
    options = (act for act in asked if act.act == "select")
    chosen = {
        Act("choose", value=str(place)): Act("inform", option.slot, option.value)
        for place, option in enumerate(options, 1)
    }
    plain = (replace(chosen.get(act, act), item=None) for act in as_callers_act(acts))
    return tuple(sorted(plain, key=str))
