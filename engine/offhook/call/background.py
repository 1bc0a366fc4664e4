"""Tells talk that is not meant for the line, such as a radio's, from a caller's."""

from math import inf
from typing import Any

from offhook.acts import has
from offhook.call import timing
from offhook.tone import Prosody
from offhook.turn import Turn

# A caller who is not understood stops to listen well before this.
_MOST_TALKED_OVER_MS = 10_000
# What any talk at all may be taken for. It may also seem to name a task.
_IDLE = ("ack", "thankyou", "hello", "unlisted", "unclear", "note", "cannot")
# How often the line says that it missed a voice, until it has heard words again.
_MOST_ASKED_AGAIN = 2
# A longer sound would have had words in it, and one with less pitch is a clatter or a cough.
_LONGEST_ANSWER_S, _LEAST_VOICED_SHARE = 2.0, 0.3
# A word swells and fades, and its pitch moves by a semitone. A hum or a note does not.
_LEAST_INTENSITY_SD_DB, _LEAST_PITCH_RATIO = 3.0, 1.06


class Background:
    """A radio talks over every reply, and means nothing to the line or never pauses."""

    def __init__(self) -> None:
        self._talked_over_ms = 0.0
        self._asked_again = 0
        # When to tell a caller whose answer was taken for noise.
        self.ask_again_at_ms = inf

    @property
    def suspected(self) -> bool:
        return self._talked_over_ms >= _MOST_TALKED_OVER_MS

    def explains(self, turn: Turn[Any], over_reply: bool, endless: bool) -> bool:
        return self.suspected and over_reply and _is_idle(turn, endless)

    def noise(self, talked_over_ms: float) -> None:
        self._talked_over_ms += talked_over_ms
        self.ask_again_at_ms = inf

    def wordless(self, sound: Prosody | None, ended_ms: float) -> None:
        """A sound while the line waited for an answer. The caller gets time to go on first."""
        may_ask = self._asked_again < _MOST_ASKED_AGAIN and not self.suspected
        if may_ask and sound and _is_voice(sound):
            self.ask_again_at_ms = ended_ms + timing.GOING_ON_MS

    def asked_again(self) -> None:
        self._asked_again += 1

    def adopted(self, turn: Turn[Any], talked_over_ms: float, endless: bool) -> None:
        """Whoever waits for the reply, or says something that the line can use, is a caller."""
        self.ask_again_at_ms = inf
        if not _is_idle(turn, endless):
            self._asked_again = 0
        if talked_over_ms and _is_idle(turn, endless):
            self._talked_over_ms += talked_over_ms
        elif turn.heard:
            self._talked_over_ms = 0


def _is_voice(sound: Prosody) -> bool:
    return (
        sound.total_s <= _LONGEST_ANSWER_S
        and sound.voiced_share >= _LEAST_VOICED_SHARE
        and sound.intensity_sd_db >= _LEAST_INTENSITY_SD_DB
        and sound.pitch_max_hz >= _LEAST_PITCH_RATIO * sound.pitch_min_hz
    )


def _is_idle(turn: Turn[Any], endless: bool) -> bool:
    acts = turn.heard.acts if turn.heard else ()
    if has(acts, "operator", "emergency"):
        return False
    answered = turn.reply and has(turn.reply.acts, "answer")
    return endless or not (answered or any(act.act not in _IDLE for act in acts))
