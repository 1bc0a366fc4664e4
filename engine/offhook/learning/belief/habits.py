"""Learns the network's parameters from unlabelled calls, by expectation propagation.

Each row of a habit has a Dirichlet prior. Each slot of each turn is a factor that is linear in its
context's rows, given the message from the goal before it. A factor's exact effect on a row is a
mixture of Dirichlets, which is projected back onto one by matching moments (Ahmad, section 3.5).
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import product

import numpy as np

from offhook.dialogue.belief.corrector import Array
from offhook.dialogue.belief.evidence import SILENCE, Event
from offhook.dialogue.belief.goal import MOVE_OF
from offhook.dialogue.belief.habits import (
    DEFAULT_HABITS,
    HELD,
    MOVES,
    NAMED,
    NEW,
    NO,
    OPEN,
    READ_BACK,
    SAME,
    STANCES,
    Habit,
    Habits,
)
from offhook.dialogue.belief.tracker import Tracker
from offhook.domain.model import Domain
from offhook.learning.belief.calls import HeardCall, follow

# How many turns the default parameters are worth.
_PRIOR_TURNS = 30.0
# An act that the line makes about a slot this often gets a context of its own.
_CONTEXT_TURNS = 30
# A move heard less often than this in a context keeps its default likelihoods there.
_RARE_TURNS = 20
# However steady a corpus's callers were, a change heard at 0.8 must still beat a sure goal.
_LEAST_CHANGE = 0.3
# Each sweep follows the calls again with the latest parameters, then settles the messages.
_SWEEPS = 3
_ITERATIONS = 25
# All factors send their messages at once, which overshoots unless it is damped.
_STEP = 0.7
_TINY = 1e-3


class _Factors:
    """One context's turns. P(what was heard) = constant + sum(weights * moves / expected)."""

    def __init__(self) -> None:
        self.constants: list[float] = []
        self.weights: list[list[float]] = []
        self.moves_heard = np.zeros(len(MOVES))


def learn_habits(domain: Domain, calls: Sequence[HeardCall]) -> Habits:
    frequent = dict.fromkeys(_frequent_acts(domain, calls), DEFAULT_HABITS[OPEN])
    defaults = frequent | dict(DEFAULT_HABITS)
    habits = defaults
    for _ in range(_SWEEPS):
        factors = _gather(Tracker(domain, habits), calls)
        habits = defaults | {name: _fit(defaults[name], factors[name]) for name in factors}
    return habits


def open_to_change(habit: Habit) -> Habit:
    """The rows may then sum to a little over 1, which inference does not mind."""
    moves = [list(row) for row in habit.moves]
    for stance, move in product((NAMED, HELD), (NEW, NO)):
        moves[stance][move] = max(moves[stance][move], _LEAST_CHANGE * habit.expected[move])
    return Habit(tuple(map(tuple, moves)), habit.expected)


def _frequent_acts(domain: Domain, calls: Sequence[HeardCall]) -> list[str]:
    counts = Counter(
        act.act
        for call, _ in calls
        for turn in call.turns
        for act in turn.system.acts
        if act.slot in domain.slots
    )
    return [name for name, count in counts.items() if count >= _CONTEXT_TURNS]


def _gather(tracker: Tracker, calls: Sequence[HeardCall]) -> dict[str, _Factors]:
    """Observations are split by slot (Ahmad, table 3.1). One answer to a read-back covers all its
    slots and cannot be split, so that context keeps its defaults.
    """
    gathered: dict[str, _Factors] = defaultdict(_Factors)
    network = tracker.network
    for step in follow(tracker, calls):
        turn = network.slice(step.before, step.turn.system.acts, step.readings)
        understood = [
            (response.events, reading.probability)
            for response, reading in zip(turn.responses, step.readings, strict=True)
            if response and not response.blames_any
        ]
        for slot in step.before if understood else ():
            context = turn.prompt.context(slot).name
            if context == READ_BACK:
                continue
            heard: dict[Event, float] = defaultdict(float)
            for events, p in understood:
                heard[events.get(slot, SILENCE)] += p
            node = turn.nodes.get(slot) or network.node(step.before, turn.prompt, slot)
            factors = gathered[context]
            weights = [0.0] * (len(STANCES) * len(MOVES))
            for event, p in heard.items():
                factors.moves_heard[MOVE_OF[event[0]]] += p
                for stance, move, mass in node.ways(event):
                    weights[stance * len(MOVES) + move] += p * mass
            factors.weights.append(weights)
            factors.constants.append(max(0.0, 1 - sum(heard.values())))
    return gathered


def _fit(default: Habit, factors: _Factors) -> Habit:
    # Calibrated readings average to the prior that they were made with.
    expected = factors.moves_heard + _PRIOR_TURNS * np.array(default.expected)
    expected /= factors.moves_heard.sum() + _PRIOR_TURNS
    expected[SAME] = expected[NEW]
    # The prior keeps the default likelihoods, however often each move turns out to be made.
    prior = (np.array(default.likelihoods()) + _TINY) * expected
    prior *= _PRIOR_TURNS / prior.sum(axis=1, keepdims=True)
    weights = np.reshape(factors.weights, (-1, len(STANCES), len(MOVES))) / expected
    counts = propagate_expectations(prior, weights, np.array(factors.constants))
    moves = counts / counts.sum(axis=1, keepdims=True)
    # That nobody in a corpus objected is no reason to disbelieve the first caller who does.
    rare = factors.moves_heard < _RARE_TURNS
    rare[SAME] = rare[NEW]
    moves[:, rare] = (np.array(default.likelihoods()) * expected)[:, rare]
    return Habit(tuple(map(tuple, moves.tolist())), tuple(expected.tolist()))


def propagate_expectations(prior: Array, weights: Array, constants: Array) -> Array:
    """The Dirichlet counts of each row, given factors `constant + sum(weights * rows)`."""
    messages = np.zeros_like(weights)
    counts = prior
    for _ in range(_ITERATIONS):
        cavity = np.maximum(counts - messages, prior * _TINY)
        messages += _STEP * (_project(cavity, weights, constants) - cavity - messages)
        counts = np.maximum(prior + messages.sum(axis=0), prior * _TINY)
    return counts


def _project(cavity: Array, weights: Array, constants: Array) -> Array:
    """The Dirichlet with the tilted distribution's means and summed second moments.

    With probability `share` the tilted row is the cavity with one more count of that move, and
    otherwise the cavity itself.
    """
    size = cavity.sum(axis=2, keepdims=True)
    share = weights * cavity / size
    share /= (constants + share.sum(axis=(1, 2)))[:, None, None]
    used = share.sum(axis=2, keepdims=True)
    mean = (1 - used) * cavity / size + (used * cavity + share) / (size + 1)
    square = (cavity + 1) * (
        (1 - used) * cavity / (size * (size + 1))
        + (used * cavity + 2 * share) / ((size + 1) * (size + 2))
    )
    precision = (mean - square).sum(axis=2) / (square - mean**2).sum(axis=2)
    projected: Array = mean * precision[:, :, None]
    return projected
