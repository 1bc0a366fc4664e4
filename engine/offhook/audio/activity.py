"""Voice activity, frame by frame."""

from collections.abc import Callable

import numpy as np

from offhook.sound.samples import Samples
from offhook.sound.silero import FRAME_MS, Silero

# 60 dB below full scale. After this many such frames the model has settled, and can rest.
_SILENCE, _SETTLING_FRAMES = 0.001, 16
# The model adapts to what it has heard, and then misses a short word that is softer or unlike it.
# So it starts afresh half a second into a pause, and every five seconds after that.
_PAUSE_FRAMES, _AFRESH_FRAMES = 16, 160
_NOT_SPEECH = 0.35
# The model also misses a short word on a faint line. So sound is raised towards this peak, by up
# to 12 dB. The loudest sound so far sets the gain, and counts for half after five seconds.
_PEAK, _MOST_GAIN, _FADING = 0.3, 4.0, 0.5 ** (FRAME_MS / 5000)

# The probability that the next frame of one stream is speech.
Detector = Callable[[Samples], float]


class CallDetector:
    """A detector for a whole call, with its long pauses."""

    def __init__(self) -> None:
        self._detect = Silero()
        self._silent = self._quiet = 0
        self._loudest = 0.0

    def __call__(self, frame: Samples) -> float:
        peak = float(np.abs(frame).max())
        self._loudest = max(peak, self._loudest * _FADING, _PEAK / _MOST_GAIN)
        self._silent = self._silent + 1 if peak < _SILENCE else 0
        if self._silent > _SETTLING_FRAMES:
            return 0.0
        speech = self._detect(frame * max(1.0, _PEAK / self._loudest))
        self._quiet = self._quiet + 1 if speech < _NOT_SPEECH else 0
        if self._quiet % _AFRESH_FRAMES == _PAUSE_FRAMES:
            self._detect = Silero()
        return speech
