"""The learned policy: a weight for each summary feature under each kind of action (eq. 3.9).

The slots share their weights, so a policy is the same size for any domain.
"""

import json
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from offhook.dialogue.policy.rules import Rules
from offhook.dialogue.policy.summary import Action, Kind, SlotSummary, Summary

Vector = NDArray[np.float64]

# The probability that an action turns on is spread over its two neighbours among these.
_KNOTS = (0.0, 0.2, 0.4, 0.6, 0.8, 1.0)
FEATURES = (
    *(f"probability {knot}" for knot in _KNOTS),
    "runner-up",
    "grounded",
    "not yet repeated",
    "asked before",
    "denials",
    "least sure slot",
    "other slots missing",
    "other slots all right",
    "misses",
    "stalled",
    "disputed",
    "hesitant",
    "doubt, up to a tenth",
    "doubt, up to a quarter",
    "doubt, not yet repeated",
    "doubt, with nothing left to ask",
    "dictated",
    "doubt, dictated",
    "no usable value heard",
    "changed, not yet repeated",
    "doubt, a date",
    "doubt, a time",
    "doubt, never asked for",
    "turns",
    "slots",
    "other values to repeat",
    "most doubt in those",
    "the rest of the doubt in those",
    "unexpected",
    "none of the options",
    "a date, not yet confirmed",
    "mishaps",
    "values in the item",
    "other items unchecked",
    "order still open",
    "unclear turn",
    "unclear turn, up to a tenth",
    "best keyed",
    "denied twice",
    "the rules' choice",
)
# A hesitant voice may only speak for these.
CHECKS = (Kind.CONFIRM, Kind.SELECT, Kind.EXACT, Kind.ITEM)
KINDS = tuple(Kind)
SIZE = len(KINDS) * len(FEATURES)
_FILE = "policy.json"
_NEVER = -1e3
_SETTLED = SlotSummary(1.0, 0.0, 1.0, fresh=False, asked=0, denials=0, missing=False)


def basis(summary: Summary) -> Vector:
    """A row of features for each allowed action."""
    rows = np.zeros((len(summary.actions), len(KINDS), len(FEATURES)))
    advised = Rules().choose(summary)
    for row, action in zip(rows, summary.actions, strict=True):
        row[KINDS.index(action.kind)] = [*_features(summary, action), action == advised]
    return rows.reshape(len(rows), SIZE)


def like_rules(preference: float) -> Vector:
    """Weights that favour the rules' choice by this much, for learning to start from."""
    weights = np.zeros((len(KINDS), len(FEATURES)))
    weights[:, -1] = preference
    return weights.ravel()


def _features(summary: Summary, action: Action) -> list[float]:
    others = [slot for name, slot in summary.slots.items() if name != action.slot]
    weakest = min(summary.slots.values(), key=lambda slot: slot.first, default=_SETTLED)
    slot = summary.slots[action.slot] if action.slot else weakest
    slot = summary.items[action.item] if action.item else slot
    probability = {Kind.COMMIT: summary.cues.yes, Kind.ANSWER: summary.cues.question}.get(
        action.kind, slot.first
    )
    doubt, is_complete = 1 - slot.first, not any(other.missing for other in others)
    *lesser, most = sorted([0.0, *(1 - other.first for other in others if other.fresh)])
    return [
        *(max(0.0, 1 - abs(probability - knot) / _KNOTS[1]) for knot in _KNOTS),
        2 * slot.second,
        slot.grounded,
        slot.fresh,
        min(slot.asked, 3) / 3,
        slot.denials / 2,
        slot is weakest,
        not is_complete,
        math.prod(other.first for other in others if not other.missing),
        summary.misses / 2,
        min(summary.stalled, 4) / 4,
        summary.cues.disputed,
        slot.hesitant * (action.kind in CHECKS),
        min(1.0, 10 * doubt),
        min(1.0, 4 * doubt),
        2 * doubt * slot.fresh,
        2 * doubt * is_complete,
        slot.dictated,
        2 * doubt * slot.dictated,
        1 - slot.heard,
        slot.changed and slot.fresh,
        2 * doubt * (slot.kind == "date"),
        2 * doubt * (slot.kind == "time"),
        2 * doubt * (not slot.asked),
        min(summary.turns, 15) / 10,
        len(summary.slots) / 5,
        len(lesser) / 3,
        2 * most,
        2 * sum(lesser),
        slot.unexpected,
        slot.unoffered,
        (slot.kind == "date") * (1 - slot.grounded),
        min(summary.mishaps, 6) / 3,
        (slot.size - 1) / 2,
        min(len(summary.items) - 1, 4) / 2 if action.item else 0.0,
        summary.takes_items,
        2 * (1 - slot.clarity),
        min(1.0, 10 * (1 - slot.clarity)),
        slot.best_keyed,
        slot.denials > 1,
    ]


def only_adding_checks(weights: Vector) -> Vector:
    """The nearest weights under which a hesitant voice never speaks against a check."""
    table = weights.reshape(len(KINDS), -1).copy()
    hesitant = table[:, FEATURES.index("hesitant")]
    np.maximum(hesitant, 0.0, out=hesitant)
    return table.ravel()


@dataclass(frozen=True, eq=False)
class Learned:
    weights: Vector
    # Only a policy that held up in its trial answers real calls.
    beats_rules: bool = False

    def choose(self, summary: Summary) -> Action:
        """The likeliest action: exploring is for training, never for a live caller."""
        if len(summary.actions) == 1:
            return summary.actions[0]
        return summary.actions[int(np.argmax(basis(summary) @ self.weights))]

    def save(self, folder: Path) -> None:
        rows = zip(KINDS, self.weights.reshape(len(KINDS), -1).tolist(), strict=True)
        named = {kind: dict(zip(FEATURES, row, strict=True)) for kind, row in rows}
        # A server may be reading the folder, so the file appears whole or not at all.
        draft = folder / f"{_FILE}.new"
        draft.write_text(json.dumps({"beats_rules": self.beats_rules, "weights": named}, indent=1))
        draft.replace(folder / _FILE)

    @classmethod
    def load(cls, folder: Path) -> Self | None:
        """None where none was trained.

        A feature that is newer than the file weighs nothing, and a newer action is never taken.
        """
        if not (folder / _FILE).exists():
            return None
        saved = json.loads((folder / _FILE).read_bytes())
        unknown = dict.fromkeys(FEATURES[: len(_KNOTS)], _NEVER)
        weights = [saved["weights"].get(k, unknown).get(f, 0.0) for k in KINDS for f in FEATURES]
        return cls(np.array(weights, float), saved["beats_rules"])
