"""The belief tracker: a frame and a turn in, the next frame out."""

from collections.abc import Mapping
from operator import itemgetter
from pathlib import Path
from typing import Self

from pydantic import BaseModel

from offhook.acts import DONTCARE, Acts, Readings
from offhook.dialogue.belief.corrector import Corrector
from offhook.dialogue.belief.evidence import SILENCE
from offhook.dialogue.belief.frame import Frame, SlotBelief
from offhook.dialogue.belief.goal import OTHER, UNSAID
from offhook.dialogue.belief.habits import DEFAULT_HABITS, PROPOSALS, Habit, Habits
from offhook.dialogue.belief.network import Network, Posterior, Slice
from offhook.dialogue.belief.propagation import Weights
from offhook.domain.model import Domain
from offhook.domain.values.listed import Listed
from offhook.languages.value_type import ValueType

# Values beyond this many, or less probable than this, rejoin the group of all other values.
MAX_VALUES = 8
MIN_PROBABILITY = 1e-3
# How far letting a value pass grounds it, where a yes is 1.
_PASSED = 0.7
# A leading value that keeps less than this share of its probability has been turned down.
_DROPPED = 0.2
# Less of `other` than this is not worth a list of every value.
_WORTH_SHARING = 0.02

_FILE = "belief.json"


class _Saved(BaseModel):
    habits: dict[str, Habit]
    corrector: Corrector | None = None


class Tracker:
    def __init__(
        self, domain: Domain, habits: Habits = DEFAULT_HABITS, corrector: Corrector | None = None
    ) -> None:
        self.domain = domain
        self.corrector = corrector
        self.network = Network(domain, habits)

    def start(self) -> Frame:
        return dict.fromkeys(self.domain.slots, SlotBelief.empty())

    def update(self, frame: Frame, system_acts: Acts, readings: Readings) -> Frame:
        before, turn, posterior = self._infer(frame, system_acts, readings)
        after = {slot: _next(slot, before[slot], turn, posterior) for slot in posterior.goals}
        return before | after

    def requests(self, frame: Frame, system_acts: Acts, readings: Readings) -> dict[str, float]:
        """The request nodes: that the caller has just asked about each slot or requestable.

        A reading counts by how well it fits the belief, and not only by how well it was heard.
        """
        asked = [_asked_about(reading.acts) for reading in readings]
        requested: dict[str, float] = {}
        if any(asked):
            *_, posterior = self._infer(frame, system_acts, readings)
            for names, p in zip(asked, posterior.readings, strict=True):
                requested |= {name: min(1.0, requested.get(name, 0.0) + p) for name in names}
        return requested

    def _infer(
        self, frame: Frame, system_acts: Acts, readings: Readings
    ) -> tuple[dict[str, SlotBelief], Slice, Posterior]:
        """Also gives the frame that it starts from, less what the line has called invalid."""
        before = dict(frame)
        for act in system_acts:
            if act.act == "invalid" and act.slot in before and act.value is not None:
                before[act.slot] = before[act.slot].without(act.value)
        turn = self.network.slice(before, system_acts, readings)
        posterior = self.network.infer(turn, before, readings)
        if self.corrector:
            posterior = self.corrector.correct(before, readings, turn, posterior)
        return before, turn, posterior

    def distributions(self, frame: Frame) -> dict[str, Mapping[str, float]]:
        """Each goal with `other` shared among the slot's unheard values, where it lists them.

        For a replay, in which whatever is missing from 1 is read as "not said yet".
        """
        return {slot: _ungroup(frame[slot], self.domain.slots[slot].type) for slot in frame}

    def save(self, folder: Path) -> None:
        saved = _Saved(habits=dict(self.network.habits), corrector=self.corrector)
        (folder / _FILE).write_text(saved.model_dump_json(), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path, domain: Domain) -> Self:
        saved = _Saved.model_validate_json((folder / _FILE).read_bytes())
        return cls(domain, {**DEFAULT_HABITS, **saved.habits}, saved.corrector)


def _next(slot: str, old: SlotBelief, turn: Slice, posterior: Posterior) -> SlotBelief:
    goal, other, unsaid = _regroup(posterior.goals[slot])
    was, p_was = old.best
    best, p_best = next(iter(goal.items()), (None, 0.0))
    dropped = old.dropped - {best} if p_best > 0.5 and old.dropped else old.dropped
    if was is not None and goal.get(was, 0.0) < _DROPPED * p_was:
        dropped |= {was}
    kept = old.grounded * min(1.0, p_best / p_was) if p_was and best == was else 0.0
    agreed = _agreed(slot, best, turn, posterior)
    grounded = min(p_best, kept + (1 - kept) * agreed)
    return SlotBelief(goal, other, unsaid, grounded, dropped=dropped)


def _regroup(weights: Weights) -> tuple[Weights, float, float]:
    """The values worth keeping in order, then `other` and `unsaid`."""
    unsaid = min(1.0, max(0.0, weights.get(UNSAID, 0.0)))
    goal: Weights = {}
    for value, p in sorted(weights.items(), key=itemgetter(1), reverse=True):
        if p < MIN_PROBABILITY or len(goal) == MAX_VALUES:
            break
        if value not in (OTHER, UNSAID):
            goal[value] = min(p, 1.0)
    return goal, max(0.0, 1 - unsaid - sum(goal.values())), unsaid


def _ungroup(belief: SlotBelief, kind: ValueType) -> Mapping[str, float]:
    if belief.other < _WORTH_SHARING or not isinstance(kind, Listed):
        return belief.goal
    unheard = [value for value in (*kind.values, DONTCARE) if value not in belief.goal]
    return {**belief.goal, **{value: belief.other / len(unheard) for value in unheard}}


def _asked_about(acts: Acts) -> list[str]:
    """ "Is it on Friday?" asks too."""
    return [act.slot for act in acts if act.slot and act.act in ("request", "confirm")]


def _agreed(slot: str, value: str | None, turn: Slice, posterior: Posterior) -> float:
    """How far this turn grounds the value: a yes or saying it back, else letting it pass."""
    name, named = turn.prompt.context(slot)
    if named != value or name not in PROPOSALS:
        return 0.0
    agreed = 0.0
    for response, p in zip(turn.responses, posterior.readings, strict=True):
        if response is None:
            continue
        kind, said = response.events.get(slot, SILENCE)
        if said == value and kind != "deny":
            agreed += p
        elif kind == "silent" and name == "implicit_confirm" and not response.blames_any:
            agreed += _PASSED * p
    return agreed
