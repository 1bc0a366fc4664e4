"""How sure the caller was of a turn."""

from typing import NamedTuple

from offhook.prosody.certainty import CueModel
from offhook.prosody.features import CallerVoice, features
from offhook.tone import Certainty, Features
from offhook.trained import Trained
from offhook.turn import Keyed, Said


class Judged(NamedTuple):
    # With this turn in it.
    speaker: CallerVoice
    certainty: Certainty = Certainty()
    features: Features | None = None
    contour_hz: tuple[int, ...] = ()


class Sureness:
    def __init__(self, trained: Trained) -> None:
        self._language = trained.domain.language
        self._model = trained.certainty or CueModel()

    def judge(self, speaker: CallerVoice, given: Said | Keyed, text: str) -> Judged:
        if not (isinstance(given, Said) and text and (prosody := given.prosody)):
            return Judged(speaker)
        speaker = speaker.after(prosody)
        measured = features(prosody, text, speaker, self._language)
        return Judged(speaker, self._model.certainty(measured), measured, prosody.contour_hz)
