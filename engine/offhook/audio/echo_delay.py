"""Finds how late the line's own voice comes back.

The delay is the peak of the cross-correlation of the two sounds, both whitened (Knapp and Carter
1976). That is done block by block, or loud words elsewhere in the prompt would hide a soft one.
"""

from collections import deque

import numpy as np
from scipy import fft

from offhook.sound.samples import RATE, Samples
from offhook.sound.silero import FRAME

# About a second.
MAX_DELAY = 32 * FRAME
# The microphone's clock is only as good as its packets' arrival, so an echo may seem early.
SLACK = 4 * FRAME
WINDOW = 6 * FRAME
# Delays that are this close are one.
SAME = RATE // 1000

_TAPER = np.sin(np.pi * (np.arange(2 * FRAME, dtype=np.float32) + 0.5) / (2 * FRAME))
_LOWEST, _HIGHEST = (hertz * 2 * FRAME // RATE for hertz in (200, 3400))
# What is much weaker than this in a block's spectrum is left weak.
_FLOOR = 0.02
# The telephone's band needs only every second sample.
_STEP = 2
# Room for the delays and the window, so that the correlation does not wrap round.
_FFT_SIZE = 24 * FRAME
# In standard deviations of the correlation nearby. Two unrelated voices seldom reach it.
_MIN_PEAK = 7.0
_NEARBY = FRAME


class DelayFinder:
    """Positions and delays are in samples."""

    def __init__(self) -> None:
        # When each peak was found, and its delay.
        self._peaks: deque[tuple[int, int]] = deque(maxlen=32)

    def search(self, played: Samples, returned: Samples, end: int) -> int | None:
        """A delay that has now been found twice, in windows that do not overlap.

        A voice like the line's can match it for one vowel. `returned` is the `WINDOW` up to `end`.
        `played` begins `MAX_DELAY` before that, and goes on for `SLACK` after it.
        """
        delay = _peak(played, returned)
        if delay is None:
            return None
        earlier = (each for at, each in self._peaks if WINDOW <= end - at <= 2 * RATE)
        again = any(abs(delay - each) <= SAME for each in earlier)
        self._peaks.append((end, delay))
        return delay if again else None

    def suspected(self, end: int) -> int | None:
        """The delay of a peak that was found only just now."""
        return (
            self._peaks[-1][1] if self._peaks and end - self._peaks[-1][0] < WINDOW // 2 else None
        )


def _peak(played: Samples, returned: Samples) -> int | None:
    there, back = (fft.rfft(_whitened(sound), _FFT_SIZE) for sound in (played, returned))
    correlation = fft.irfft(there * back.conj())
    peak = int(np.abs(correlation[: (MAX_DELAY + SLACK) // _STEP]).argmax())
    nearby = correlation[max(0, peak - _NEARBY) : peak + _NEARBY]
    return MAX_DELAY - _STEP * peak if abs(correlation[peak]) > _MIN_PEAK * nearby.std() else None


def _whitened(sound: Samples) -> Samples:
    """Equally loud at all times and in all of the telephone's band, at half the rate."""
    frames = sound.reshape(-1, FRAME)
    spectra = fft.rfft(np.hstack([frames[:-1], frames[1:]]) * _TAPER)[:, :_HIGHEST]
    spectra /= np.abs(spectra) + _FLOOR
    spectra[:, :_LOWEST] = 0
    first, second = np.hsplit(fft.irfft(spectra, 2 * FRAME // _STEP) * _TAPER[::_STEP], 2)
    joined = np.zeros((len(frames), FRAME // _STEP), np.float32)
    joined[:-1] = first
    joined[1:] += second
    return joined.ravel()
