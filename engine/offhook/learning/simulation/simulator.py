"""Runs simulated calls against the real dialogue manager, through the error model."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from random import Random
from statistics import fmean
from typing import Any, Protocol

from offhook.acts import Acts, Move, Reading, Readings, has
from offhook.dialogue.belief.tracker import Tracker
from offhook.dialogue.manager import Manager
from offhook.dialogue.policy.summary import Choice, Policy
from offhook.dialogue.state import Decision
from offhook.domain.model import Domain
from offhook.learning.simulation.agenda import AgendaCaller
from offhook.learning.simulation.goal import Goal
from offhook.learning.simulation.manner import heard_uncertainty, is_keyed
from offhook.learning.simulation.mishearing import Mishearing
from offhook.learning.simulation.recorded import Recorded
from offhook.turn import Turn

MOST_TURNS = 25
# A fixed moment, so that a seed gives the same calls on any day.
NOW = datetime(2030, 3, 4, 5, 0)


class Caller(Protocol):
    goal: Goal
    # Of its last turn.
    hesitates: bool
    # It keys an answer where the line suggests that.
    uses_keys: bool

    def respond(self, system_acts: Acts) -> tuple[Acts, str | None] | None: ...


Callers = Callable[[Goal, Random], Caller]


@dataclass(frozen=True, slots=True)
class Exchange:
    said: tuple[Move, ...]
    true_acts: Acts
    readings: Readings
    # What the policy then chose, and the slots that the line had wrong as it did so.
    choices: tuple[Choice, ...] = ()
    mistaken: frozenset[str] = frozenset()
    # How unsure the caller sounded.
    uncertain: float = 0.0


@dataclass(frozen=True, slots=True)
class Episode:
    # success, wrong, hand_over, hung_up, ended (by the line) or too_long
    ending: str
    exchanges: tuple[Exchange, ...]

    @property
    def turns(self) -> int:
        return len(self.exchanges)

    @property
    def mishaps(self) -> int:
        return count_mishaps(
            tuple(act for move in exchange.said for act in move.acts) for exchange in self.exchanges
        )


def ending_of(turn: Decision | Turn[Any], goal: Goal) -> str | None:
    if turn.commit:
        return "success" if goal.is_met_by(turn.commit) else "wrong"
    return "hand_over" if turn.hand_over else "ended" if turn.end else None


def count_mishaps(replies: Iterable[Acts]) -> int:
    """The replies in which the line had not understood, or took back a value it had repeated."""
    count = 0
    repeated: dict[object, str | None] = {}
    for acts in replies:
        # The row that is offered is no correction of the wish that it is nearest to.
        offered = {act.slot for act in acts if act.act == "offer"}
        values: dict[object, str | None] = {
            (act.slot, act.item): act.value
            for act in acts
            if act.act in ("confirm", "implicit_confirm") and act.slot not in offered
        }
        corrected = any(repeated.get(key, value) != value for key, value in values.items())
        count += corrected or has(acts, "not_understood")
        repeated |= values
    return count


@dataclass(frozen=True, slots=True)
class Reward:
    success: float = 20.0
    turn: float = -1.0
    wrong: float = -20.0
    mishap: float = 0.0

    def of(self, ending: str, turns: int, mishaps: int = 0) -> float:
        outcome = {"success": self.success, "wrong": self.wrong}.get(ending, 0.0)
        return outcome + self.turn * turns + self.mishap * mishaps


class Simulator:
    def __init__(
        self, domain: Domain, tracker: Tracker, policy: Policy, callers: Callers = AgendaCaller
    ) -> None:
        self._policy = Recorded(policy)
        self._manager = Manager(domain, tracker, self._policy)
        self._callers = callers
        self._tasks = [task for task in self._manager.tasks.by_name.values() if task.books]
        self._channels: dict[float, Mishearing] = {}

    def call(self, error_rate: float, seed: str) -> Episode:
        """A seed gives the same goal, and the same luck in each turn, whatever the policy."""
        manager, random = self._manager, Random(seed)
        if error_rate not in self._channels:
            self._channels[error_rate] = Mishearing(manager.domain, error_rate)
        goal = Goal.sample(manager.domain, random.choice(self._tasks), random, NOW)
        caller = self._callers(goal, random)
        state = manager.start(NOW).state
        exchanges: list[Exchange] = []
        ending = "too_long"
        while len(exchanges) < MOST_TURNS:
            random.seed(f"{seed} {len(exchanges)}")
            noise = Random(random.random())
            if (answer := caller.respond(state.acts)) is None:
                ending = "hung_up"
                break
            readings: Readings = (Reading(answer[0], 1.0),)
            uncertain = 0.0
            spelled = any(move.wording == "spell_name" for move in state.said)
            if not (caller.uses_keys and is_keyed(state.said, answer[0])):
                readings = self._channels[error_rate].readings(
                    *answer, state.acts, noise, NOW, spelled
                )
                uncertain = heard_uncertainty(caller.hesitates, noise)
            made = self._policy.begin_turn()
            decision = manager.respond(state, readings, NOW, uncertain)
            mistaken = caller.goal.mistaken_in(decision.state)
            exchanges.append(
                Exchange(state.said, answer[0], readings, tuple(made), mistaken, uncertain)
            )
            state = decision.state
            if ended := ending_of(decision, caller.goal):
                ending = ended
                break
        return Episode(ending, tuple(exchanges))

    def calls(self, error_rate: float, count: int, seed: object) -> list[Episode]:
        return [self.call(error_rate, f"{seed} {index}") for index in range(count)]


def figures(episodes: Sequence[Episode]) -> dict[str, float]:
    endings = Counter(episode.ending for episode in episodes)
    return {
        "success": endings["success"] / len(episodes),
        "turns": fmean(episode.turns for episode in episodes),
        "reward": fmean(Reward().of(episode.ending, episode.turns) for episode in episodes),
        "wrong": endings["wrong"] / len(episodes),
        "hand_over": endings["hand_over"] / len(episodes),
        "hung_up": endings["hung_up"] / len(episodes),
    }
