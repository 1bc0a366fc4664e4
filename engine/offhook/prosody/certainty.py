"""From a turn's features to how sure it sounded: by known cues, or by a tree that a user fitted."""

from math import exp
from pathlib import Path
from typing import NamedTuple, Self

from pydantic import BaseModel

from offhook.tone import Certainty, Features


class DoubtCue(NamedTuple):
    """Adds nothing at `none`, and `weight` to the log odds of doubt from `full` on."""

    feature: str
    none: float
    full: float
    weight: float

    def doubt(self, features: Features) -> float:
        reached = (features[self.feature] - self.none) / (self.full - self.none)
        return self.weight * min(1.0, max(0.0, reached))


# The weights are set by hand, so that no cue makes a turn uncertain by itself.
CUES = (
    DoubtCue("delay_s", 1.0, 3.5, 1.6),
    DoubtCue("final_slope_semitones_per_s", -10.0, 10.0, 1.4),
    DoubtCue("filled_pauses", 0.0, 2.0, 2.4),
    DoubtCue("silence_share", 0.05, 0.4, 1.6),
    DoubtCue("slowness", -0.6, 0.7, 2.0),
    DoubtCue("intensity_mean_z", 0.0, -1.5, 0.8),
)
_CERTAIN_BELOW, _UNCERTAIN_ABOVE = 1.2, 3.3


class CueModel:
    """An ordinal logistic model over the sum of the cues."""

    def certainty(self, features: Features) -> Certainty:
        doubt = sum(cue.doubt(features) for cue in CUES)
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
