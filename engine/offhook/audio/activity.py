"""Voice activity, frame by frame."""

from collections.abc import Callable

import numpy as np

from offhook.sound.samples import Samples
from offhook.sound.silero import Silero

# 60 dB below full scale. After this many such frames the model has settled, and can rest.
_SILENCE, _SETTLING_FRAMES = 0.001, 16
# The model adapts to what it has heard, and then misses a short word that is softer or unlike it.
# So it starts afresh half a second into a pause, and every five seconds after that.
_PAUSE_FRAMES, _AFRESH_FRAMES = 16, 160
_NOT_SPEECH = 0.35

# The probability that the next frame of one stream is speech.
Detector = Callable[[Samples], float]


class CallDetector:
    """A detector for a whole call, with its long pauses."""

    def __init__(self) -> None:
        self._detect = Silero()
        self._silent = self._quiet = 0

    def __call__(self, frame: Samples) -> float:
        self._silent = self._silent + 1 if np.abs(frame).max() < _SILENCE else 0
        if self._silent > _SETTLING_FRAMES:
            return 0.0
        speech = self._detect(frame)
        self._quiet = self._quiet + 1 if speech < _NOT_SPEECH else 0
        if self._quiet % _AFRESH_FRAMES == _PAUSE_FRAMES:
            self._detect = Silero()
        return speech
