"""Scores replayed turns against their labels. docs/writing/training.md defines the measures."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from math import fsum, prod
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from offhook.acts import Act, Acts, Facts, asked_slot, has
from offhook.learning.rescoring.text import MARKS
from offhook.records.corpus import CorpusCall, CorpusTurn
from offhook.turn import Heard

# Any other act is scored only if the corpus's labels use it.
_ALWAYS_SCORED = frozenset((
    "inform", "request", "confirm", "deny", "affirm", "negate", "reqalts", "reqmore", "repeat",
    "restart", "ack", "hello", "thankyou", "bye",
))  # fmt: skip
_RATIOS = {
    "exact": ("exact", "labelled"),
    "act_f1": ("hits", "acts"),
    "wrong": ("wrong", "labelled"),
    "false_yes": ("false_yes", "not_yes"),
    "wer": ("edits", "words"),
    "intent": ("intents_right", "intents"),
    "joint_goal": ("goals_right", "goals"),
    "l2": ("l2", "goals"),
}


@dataclass(frozen=True)
class Mistake:
    call: str
    # From 1.
    turn: int
    heard: str
    said: str | None
    missed: tuple[str, ...]
    added: tuple[str, ...]
    false_yes: bool


@dataclass(frozen=True)
class Evaluation:
    # Only those that the corpus has labels for.
    measures: Mapping[str, float]
    # The worst first.
    mistakes: Sequence[Mistake]


def evaluate(replayed: Sequence[tuple[CorpusCall, Sequence[Heard]]]) -> Evaluation:
    labels = (turn.label for call, _ in replayed for turn in call.turns)
    scored = _ALWAYS_SCORED | {act.act for label in labels for act in label.acts or ()}
    totals: Counter[str] = Counter()
    mistakes = []
    for call, turns in replayed:
        for number, (turn, heard) in enumerate(zip(call.turns, turns, strict=True), 1):
            wanted, got = _meanings(turn, heard, scored)
            counts = _act_counts(turn, wanted, got) | _other_counts(turn, heard)
            totals.update(counts)
            if turn.label.intent is not None:
                wanted |= {Act("intent", value=turn.label.intent)}
                got |= {Act("intent", value=heard.intent)}
            if wanted != got:
                missed, added = _written(wanted - got), _written(got - wanted)
                said, false_yes = turn.label.text, bool(counts.get("false_yes"))
                mistakes.append(
                    Mistake(call.id, number, heard.text, said, missed, added, false_yes)
                )
    measures = {name: totals[a] / totals[b] for name, (a, b) in _RATIOS.items() if totals[b]}
    mistakes.sort(key=lambda one: (not one.false_yes, -len(one.missed) - len(one.added)))
    return Evaluation({"turns": totals["turns"], **measures}, mistakes)


def _meanings(turn: CorpusTurn, heard: Heard, scored: Collection[str]) -> tuple[set[Act], set[Act]]:
    def comparable(acts: Acts) -> set[Act]:
        asked = asked_slot(turn.system.acts)
        return {
            Act(act.act, act.slot or (asked if act.act == "inform" else None), act.value)
            for act in acts
            if act.act in scored
        }

    if turn.label.acts is None:
        return set(), set()
    got = {act for act in comparable(heard.acts) if turn.label.only in (None, act.act)}
    return comparable(turn.label.acts), got


def _act_counts(turn: CorpusTurn, wanted: set[Act], got: set[Act]) -> dict[str, float]:
    if turn.label.acts is None:
        return {}
    hits, acts = 2 * len(wanted & got), len(wanted) + len(got)
    counts: dict[str, float] = {"labelled": 1, "exact": wanted == got, "hits": hits, "acts": acts}
    counts["wrong"] = bool(got - wanted)
    if not turn.label.only and has(turn.system.acts, "confirm") and Act("affirm") not in wanted:
        counts |= {"not_yes": 1, "false_yes": Act("affirm") in got}
    return counts


def _other_counts(turn: CorpusTurn, heard: Heard) -> dict[str, float]:
    label = turn.label
    counts: dict[str, float] = {"turns": 1}
    if label.text is not None and turn.heard.nbest is not None:
        said = _words(label.text)
        counts |= {"words": len(said), "edits": Levenshtein.distance(said, _words(heard.text))}
    if label.intent is not None:
        counts |= {"intents": 1, "intents_right": heard.intent == label.intent}
    if label.goal is not None and label.goal_scored:
        right, l2 = score_goal(heard.belief, label.goal)
        counts |= {"goals": 1, "goals_right": right, "l2": l2}
    return counts


class GoalScore(NamedTuple):
    # Whether every slot's top value is right.
    joint_goal: float
    # The squared error of the joint distribution.
    l2: float


def score_goal(beliefs: Mapping[str, Mapping[str, float]], goal: Facts) -> GoalScore:
    slots = [(_whole(beliefs.get(slot, {})), goal.get(slot)) for slot in {**beliefs, **goal}]
    right = all(max(belief, key=belief.__getitem__) == truth for belief, truth in slots)
    p_truth = prod(belief.get(truth, 0.0) for belief, truth in slots)
    squares = prod(fsum(p * p for p in belief.values()) for belief, _ in slots)
    return GoalScore(right, 1 - 2 * p_truth + squares)


def _whole(belief: Mapping[str, float]) -> dict[str | None, float]:
    return dict([*belief.items(), (None, max(0.0, 1 - sum(belief.values())))])


def _words(text: str) -> list[str]:
    return MARKS.sub("", re.sub(r"['.,?!]", "", text.lower())).split()


def _written(acts: set[Act]) -> tuple[str, ...]:
    parts = ((act.act, "=".join(filter(None, (act.slot, act.value)))) for act in acts)
    return tuple(sorted(f"{name}({inside})" for name, inside in parts))
