"""The log-mel spectrogram that Whisper was trained on."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from offhook.sound.samples import RATE, Samples

_FRAME = 400
_HOP = 160


@cache
def _filters(bands: int) -> Samples:
    """Triangles of equal area on Slaney's scale: linear to 1 kHz (15 mel), then logarithmic."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2 / 1000) / step, bands + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(step * (mels - 15)))[:, None]
    low, middle, high = edges[:-2], edges[1:-1], edges[2:]
    hertz = np.fft.rfftfreq(_FRAME, 1 / RATE)
    triangles = np.minimum((hertz - low) / (middle - low), (high - hertz) / (high - middle))
    return np.asarray(triangles.clip(0) * 2 / (high - low), np.float32)


_WINDOW = np.hanning(_FRAME + 1)[:-1].astype(np.float32)


def log_mel(samples: Samples, window_s: float, bands: int = 80) -> Samples:
    """Bands by frames, for the sound followed by silence up to `window_s`."""
    # The encoder takes frames in pairs.
    count = 2 * round(window_s * RATE / _HOP / 2)
    frames = sliding_window_view(np.pad(samples, (_FRAME // 2, _FRAME)), _FRAME)[::_HOP]
    frames = frames[:count]
    power = np.zeros((bands, count), np.float32)
    power[:, : len(frames)] = _filters(bands) @ (np.abs(np.fft.rfft(frames * _WINDOW)) ** 2).T
    level = np.log10(np.maximum(power, 1e-10))
    return np.asarray((np.maximum(level, level.max() - 8) + 4) / 4, np.float32)
