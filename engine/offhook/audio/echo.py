"""Tells the line's own voice, coming back from a speakerphone, from the caller's.

Once the echo's delay is known, a frame is the caller's if it is clearly louder than the echo that
is due, whose gain is learned from the energies at that delay. That holds on any path. Where the
echo can also be cancelled, so is a frame in which much is left over.
"""

from collections import deque

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from offhook.audio.canceller import LEAD, SPAN, Canceller
from offhook.audio.echo_delay import MAX_DELAY, SAME, SLACK, WINDOW, DelayFinder
from offhook.sound.samples import RATE, Samples
from offhook.sound.silero import FRAME

_PER_MS = RATE // 1000
# How much of a frame's energy a room may still return, frame by frame: about 0.6 s to -60 dB.
_DECAY = 0.5 ** np.arange(12)[::-1]
_MARGIN = 4.0
# The gain is learned from this many frames, so that a caller's first words do not sway it.
_HISTORY = 64
# Frames of the prompt that are quieter than this say nothing about the gain.
_MIN_ENERGY = 1e-4
# A new canceller first learns from this many frames, in which its delay was being found.
_REPLAYED = 12
# Once a prompt is ending, any two frames can open a turn. So the canceller must have heard the
# caller for longer.
_ENDING, _SURE_FRAMES = 8 * FRAME, 3


class EchoGuard:
    """Positions are in samples of the call's clock."""

    def __init__(self) -> None:
        self._played: list[tuple[int, Samples]] = []
        self._returned = deque([np.zeros(FRAME, np.float32)] * _REPLAYED, _REPLAYED)
        self._energies: deque[float] = deque(maxlen=_HISTORY)
        self._end = 0
        self._finder = DelayFinder()
        self._canceller: Canceller | None = None

    def play(self, samples: Samples, starts_ms: float) -> None:
        self._played.append((round(starts_ms * _PER_MS), samples))

    def stop(self, now_ms: float) -> None:
        end = round(now_ms * _PER_MS) + SLACK
        self._played = [(at, samples[: end - at]) for at, samples in self._played if at < end]

    def cancel(self, frame: Samples, ends_ms: float) -> Samples:
        """Takes every frame in turn, and gives it back with less of the echo, or as it is."""
        self._end = round(ends_ms * _PER_MS)
        oldest = self._end - MAX_DELAY - (_HISTORY + len(_DECAY)) * FRAME
        self._played = [(at, samples) for at, samples in self._played if at + len(samples) > oldest]
        self._returned.append(frame)
        self._energies.append(float(frame @ frame) / FRAME)
        return self._cancel(self._canceller, frame, self._end) if self._canceller else frame

    def is_echo(self, voiced: bool) -> bool:
        """Whether the voice in the frame that was last taken is only the line's."""
        if not (voiced and self._played):
            return False
        if not (self._canceller and self._canceller.works):
            self._find_delay()
        playing = any(at + len(samples) > self._end + _ENDING for at, samples in self._played)
        if self._canceller and self._canceller.caller_frames >= (1 if playing else _SURE_FRAMES):
            return False
        delay = self._finder.suspected(self._end)
        if delay is None and self._canceller:
            delay = self._canceller.delay
        if delay is None:
            return False
        gain, due = self._gain_and_due(delay)
        return gain > 0 and self._energies[-1] <= _MARGIN * (gain * due + min(self._energies))

    def _cancel(self, canceller: Canceller, frame: Samples, end: int) -> Samples:
        end += LEAD - canceller.delay
        return canceller.cancel(frame, self._between(end - SPAN, end))

    def _find_delay(self) -> None:
        played = self._between(self._end - WINDOW - MAX_DELAY, self._end + SLACK)
        if not played.any():
            return
        delay = self._finder.search(played, np.concatenate(self._returned)[-WINDOW:], self._end)
        if delay is None or (self._canceller and abs(delay - self._canceller.delay) <= SAME):
            return
        self._canceller = Canceller(delay, self._gain_and_due(delay)[0])
        for age, frame in enumerate(self._returned, 1 - _REPLAYED):
            self._cancel(self._canceller, frame, self._end + age * FRAME)

    def _gain_and_due(self, delay: int) -> tuple[float, float]:
        """The echo's gain, and the most energy that the prompt could leave now at unit gain."""
        end = self._end - delay + FRAME
        count = len(self._energies) + len(_DECAY) - 1
        frames = self._between(end - count * FRAME, end).reshape(-1, FRAME)
        recent = sliding_window_view(np.mean(frames**2, axis=1), len(_DECAY))
        due = (recent * _DECAY).max(axis=1)
        gains = np.sort(
            (np.array(self._energies) / np.maximum(due, _MIN_ENERGY))[due > _MIN_ENERGY]
        )
        return float(gains[len(gains) * 7 // 10]) if len(gains) else 0.0, float(due[-1])

    def _between(self, start: int, end: int) -> Samples:
        stretch = np.zeros(end - start, np.float32)
        for at, samples in self._played:
            first, last = max(at, start), min(at + len(samples), end)
            if first < last:
                stretch[first - start : last - start] = samples[first - at : last - at]
        return stretch
