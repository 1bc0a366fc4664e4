"""How sure the caller was of a turn, by their voice and their words together."""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from offhook.acts import Readings
from offhook.conversation.hedges import Hedges
from offhook.prosody.certainty import CueModel
from offhook.prosody.cues import Purpose, beyond_habit, cues_of
from offhook.prosody.features import CallerVoice, features
from offhook.tone import Certainty, Features
from offhook.trained import Trained
from offhook.turn import Keyed, Said
from offhook.understanding.reader.labels import TurnAct

_ASKED = 0.8


class Judged(NamedTuple):
    # With this turn in it.
    speaker: CallerVoice
    certainty: Certainty = Certainty()
    features: Features | None = None
    contour_hz: tuple[int, ...] = ()


class Sureness:
    def __init__(self, trained: Trained) -> None:
        self._language = trained.domain.language
        self._tree, self._hedges = trained.certainty, Hedges(trained.domain)

    def judge(
        self,
        speaker: CallerVoice,
        given: Said | Keyed,
        text: str,
        readings: Readings,
        sensed: Mapping[TurnAct, float],
        now: datetime,
    ) -> Judged:
        if not (isinstance(given, Said) and text):
            return Judged(speaker)
        acts = readings[0].acts if readings else ()
        hedged = self._hedges.read(text, acts, sensed, now)
        if not (prosody := given.prosody):
            return Judged(speaker, Certainty().doubted(hedged.uncertain))
        speaker = speaker.after(prosody)
        measured = features(prosody, text, speaker, self._language)
        if self._tree:
            voiced = self._tree.certainty(measured)
        else:
            purpose = Purpose.of(acts, hedged.proposes or sensed.get("question", 0.0) >= _ASKED)
            cues = cues_of(measured, text, purpose, self._language)
            voiced = CueModel().certainty(beyond_habit(cues, speaker.shown))
            speaker = speaker.showing(cues)
        return Judged(speaker, voiced.doubted(hedged.uncertain), measured, prosody.contour_hz)
