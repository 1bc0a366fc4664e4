"""Follows the line's logged calls through the manager, to see what it chose and how that ended."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import zip_longest

from offhook.acts import Act, Acts, Move, Readings, has
from offhook.conversation.interpreter import Interpreter
from offhook.dialogue.belief.tracker import Tracker
from offhook.dialogue.manager import Manager
from offhook.dialogue.policy.summary import Action, Choice, Summary
from offhook.dialogue.state import Decision, DialogueState
from offhook.domain.model import Domain
from offhook.learning.simulation.recorded import Recorded
from offhook.learning.simulation.simulator import count_mishaps
from offhook.learning.understanding.lessons import moment_of
from offhook.records.corpus import CorpusCall, CorpusTurn
from offhook.trained import Trained

# A call of which the manager can give fewer replies than this was held by some other line.
_LEAST_REPRODUCED = 0.5


@dataclass(frozen=True, slots=True)
class LoggedCall:
    """A call up to its first outcome, which is where a simulated one stops."""

    # success, wrong or failure
    ending: str
    turns: int
    mishaps: int
    rating: float | None
    choices: tuple[Choice, ...] = ()


def follow_calls(trained: Trained, calls: Sequence[CorpusCall]) -> list[LoggedCall]:
    follower = Follower(trained.domain, trained.tracker)
    followed = (
        follower.follow(call, _readings(trained.interpreter, call))
        for call in calls
        if not any(turn.heard.audio for turn in call.turns)
    )
    return [call for call in followed if call]


class Follower:
    def __init__(self, domain: Domain, tracker: Tracker) -> None:
        self._script = _Script()
        self._policy = Recorded(self._script)
        self._manager = Manager(domain, tracker, self._policy)

    def follow(self, call: CorpusCall, readings: Iterable[Readings]) -> LoggedCall | None:
        """None for another line's call, and for an enquiry, whose success no log shows."""
        now = moment_of(call)
        self._begin(())
        state = self._manager.start(now).state
        if not call.turns or call.turns[0].system.acts != state.acts:
            return None
        ending, asked, choices, reproduced = "", [], list[Choice](), []
        replies = (turn.system.acts for turn in call.turns[1:])
        for (turn, reply), heard in zip(zip_longest(call.turns, replies), readings, strict=True):
            if reply is None and not turn.heard.hypotheses():
                break
            asked.append(turn.system.acts)
            uncertain = turn.certainty.uncertain if turn.certainty else 0.0
            ways = list(self._ways(state, heard, reply or (), now, uncertain))
            # A log may stop at the caller's last words, without the reply to them.
            stored = any(way.commit for way, _ in ways) if reply is None else _stores(turn, reply)
            fitting = [(w, c) for w, c in ways if (w.commit if stored else _says(w, reply))]
            if reply is not None:
                reproduced.append(bool(fitting))
                choices += _agreed([made for _, made in fitting])
            if stored or has(reply or (), "hand_over", "transfer"):
                ending = _verdict(turn) if stored else "failure"
                break
            # Where today's models would have said something else, the caller still heard the log's.
            recorded = replace(ways[0][0].state, said=(Move("open", reply or ()),), question=())
            state = fitting[0][0].state if fitting else recorded
        enquiry = not ending and not self._manager.tasks[state.task].books
        if enquiry or not reproduced or sum(reproduced) < _LEAST_REPRODUCED * len(reproduced):
            return None
        mishaps = count_mishaps(asked)
        return LoggedCall(ending or "failure", len(asked), mishaps, call.rating, tuple(choices))

    def _begin(self, script: Sequence[int]) -> list[Choice]:
        self._script.rest = iter(script)
        return self._policy.begin_turn()

    def _ways(
        self, state: DialogueState, readings: Readings, reply: Acts, now: datetime, uncertain: float
    ) -> Iterator[tuple[Decision, list[Choice]]]:
        """Every decision that some policy could make. A turn is pure, so each can be tried."""
        if has(reply, "silence", "gone"):
            yield self._manager.silence(state), []
            return
        scripts: list[tuple[int, ...]] = [()]
        while scripts:
            script = scripts.pop()
            made = self._begin(script)
            yield self._manager.respond(state, readings, now, uncertain), made
            # An answer is followed by a second choice in the same turn.
            for place in range(len(script), len(made)):
                before = [choice.taken for choice in made[:place]]
                others = range(1, len(made[place].summary.actions))
                scripts += [(*before, other) for other in others]


class _Script:
    """A policy that takes the actions that it is told to, and then the first allowed."""

    def __init__(self) -> None:
        self.rest: Iterator[int] = iter(())

    def choose(self, summary: Summary) -> Action:
        return summary.actions[next(self.rest, 0)]


def _readings(interpreter: Interpreter, call: CorpusCall) -> Iterator[Readings]:
    memory, now = interpreter.start(), moment_of(call)
    for turn in call.turns:
        heard = interpreter.interpret(memory, turn.system.acts, turn.heard.hypotheses() or (), now)
        memory = heard.memory
        yield heard.readings


def _says(decision: Decision, reply: Acts | None) -> bool:
    return not decision.commit and decision.state.acts == reply


def _stores(turn: CorpusTurn, reply: Acts) -> bool:
    return has(turn.system.acts, "read_back") and any(act.slot == "reference" for act in reply)


def _verdict(turn: CorpusTurn) -> str:
    """Only a label can show that what was taken for a yes was none."""
    if (acts := turn.label.acts) is None or turn.label.only:
        return "success"
    given = (Act("confirm", a.slot, a.value, a.item) for a in acts if a.act == "inform")
    agreed = has(acts, "affirm") and all(act in turn.system.acts for act in given)
    return "success" if agreed else "wrong"


def _agreed(ways: Sequence[Sequence[Choice]]) -> list[Choice]:
    """Where several actions give the same reply, the log does not show which one was taken."""
    return [
        first
        for first, *others in zip(*ways, strict=False)
        if len(first.summary.actions) > 1 and all(other == first for other in others)
    ]
