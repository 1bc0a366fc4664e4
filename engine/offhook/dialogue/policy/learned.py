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
    "the rules' choice",
)
KINDS = tuple(Kind)
SIZE = len(KINDS) * len(FEATURES)
_FILE = "policy.json"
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
    probability = {Kind.COMMIT: summary.cues.yes, Kind.ANSWER: summary.cues.question}.get(
        action.kind, slot.first
    )
    return [
        *(max(0.0, 1 - abs(probability - knot) / _KNOTS[1]) for knot in _KNOTS),
        2 * slot.second,
        slot.grounded,
        slot.fresh,
        min(slot.asked, 3) / 3,
        slot.denials / 2,
        slot is weakest,
        any(other.missing for other in others),
        math.prod(other.first for other in others if not other.missing),
        summary.misses / 2,
        min(summary.stalled, 4) / 4,
        summary.cues.disputed,
        slot.hesitant,
    ]


@dataclass(frozen=True, eq=False)
class Learned:
    weights: Vector
    # Only a policy that won its trial answers real calls.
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
        """None where none was trained. A feature that is newer than the file weighs nothing."""
        if not (folder / _FILE).exists():
            return None
        saved = json.loads((folder / _FILE).read_bytes())
        weights = [saved["weights"].get(k, {}).get(f, 0.0) for k in KINDS for f in FEATURES]
        return cls(np.array(weights, float), saved["beats_rules"])
