"""A discriminative update: a small neural network that rescores each goal after the Bayesian one.

It is learned from calls with goal labels, and keeps to turns like those it was shown.
"""

from collections.abc import Iterator
from functools import cached_property
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel
from scipy.special import expit

from offhook.acts import DONTCARE, Readings
from offhook.dialogue.belief.evidence import SILENCE, Event, corrects
from offhook.dialogue.belief.frame import Frame, SlotBelief
from offhook.dialogue.belief.goal import OTHER, UNSAID
from offhook.dialogue.belief.network import Posterior, Slice
from offhook.dialogue.belief.propagation import Weights

Array = NDArray[np.float64]

_FLOOR = 1e-3
# Its share of the new belief. The two models err differently, so a mixture beats either.
_TRUST = 0.5
# The most probability that readings with unfamiliar acts may hold.
_UNFAMILIAR = 0.2
# A change heard this clearly is left to the network, so no corpus can teach the line to ignore it.
_CLEAR = 0.8


class Candidates(NamedTuple):
    slot: str
    goals: list[str]
    features: list[list[float]]


class Experience(BaseModel, frozen=True):
    """What the training calls showed often enough to learn from."""

    slots: tuple[str, ...]
    contexts: tuple[str, ...]
    caller_acts: tuple[str, ...]
    # The share of calls that had each goal of each slot. Format 1 has none, and fewer features.
    popularity: dict[str, dict[str, float]] | None = None

    def candidates(
        self, frame: Frame, readings: Readings, turn: Slice, posterior: Posterior
    ) -> Iterator[Candidates]:
        """Each slot's possible goals, where the turn is of a familiar kind."""
        acts = dict.fromkeys(self.caller_acts, 0.0)
        rejected, unfamiliar = 1.0, 0.0
        for reading in readings:
            names = {act.act for act in reading.acts}
            if names:
                rejected -= reading.probability
            if not names <= acts.keys():
                unfamiliar += reading.probability
            for name in names & acts.keys():
                acts[name] += reading.probability
        if unfamiliar > _UNFAMILIAR:
            return
        whole = [*acts.values(), rejected, readings[0].probability if readings else 0.0]
        for slot, goals in posterior.goals.items():
            context, named = turn.prompt.context(slot)
            if context not in self.contexts or slot not in self.slots:
                continue
            belief, prior = frame[slot], turn.nodes[slot].prior.weights
            events = _events(slot, readings, turn)
            best, p_best = belief.best
            if p_best > 0.5 and _doubt(best, events) >= _CLEAR:
                continue
            informed = sum([p for (kind, _), p in events.items() if kind == "inform"])
            shared = [
                *whole,
                *[context == known for known in self.contexts],
                *[slot == known for known in self.slots],
                informed,
                _log(informed),
                p_best,
                belief.unsaid,
                belief.grounded,
                prior.get(named or "", 0.0),
                events.get(("inform", best or ""), 0.0),
            ]
            keys = list({**prior, **goals, named or OTHER: 0.0})
            rows = []
            for goal in keys:
                before, after = prior.get(goal, 0.0), goals.get(goal, 0.0)
                heard = events.get(("inform", goal), 0.0)
                own = [
                    goal == UNSAID,
                    goal == OTHER,
                    goal == DONTCARE,
                    goal == named,
                    goal == best,
                    goal in belief.dropped,
                    before,
                    _log(before),
                    after,
                    _log(after),
                    _log(1 - after),
                    heard,
                    _log(heard),
                    heard / (informed + _FLOOR),
                ]
                rows.append(own + shared)
            if self.popularity is not None:
                known = self.popularity.get(slot, {})
                for goal, row in zip(keys, rows, strict=True):
                    row += _standing(goal, known.get(goal, 0.0), belief, goals, events, named)
            yield Candidates(slot, keys, rows)


class Corrector(BaseModel, frozen=True):
    experience: Experience
    # One hidden layer of rectified units.
    hidden_weights: list[list[float]]
    hidden_biases: list[float]
    output_weights: list[float]
    output_bias: float

    @cached_property
    def _layers(self) -> tuple[Array, ...]:
        return tuple(map(np.array, (self.hidden_weights, self.hidden_biases, self.output_weights)))

    def correct(
        self, frame: Frame, readings: Readings, turn: Slice, posterior: Posterior
    ) -> Posterior:
        weights, biases, output = self._layers
        goals = dict(posterior.goals)
        for slot, keys, rows in self.experience.candidates(frame, readings, turn, posterior):
            hidden = np.maximum(np.array(rows) @ weights + biases, 0)
            scores = expit(hidden @ output + self.output_bias)
            shares = (_TRUST * scores / scores.sum()).tolist()
            goals[slot] = {
                goal: share + (1 - _TRUST) * goals[slot].get(goal, 0.0)
                for goal, share in zip(keys, shares, strict=True)
            }
        return Posterior(goals, posterior.readings)


def _standing(
    goal: str,
    popularity: float,
    belief: SlotBelief,
    goals: Weights,
    events: dict[Event, float],
    named: str | None,
) -> list[float]:
    """How often callers want this goal, and how it stands against the slot's others."""
    rival = max([p for other, p in goals.items() if other != goal], default=0.0)
    return [
        _log(popularity),
        rival,
        goals.get(UNSAID, 0.0),
        belief.other,
        events.get(("yes", goal), 0.0),
        events.get(("deny", goal), 0.0),
        _log(belief.goal.get(named, 0.0)) if named else 0.0,
    ]


def _events(slot: str, readings: Readings, turn: Slice) -> dict[Event, float]:
    events: dict[Event, float] = {}
    for reading, response in zip(readings, turn.responses, strict=True):
        if response:
            event = response.events.get(slot, SILENCE)
            events[event] = events.get(event, 0.0) + reading.probability
    return events


def _doubt(best: str | None, events: dict[Event, float]) -> float:
    return sum([p for event, p in events.items() if corrects(event, best)])


def _log(p: float) -> float:
    """From 0 for the impossible to 1 for the certain."""
    return 1 - log(max(p, 0.0) + _FLOOR) / log(_FLOOR)
