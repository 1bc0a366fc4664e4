"""A baseline policy that does what a corpus's line most often did (Torres et al., eq. 6).

It sees the best reading and which slots are filled, but no confidence.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Final

from offhook.acts import Acts, asked_slot, has
from offhook.dialogue.policy.summary import Action, Kind, Summary
from offhook.errors import OffhookError
from offhook.learning.simulation.graph import Graph, State
from offhook.learning.simulation.roles import MANY, labelled_turns, question_kind, wishes_in
from offhook.records.corpus import CorpusCall

# What the line did, and whether the slot that it was about had a value.
Edge = tuple[Kind, bool]

# The acts that a corpus of enquiries lacks count as the nearest that it has.
_COUNTS_AS = {Kind.COMMIT: (Kind.OFFER, False), Kind.WHICH: (Kind.ASK, True)}
_CALLER_ACTS: Final = ("inform", "affirm", "negate", "request", "reqalts")


class ManagerGraph:
    def __init__(self, calls: Sequence[CorpusCall]) -> None:
        dialogues = [labelled_turns(call) for call in calls]
        asked = {
            act.slot
            for turns in dialogues
            for system_acts, _ in turns
            for act in system_acts
            if act.act == "request" and act.slot
        }
        steps = [step for turns in dialogues for step in _steps(turns, asked)]
        if not steps:
            raise OffhookError(
                "a manager is estimated from calls of several turns with system.acts and"
                " label.acts; the corpus has too few"
            )
        self._graph = Graph(steps, firm_parts=1)

    def choose(self, summary: Summary) -> Action:
        # Of the actions that count as one edge, the first allowed is taken.
        actions = {_edge(action, summary): action for action in reversed(summary.actions)}
        missing = sum(slot.missing for slot in summary.slots.values())
        cues = summary.cues
        state = _state(cues.proposed, cues.heard, missing, len(summary.slots) - missing)
        counts = self._graph.counts(state, actions.__contains__)
        return actions[counts.most_common(1)[0][0]] if counts else summary.actions[0]


def _state(system_acts: Acts, acts: Acts, missing: int, filled: int) -> State:
    said = tuple(name for name in _CALLER_ACTS if has(acts, name))
    return said, min(MANY, missing), *question_kind(system_acts), min(MANY, filled)


def _edge(action: Action, summary: Summary) -> Edge:
    filled = action.slot is not None and not summary.slots[action.slot].missing
    return _COUNTS_AS.get(action.kind, (action.kind, filled))


def _steps(turns: Sequence[tuple[Acts, Acts]], slots: set[str]) -> Iterator[tuple[State, Edge]]:
    filled: set[str] = set()
    for (system_acts, acts), (reply, _) in pairwise(turns):
        filled.update(wishes_in(system_acts, acts))
        if edge := _logged_edge(acts, reply, filled):
            yield _state(system_acts, acts, len(slots - filled), len(filled)), edge


def _logged_edge(acts: Acts, reply: Acts, filled: set[str]) -> Edge | None:
    question, form = question_kind(reply)
    if has(acts, "request", "confirm") and has(reply, "inform", "answer"):
        return Kind.ANSWER, False
    if has(reply, "offer", "read_back") or any(act.slot == "reference" for act in reply):
        return Kind.OFFER, False
    if form == "which_slot":
        return _COUNTS_AS[Kind.WHICH]
    if question == "request":
        kind = Kind.IMPLICIT if has(reply, "implicit_confirm") else Kind.ASK
        return kind, asked_slot(reply) in filled
    # What the line proposes it has heard, whether or not the caller said it.
    return (Kind(question), True) if question in ("confirm", "select") and not form else None
