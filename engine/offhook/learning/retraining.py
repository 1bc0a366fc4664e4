"""What a line's own calls teach, and the test that a model trained on them has to pass."""

import zlib
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from offhook.acts import DONTCARE, Act, Acts, has
from offhook.domain.model import Domain
from offhook.domain.values.listed import Listed
from offhook.learning.evaluation import evaluate
from offhook.records.corpus import CorpusCall, CorpusTurn, Label
from offhook.turn import Heard
from offhook.understanding.sites import VALUE_ACTS

HOLD_OUT_EVERY = 4

Replay = Callable[[Sequence[CorpusCall]], Sequence[tuple[CorpusCall, Sequence[Heard]]]]


def is_held_out(call: CorpusCall) -> bool:
    """By its id, so that every run agrees."""
    return zlib.crc32(call.id.encode()) % HOLD_OUT_EVERY == 0


def corrections_of(call: CorpusCall) -> CorpusCall | None:
    """What a model keeps of a call, so that its lesson outlasts the call's record."""
    turns = tuple(turn for turn in call.turns if turn.label != Label())
    return call.model_copy(update={"turns": turns, "rating": None}) if turns else None


def without_stale_labels(domain: Domain, call: CorpusCall) -> CorpusCall:
    """Without labels that name what the domain has since lost, or training would bring it back."""

    def still_exists(act: Act) -> bool:
        if act.act not in VALUE_ACTS or not act.slot:
            return True
        kind = domain.slots[act.slot].type if act.slot in domain.slots else None
        return act.value in (*kind.values, DONTCARE) if isinstance(kind, Listed) else bool(kind)

    def fitted(turn: CorpusTurn) -> CorpusTurn:
        label = turn.label
        if all(map(still_exists, label.acts or ())) and label.intent in (None, *domain.tasks):
            return turn
        return _labelled(turn, Label(text=label.text, certainty=label.certainty))

    return call.model_copy(update={"turns": tuple(map(fitted, call.turns))})


def labelled_by_read_back(call: CorpusCall, heard: Sequence[Acts]) -> CorpusCall:
    """The call, labelled only where the caller's yes to a read-back shows what a turn meant."""
    agreed = {
        Act("inform", act.slot, act.value, act.item)
        for turn, acts in zip(call.turns, heard, strict=True)
        if has(turn.system.acts, "read_back") and acts == (Act("affirm"),)
        for act in turn.system.acts
        if act.act == "confirm" and act.value
    }

    def labelled(turn: CorpusTurn, acts: Acts) -> CorpusTurn:
        sure = acts and agreed >= set(acts) and turn.heard.nbest and turn.label.acts is None
        return _labelled(turn, Label(acts=acts, only="inform") if sure else Label())

    return call.model_copy(update={"turns": tuple(map(labelled, call.turns, heard))})


@dataclass(frozen=True, slots=True)
class Score:
    turns: int = 0
    right: int = 0
    false_yeses: int = 0


def score(replay: Replay, calls: Sequence[CorpusCall]) -> Score:
    labelled = [call for call in calls if any(map(_is_scored, call.turns))]
    turns = sum(_is_scored(turn) for call in labelled for turn in call.turns)
    mistakes = evaluate(replay(labelled)).mistakes
    return Score(turns, turns - len(mistakes), sum(each.false_yes for each in mistakes))


def is_no_worse(before: Collection[Score], after: Collection[Score]) -> bool:
    """No gain elsewhere makes up for one more yes that nobody said."""
    right = sum(each.right for each in after) >= sum(each.right for each in before)
    return right and sum(e.false_yeses for e in after) <= sum(e.false_yeses for e in before)


def _is_scored(turn: CorpusTurn) -> bool:
    return turn.label.acts is not None or turn.label.intent is not None


def _labelled(turn: CorpusTurn, label: Label) -> CorpusTurn:
    return turn.model_copy(update={"label": label})
