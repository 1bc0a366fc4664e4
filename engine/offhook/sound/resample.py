"""Changing the sample rate, of a whole sound or of a stream."""

from functools import lru_cache
from math import ceil, gcd

import numpy as np
import soxr
from numpy.lib.stride_tricks import sliding_window_view

from offhook.sound.samples import Samples

# The filter's reach each way, in periods of the lower rate. It is also the stream's delay.
_REACH = 24
# With this Kaiser window, what would alias is 70 dB down, and 8 kHz is flat up to 3.3 kHz.
_KAISER_BETA = 7.0
_CUTOFF = 0.91


def resample(samples: Samples, from_rate: int, to_rate: int) -> Samples:
    if from_rate == to_rate:
        return samples
    return np.asarray(soxr.resample(samples, from_rate, to_rate), np.float32)


class Resampler:
    """A polyphase filter that is at most 3 ms late. soxr's streams come in bursts of 100 ms."""

    def __init__(self, from_rate: int, to_rate: int) -> None:
        common = gcd(from_rate, to_rate)
        self._up, self._down = to_rate // common, from_rate // common
        self._phases = _phases(self._up, self._down)
        self._history = np.zeros(self._phases.shape[1] - 1, np.float32)
        # Where the next output lies in the next input, in steps of 1/up samples.
        self._position = 0

    def push(self, samples: Samples) -> Samples:
        """As long a stretch of audio as was given, to within one sample."""
        if self._up == self._down or not len(samples):
            return samples
        span, first = len(samples) * self._up, self._position
        self._position = (first - span) % self._down
        joined = np.concatenate([self._history, samples])
        self._history = joined[len(samples) :]
        if self._up * self._down == 2:
            # The telephone's case, on every packet: it takes a quarter of the time this way.
            each_phase = [np.correlate(joined, taps) for taps in self._phases]
            return np.array(each_phase, np.float32).T.ravel()[first :: self._down]
        starts, phases = np.divmod(np.arange(first, span, self._down), self._up)
        windows = sliding_window_view(joined, self._phases.shape[1])[starts]
        return np.asarray(np.einsum("ij,ij->i", windows, self._phases[phases]), np.float32)


@lru_cache(maxsize=8)
def _phases(up: int, down: int) -> Samples:
    """A windowed sinc, sampled for each of the `up` places that an output can fall on."""
    band = min(1.0, up / down)
    reach = ceil(_REACH / band)
    offsets = np.arange(1 - reach, reach + 1) - np.arange(up)[:, None] / up
    window = np.i0(_KAISER_BETA * np.sqrt(1 - (offsets / reach) ** 2))
    taps = np.sinc(_CUTOFF * band * offsets) * window
    return np.asarray(taps / taps.sum(axis=1, keepdims=True), np.float32)
