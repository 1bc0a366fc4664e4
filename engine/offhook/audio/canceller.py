"""Takes the line's own voice out of what comes back, as far as the way back is linear.

It is a partitioned frequency-domain Kalman filter (Kuech, Mabande and Enzner 2014). That learns
within a few syllables, and slows down by itself while the caller talks.
"""

from collections import deque

import numpy as np
from numpy.typing import NDArray
from scipy import fft

from offhook.sound.samples import Samples
from offhook.sound.silero import FRAME

# The echo's first 192 ms, in partitions of a frame.
_PARTITIONS = 6
# How much of what was played goes into one frame's echo.
SPAN = (_PARTITIONS + 1) * FRAME
# A telephone's filters ring before the echo's peak too.
LEAD = 64
# Where an unknown room is expected to have its energy. Too little doubt would slow the learning.
_PRIOR = 5 * 0.2 ** np.arange(_PARTITIONS, dtype=np.float32)[:, None]
# The share of the room that may change from one frame to the next.
_CHANGE = 0.005
# The leak is the share of the echo's energy that is usually left. It is learned from so many
# frames, and not known from fewer.
_HISTORY, _MIN_HISTORY = 24, 6
# With more, the canceller says nothing of the caller. Less is not counted on: a loudspeaker
# distorts one vowel more than the last.
_MAX_LEAK, _MIN_LEAK = 0.5, 0.01
_MARGIN = 2.0
_TAPER = np.hanning(FRAME).astype(np.float32)
# How many times its own power the echo may leave, at a frequency and beside it.
_MASK = np.array([1, 2, 1], np.float32)
# The share of the loudest recent echo below which a frame says nothing.
_FAINT = 0.01
_TINY = 1e-9


class Canceller:
    def __init__(self, delay: int, gain: float) -> None:
        """`gain` is about the echo's energy over that of what was played."""
        self.delay = delay
        self._room = np.zeros((_PARTITIONS, FRAME + 1), np.complex64)
        self._prior = np.float32(gain) * _PRIOR
        # The expected square of the error in each of the room's terms.
        self._doubt = np.repeat(self._prior, FRAME + 1, axis=1)
        self._unexplained = np.zeros(FRAME + 1, np.float32)
        self._leaks: deque[float] = deque(maxlen=_HISTORY)
        self._ringing = np.zeros(FRAME // 2 + 1, np.float32)
        self._removed = self._loudest = 0.0
        # It has lately removed most of what came back.
        self.works = False
        # How many frames in a row have had another sound beside the echo.
        self.caller_frames = 0

    def cancel(self, frame: Samples, played: Samples) -> Samples:
        """`played` is the `SPAN` that ends `LEAD` after the sound whose echo ends the frame."""
        if not played.any():
            # The next reply may come back with another delay, so the proof does not last.
            self._leaks.clear()
            self.works, self.caller_frames, self._removed = False, 0, 0.0
            return frame
        blocks = played.reshape(-1, FRAME)
        spectra = fft.rfft(np.hstack([blocks[:-1], blocks[1:]])[::-1])
        echo = fft.irfft((self._room * spectra).sum(axis=0))[FRAME:]
        rest: Samples = frame - echo
        self._learn(spectra, rest)
        self._judge(frame, echo, rest)
        return rest if self._removed > 0 else frame

    def _learn(self, spectra: NDArray[np.complex64], rest: Samples) -> None:
        error = fft.rfft(np.concatenate([np.zeros_like(rest), rest]))
        self._unexplained = (self._unexplained + np.abs(error) ** 2) / 2
        expected = self._doubt * np.abs(spectra) ** 2
        weight = 1 / (expected.sum(axis=0) + 2 * self._unexplained + _TINY)
        step = fft.irfft(self._doubt * spectra.conj() * (weight * error))
        step[:, FRAME:] = 0
        self._room += fft.rfft(step)
        # In theory by a half. But a vowel's partitions are alike, and teach less than that assumes.
        self._doubt *= 1 - (_CHANGE + weight * expected / 3)
        self._doubt += _CHANGE * (np.abs(self._room) ** 2 + self._prior / 50)

    def _judge(self, frame: Samples, echo: Samples, rest: Samples) -> None:
        """A changed room leaves much too, but only at the echo's own frequencies."""
        # Beside a loud caller, chance alone can make the rest a little louder than the frame.
        removed = float(1.1 * (frame @ frame) - rest @ rest)
        self._removed = 0.6 * self._removed + removed
        if self._removed <= 0:
            # The path has changed, and the filter must prove itself again.
            self._leaks.clear()
        due, left = np.abs(fft.rfft(np.array([echo, rest]) * _TAPER)) ** 2
        self._ringing = np.maximum(due, self._ringing / 2)
        ringing = float(self._ringing.sum())
        self._loudest = max(ringing, 0.97 * self._loudest)
        foreign = np.maximum(left - np.convolve(self._ringing, _MASK, "same"), 0).sum()
        leaks = sorted(self._leaks)
        leak = leaks[len(leaks) * 2 // 5] if len(leaks) >= _MIN_HISTORY else 1
        self.works = leak < _MAX_LEAK
        usual = max(_MARGIN * max(leak, _MIN_LEAK) * ringing, _FAINT * self._loudest)
        is_caller = self.works and removed > 0 and foreign > usual
        self.caller_frames = self.caller_frames + 1 if is_caller else 0
        share = float(left.sum()) / (ringing + _TINY)
        # No distortion is louder than the echo itself.
        if ringing > 2 * _FAINT * self._loudest and not (is_caller and share > 1):
            self._leaks.append(share)
