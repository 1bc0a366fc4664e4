"""Tells the line's own voice, coming back from a speakerphone, from the caller's.

The echo's delay is the peak of the phase-transform cross-correlation (Knapp and Carter 1976)
between what was played and what came back. Its gain is learned from the energies at that delay.
A frame is then the caller's only if it is clearly louder than the echo that is due.
"""

import numpy as np
from numpy import fft
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from offhook.sound.samples import RATE, Samples
from offhook.sound.silero import FRAME

_PER_MS = RATE // 1000
_MAX_DELAY = 1000 * _PER_MS
# The microphone's clock is only as good as its packets' arrival, so an echo may seem early.
_SLACK = 4 * FRAME
_WINDOW = 6 * FRAME
# Room for the delays and two windows, so that the correlation does not wrap round.
_FFT_SIZE = 24_576
_BAND = slice(200 * _FFT_SIZE // RATE, 3400 * _FFT_SIZE // RATE)
# In standard deviations of the correlation nearby. Two unrelated voices seldom reach it.
_MIN_PEAK = 7.0
_NEARBY = 64 * _PER_MS
# Like voices reach it for a vowel or so. An echo's peak comes again in a window of other sound.
_SAME_DELAY = _PER_MS
# How much of a frame's energy a room may still return, frame by frame: about 0.6 s to -60 dB.
_DECAY = 0.5 ** np.arange(12)[::-1]
_MARGIN = 4.0
# The gain is learned from this many frames, so that a caller's first words do not sway it.
_HISTORY = 64
# Frames of the prompt that are quieter than this say nothing about the gain.
_MIN_ENERGY = 1e-4


class EchoGuard:
    """Positions are in samples of the call's clock."""

    def __init__(self) -> None:
        self._played: list[tuple[int, Samples]] = []
        self._returned = np.zeros(_WINDOW, np.float32)
        self._delay: int | None = None
        # The latest peak's delay, and when it was first and last found.
        self._peak = (-_MAX_DELAY, 0, 0)
        self._energies = np.zeros(0)

    def play(self, samples: Samples, starts_ms: float) -> None:
        self._played.append((round(starts_ms * _PER_MS), samples))

    def stop(self, now_ms: float) -> None:
        end = round(now_ms * _PER_MS) + _SLACK
        self._played = [(at, samples[: end - at]) for at, samples in self._played if at < end]

    def is_echo(self, frame: Samples, ends_ms: float, voiced: bool) -> bool:
        """Takes every frame in turn, voiced or not."""
        end = round(ends_ms * _PER_MS)
        oldest = end - _MAX_DELAY - (_HISTORY + len(_DECAY)) * FRAME
        self._played = [(at, samples) for at, samples in self._played if at + len(samples) > oldest]
        self._returned = np.concatenate([self._returned[FRAME:], frame])
        self._energies = np.append(self._energies, np.mean(frame**2))[-_HISTORY:]
        if not (voiced and self._played):
            return False
        self._find_delay(end)
        suspected, _, last = self._peak
        delay = suspected if last and end - last < _WINDOW // 2 else self._delay
        if delay is None:
            return False
        due = self._due(end - delay)[-len(self._energies) :]
        telling = due > _MIN_ENERGY
        if not telling.any():
            return False
        gain = np.quantile(self._energies[telling] / due[telling], 0.7)
        return bool(self._energies[-1] <= _MARGIN * (gain * due[-1] + self._energies.min()))

    def _find_delay(self, end: int) -> None:
        played = self._between(end - _WINDOW - _MAX_DELAY, end + _SLACK)
        returned = self._returned * np.hanning(_WINDOW).astype(np.float32)
        cross = fft.rfft(played, _FFT_SIZE) * fft.rfft(returned, _FFT_SIZE).conj()
        phase = np.zeros_like(cross)
        phase[_BAND] = cross[_BAND] / (np.abs(cross[_BAND]) + 1e-12)
        correlation = fft.irfft(phase, _FFT_SIZE)
        peak = int(np.abs(correlation[: _MAX_DELAY + _SLACK]).argmax())
        nearby = correlation[max(0, peak - _NEARBY) : peak + _NEARBY]
        if abs(correlation[peak]) > _MIN_PEAK * nearby.std():
            delay, (before, first, _) = _MAX_DELAY - peak, self._peak
            self._peak = delay, first if abs(delay - before) <= _SAME_DELAY else end, end
            if end - self._peak[1] >= _WINDOW:
                self._delay = delay

    def _due(self, end: int) -> NDArray[np.float64]:
        """The most energy that the prompt could leave, at unit gain, in each frame up to `end`."""
        end += FRAME
        frames = self._between(end - (_HISTORY + len(_DECAY) - 1) * FRAME, end).reshape(-1, FRAME)
        recent = sliding_window_view(np.mean(frames**2, axis=1), len(_DECAY))
        return np.asarray((recent * _DECAY).max(axis=1), np.float64)

    def _between(self, start: int, end: int) -> Samples:
        stretch = np.zeros(end - start, np.float32)
        for at, samples in self._played:
            first, last = max(at, start), min(at + len(samples), end)
            if first < last:
                stretch[first - start : last - start] = samples[first - at : last - at]
        return stretch
