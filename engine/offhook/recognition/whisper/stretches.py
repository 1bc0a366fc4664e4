"""Finds the speech in a turn's audio, and puts it in the form that Whisper hears best."""

from dataclasses import dataclass
from math import log2

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from offhook.sound.samples import RATE, Samples
from offhook.sound.silero import FRAME, Silero

_PEAK = 0.5
# The detector misses a word that starts with the very first sample.
_LEAD = RATE // 5
# Far below the bar for ending a turn, and with margins, so that no soft word is cut off.
_MAYBE_SPEECH = 0.2
# If a word starts sooner than this, Whisper may invent one before it from the priming.
_BEFORE, _AFTER = RATE * 3 // 5, RATE * 2 // 5
# Whisper's window holds 30 s, and needs some silence at its end.
_LONGEST = 26 * RATE
_ONE_WORD_S = 1.2
_LETTERS_A_FIGURE = 4
# A last word may be drawn out by this much.
_DRAWL_S = 0.4
# A note sounds the same again 100 to 200 ms later, with or without vibrato. Speech has moved on.
_NOTE_LAGS, _SAME_NOTE = range(6, 13), 0.9
_TELEPHONE_BAND = slice(250 * FRAME // RATE, 3400 * FRAME // RATE)


@dataclass(frozen=True, slots=True)
class Stretch:
    samples: Samples
    # From the first to the last moment that may be speech.
    span_s: float
    # The time in it that is speech, without the pauses.
    spoken_s: float
    # The voice detector's highest probability.
    voice: float

    @property
    def is_one_word(self) -> bool:
        return self.span_s <= _ONE_WORD_S

    def unexplained_s(self, text: str, pace: float) -> float:
        """How much of the speech is left over, if the text was said at so many letters a second."""
        letters = sum(c.isalpha() + _LETTERS_A_FIGURE * c.isdigit() for c in text)
        return max(0.0, self.spoken_s - _DRAWL_S - letters / pace)

    def is_held_notes(self) -> bool:
        """Whether each moment's spectrum recurs nearby. Loud moments count most."""
        frames = sliding_window_view(self.samples, FRAME)[:: FRAME // 2] * np.hanning(FRAME)
        spectra = np.abs(np.fft.rfft(frames))[:, _TELEPHONE_BAND]
        power = (spectra**2).sum(axis=1) + 1e-12
        shapes, best = spectra / np.sqrt(power)[:, None], np.zeros(len(power))
        for lag in _NOTE_LAGS:
            alike = (shapes[lag:] * shapes[:-lag]).sum(axis=1)
            best[lag:] = np.maximum(best[lag:], alike)
            best[:-lag] = np.maximum(best[:-lag], alike)
        return bool(best @ power > _SAME_NOTE * power.sum())


class Stretches:
    """Of one turn, whose audio only grows. The detector hears most of it only once."""

    def __init__(self) -> None:
        self._detect, self._gain = Silero(), 0.0
        self._voice: list[float] = []

    def find(self, audio: Samples) -> list[Stretch]:
        """One utterance, or several if it is too long for one window. None in silence."""
        if not audio.any():
            return []
        exact = _PEAK / float(np.abs(audio).max())
        audio = np.pad(audio, (_LEAD, 0))
        # In steps, so that a slightly louder word does not undo the detector's work.
        if (gain := 2.0 ** round(log2(exact))) != self._gain:
            self._detect, self._gain, self._voice = Silero(), gain, []
        frames = audio[: len(audio) - len(audio) % FRAME].reshape(-1, FRAME)
        self._voice += map(self._detect, frames[len(self._voice) :] * gain)
        voice = np.pad(np.array(self._voice), (0, 1))
        return _utterances(np.pad(audio * exact, (0, len(voice) * FRAME - len(audio))), voice)


def _utterances(audio: Samples, voice: Samples) -> list[Stretch]:
    spoken = np.flatnonzero(voice >= min(_MAYBE_SPEECH, voice.max() / 2))
    start, end = spoken[0] * FRAME, (spoken[-1] + 1) * FRAME
    if end - start <= _LONGEST:
        samples = np.pad(audio, (_BEFORE, 0))[start : _BEFORE + end + _AFTER]
        spoken_s = float((voice > 0.5).sum()) * FRAME / RATE
        return [Stretch(samples, (end - start) / RATE, spoken_s, float(voice.max()))]
    third = (spoken[-1] - spoken[0]) // 3
    loudness = np.abs(audio).reshape(-1, FRAME).mean(axis=1)
    cut = spoken[0] + third + loudness[spoken[0] + third : spoken[-1] - third].argmin()
    before, after = np.split(audio, [cut * FRAME])
    return _utterances(before, voice[:cut]) + _utterances(after, voice[cut:])
