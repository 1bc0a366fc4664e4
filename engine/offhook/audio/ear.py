"""Finds the caller's utterances in the incoming audio, and measures the pause after each."""

from collections import deque
from collections.abc import Iterator

import numpy as np

from offhook.audio.activity import Detector
from offhook.audio.echo import EchoGuard
from offhook.sound.resample import Resampler, resample
from offhook.sound.samples import RATE, Samples
from offhook.sound.silero import FRAME, FRAME_MS

# Speech begins above the first probability, and goes on above the second.
_BEGINS, _GOES_ON = 0.5, 0.35
# An utterance opens once enough of this many frames are voiced.
_ONSET_FRAMES = 8
# The detector is late, so the recogniser also gets what came before those.
_PRE_ROLL_FRAMES = 8
# The recogniser gets this much of a pause at once, and more only if speech resumes.
TAIL_MS = 32
# One that decodes as the audio comes cannot go back, so it must not be stopped within a word.
STREAMING_TAIL_MS = 96
_MAX_GAP_FRAMES = 32
MAX_UTTERANCE_MS = 25_000
# Audio that is no later than this is still expected, and its absence is not silence.
_JITTER_MS = 100
_MAX_CHUNK_MS = 500
_MAX_DRIFT_MS = 200


class Ear:
    def __init__(self, detect: Detector, rate: int, tail_ms: int = TAIL_MS) -> None:
        self.tail_ms = tail_ms
        self._detect = detect
        self._rate = rate
        self._resampler = Resampler(rate, RATE)
        self._echo = EchoGuard()
        self._rest = np.zeros(0, np.float32)
        self._clock_ms = 0.0
        self._kept: deque[Samples] = deque(maxlen=_MAX_GAP_FRAMES)
        self._voiced: deque[bool] = deque(maxlen=_ONSET_FRAMES)
        self.length_ms = 0
        self._quiet_ms = 0
        self._more_due_ms = 0.0
        # Goes up with every voiced frame of an utterance.
        self.speech_ms = 0

    @property
    def full(self) -> bool:
        """The utterance has reached its limit, and takes no more."""
        return self.length_ms >= MAX_UTTERANCE_MS

    def paused_at_ms(self, pause_ms: float) -> float:
        """When the utterance will have been followed by that pause, if no more audio comes."""
        return -np.inf if self._quiet_ms >= pause_ms else self._more_due_ms + pause_ms

    def push(self, samples: Samples, now_ms: float, onset_ms: float) -> Samples:
        """The audio that belongs to the utterance, which opens after `onset_ms` of speech."""
        chunk_ms = len(samples) * 1000 / self._rate
        taken: list[Samples] = []
        for frame in self._frames(samples, now_ms):
            voiced = self._is_voiced(frame)
            self._voiced.append(voiced)
            self._kept.append(frame)
            self._quiet_ms = 0 if voiced else self._quiet_ms + FRAME_MS
            if not self.speech_ms:
                if sum(self._voiced) * FRAME_MS < onset_ms:
                    continue
                while len(self._kept) > _ONSET_FRAMES + _PRE_ROLL_FRAMES:
                    self._kept.popleft()
            if self._quiet_ms <= self.tail_ms and not self.full:
                if voiced or not self.speech_ms:
                    self.speech_ms += FRAME_MS
                    self._more_due_ms = now_ms + min(chunk_ms, _MAX_CHUNK_MS) + _JITTER_MS
                self.length_ms += len(self._kept) * FRAME_MS
                taken += self._kept
                self._kept.clear()
        return np.concatenate(taken) if taken else np.zeros(0, np.float32)

    def close(self) -> None:
        """End the utterance, if there is one, and wait for the next."""
        if self.speech_ms:
            self.speech_ms = self.length_ms = 0
            self._voiced.clear()

    def expect_echo(self, samples: Samples, starts_ms: float) -> None:
        self._echo.play(resample(samples, self._rate, RATE), starts_ms)

    def stop_echo(self, now_ms: float) -> None:
        self._echo.stop(now_ms)

    def _is_voiced(self, frame: Samples) -> bool:
        going_on = self._voiced and self._voiced[-1]
        voiced = self._detect(frame) >= (_GOES_ON if going_on else _BEGINS)
        return not self._echo.is_echo(voiced) and voiced

    def _frames(self, samples: Samples, now_ms: float) -> Iterator[Samples]:
        """Whole frames, with as little of the line's echo as can be."""
        audio = np.concatenate([self._rest, self._resampler.push(samples)])
        whole = len(audio) - len(audio) % FRAME
        self._rest = audio[whole:].copy()
        # Counting samples keeps an echo's delay steady, however unevenly the packets arrive.
        began_ms = now_ms - len(audio) * 1000 / RATE
        if abs(began_ms - self._clock_ms) > _MAX_DRIFT_MS:
            self._clock_ms = began_ms
            self._voiced.clear()
        for start in range(0, whole, FRAME):
            self._clock_ms += FRAME_MS
            yield self._echo.cancel(audio[start : start + FRAME].copy(), self._clock_ms)
