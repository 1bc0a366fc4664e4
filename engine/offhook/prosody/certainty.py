"""From a turn's features to how sure it sounded: by known cues, or by a tree that a user fitted."""

from math import exp
from pathlib import Path
from typing import Self

from pydantic import BaseModel

from offhook.prosody.cues import CUES
from offhook.tone import Certainty, Features

_CERTAIN_BELOW, _UNCERTAIN_ABOVE = 1.2, 3.3


class CueModel:
    """An ordinal logistic model over the sum of the cues."""

    def certainty(self, cues: Features) -> Certainty:
        doubt = sum(cue.doubt(cues) for cue in CUES)
        certain = 1 / (1 + exp(doubt - _CERTAIN_BELOW))
        uncertain = 1 / (1 + exp(_UNCERTAIN_ABOVE - doubt))
        return Certainty(certain, 1 - certain - uncertain, uncertain)


_FILE = "certainty.json"


class Tree(BaseModel):
    """A decision tree (Ahmad §6.4), nested so that its file can be read."""

    feature: str
    threshold: float
    up_to: "Tree | Certainty"
    above: "Tree | Certainty"

    def certainty(self, features: Features) -> Certainty:
        branch = self.up_to if features[self.feature] <= self.threshold else self.above
        return branch.certainty(features) if isinstance(branch, Tree) else branch

    def save(self, folder: Path) -> None:
        (folder / _FILE).write_text(self.model_dump_json(indent=1), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> Self | None:
        path = folder / _FILE
        return cls.model_validate_json(path.read_bytes()) if path.exists() else None
