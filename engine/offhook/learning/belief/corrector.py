"""Learns the discriminative update from calls with goal labels."""

import warnings
from collections import Counter
from collections.abc import Sequence
from math import ceil

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from offhook.dialogue.belief.corrector import Corrector, Experience
from offhook.dialogue.belief.evidence import read_prompt
from offhook.dialogue.belief.goal import OTHER, UNSAID
from offhook.dialogue.belief.habits import READ_BACK
from offhook.dialogue.belief.tracker import Tracker
from offhook.learning.belief.calls import HeardCall, follow

# A slot, context or caller's act seen in fewer turns than this is left to the network.
_FAMILIAR_TURNS = 40
# A reading less probable than this does not count as seen.
_HEARD = 0.2
# A goal of fewer calls would only tell the corrector those calls' own labels.
_POPULAR_CALLS = 5
_HIDDEN_UNITS = 64
_BATCH_SIZE = 256
_MAX_BATCHES = 5000
_WEIGHT_DECAY = 0.002
# Its own output is its next input, so later rounds add the beliefs that it leads to itself.
_ROUNDS = 3


def learn_corrector(tracker: Tracker, calls: Sequence[HeardCall]) -> Corrector | None:
    """None where the calls show too little of anything."""
    experience = _experience(tracker, calls)
    features: list[list[float]] = []
    targets: list[bool] = []
    corrector = None
    for _ in range(_ROUNDS):
        current = Tracker(tracker.domain, tracker.network.habits, corrector)
        for step in follow(current, calls):
            if step.turn.label.goal is None:
                continue
            turn = current.network.slice(step.before, step.turn.system.acts, step.readings)
            posterior = current.network.infer(turn, step.before, step.readings)
            for slot, goals, rows in experience.candidates(
                step.before, step.readings, turn, posterior
            ):
                truth = step.turn.label.goal.get(slot, UNSAID)
                features += rows
                targets += [goal == (truth if truth in goals else OTHER) for goal in goals]
        if not features:
            return None
        corrector = _fit(experience, features, targets)
    return corrector


def _experience(tracker: Tracker, calls: Sequence[HeardCall]) -> Experience:
    slots: Counter[str] = Counter()
    contexts: Counter[str] = Counter()
    acts: Counter[str] = Counter()
    known = tracker.domain.slots
    for call, heard in calls:
        for turn, readings in zip(call.turns, heard, strict=True):
            prompt = read_prompt(turn.system.acts, known, tracker.network.habits)
            slots.update(slot for slot in turn.label.goal or () if slot in known)
            contexts.update({prompt.context(slot).name for slot in known} - {READ_BACK})
            acts.update({a.act for r in readings if r.probability > _HEARD for a in r.acts})
    return Experience(
        slots=_familiar(slots),
        contexts=_familiar(contexts),
        caller_acts=_familiar(acts),
        popularity={slot: _popularity(slot, calls) for slot in _familiar(slots)},
    )


def _popularity(slot: str, calls: Sequence[HeardCall]) -> dict[str, float]:
    wanted = ({(turn.label.goal or {}).get(slot) for turn in call.turns} for call, _ in calls)
    counts = Counter(goal for goals in wanted for goal in goals if goal)
    return {goal: n / len(calls) for goal, n in sorted(counts.items()) if n >= _POPULAR_CALLS}


def _familiar(counts: Counter[str]) -> tuple[str, ...]:
    return tuple(sorted(name for name, count in counts.items() if count >= _FAMILIAR_TURNS))


def _fit(experience: Experience, features: list[list[float]], targets: list[bool]) -> Corrector:
    model = MLPClassifier(
        (_HIDDEN_UNITS,),
        alpha=_WEIGHT_DECAY,
        batch_size=min(_BATCH_SIZE, len(targets)),
        learning_rate_init=0.003,
        max_iter=ceil(_MAX_BATCHES / ceil(len(targets) / _BATCH_SIZE)),
        random_state=0,
    )
    # Stopping early is meant.
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model.fit(np.array(features, dtype=np.float32), targets)
    return Corrector(
        experience=experience,
        hidden_weights=model.coefs_[0].tolist(),
        hidden_biases=model.intercepts_[0].tolist(),
        output_weights=model.coefs_[1][:, 0].tolist(),
        output_bias=float(model.intercepts_[1][0]),
    )
