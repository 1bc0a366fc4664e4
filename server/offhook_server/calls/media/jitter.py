"""Puts the caller's packets in order, and makes up for those that are lost.

The listener is a recogniser, which needs no steady clock. So a packet that comes in its turn is
passed on at once, and only those behind a gap wait.
"""

from collections.abc import Callable

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from offhook.sound.samples import RATE, Samples
from offhook_server.calls.media.codecs import CLOCK_RATE
from offhook_server.calls.media.rtp import Packet, ahead

WAIT_S = 0.06
_MAX_WAITING = 50
# A packet further than this from its turn may be the start of a new numbering (RFC 3550 §A.1).
_MAX_JUMP = 100
_SAMPLES_A_TICK = RATE // CLOCK_RATE
# A gap is filled up to this length, which is enough to keep words apart.
_MAX_FILL = RATE // 4
# Lost speech is the last pitch period over again, fading out, as in G.711 Appendix I.
_FADE = RATE * 60 // 1000
_SHORTEST_PERIOD, _LONGEST_PERIOD, _MATCHED = RATE // 400, RATE // 66, RATE // 100


class JitterBuffer:
    """`decode` gives None for a packet that holds no audio, but takes up a sequence number."""

    def __init__(self, decode: Callable[[Packet], Samples | None]) -> None:
        self._decode = decode
        self._ssrc: int | None = None
        self._next = 0
        self._stray: Packet | None = None
        self._waiting: dict[int, tuple[Packet, float]] = {}
        self._due_timestamp: int | None = None
        self._lost = False
        self._recent = np.zeros(_LONGEST_PERIOD + _MATCHED, np.float32)

    def push(self, packet: Packet, now_s: float) -> list[Samples]:
        distance = ahead(packet.sequence, self._next, 16)
        if packet.ssrc != self._ssrc or abs(distance) > _MAX_JUMP:
            return self._restart(packet, now_s)
        self._stray = None
        if distance >= 0:
            self._waiting.setdefault(self._next + distance, (packet, now_s))
        return self.release(now_s)

    def release(self, now_s: float) -> list[Samples]:
        """The audio that is in its turn, or has waited long enough for what is missing."""
        audio: list[Samples] = []
        while waiting := self._waiting:
            if self._next not in waiting:
                since_s = min(arrived_s for _, arrived_s in waiting.values())
                if now_s - since_s < WAIT_S and len(waiting) < _MAX_WAITING:
                    break
                self._next, self._lost = min(waiting), True
            audio += self._audio(waiting.pop(self._next)[0])
            self._next += 1
        return audio

    def _restart(self, packet: Packet, now_s: float) -> list[Samples]:
        """A new stream is believed once two of its packets have come in a row."""
        first, self._stray = self._stray, packet
        if self._ssrc is None:
            first = packet
        elif not (first and _follows(packet, first)):
            return []
        audio = self.release(np.inf)
        self._ssrc, self._next, self._due_timestamp = first.ssrc, first.sequence, None
        return audio + self.push(first, now_s) + self.push(packet, now_s)

    def _audio(self, packet: Packet) -> list[Samples]:
        samples = self._decode(packet)
        if samples is None:
            return []
        due = self._due_timestamp
        gap = 0 if due is None else ahead(packet.timestamp, due, 32) * _SAMPLES_A_TICK
        audio = [self._fill(min(gap, _MAX_FILL)), samples] if gap > 0 else [samples]
        self._due_timestamp = packet.timestamp + len(samples) // _SAMPLES_A_TICK
        self._lost = False
        self._recent = np.concatenate([self._recent, *audio])[-len(self._recent) :]
        return audio

    def _fill(self, count: int) -> Samples:
        """With no packet lost, the gap is a silence that the phone did not send."""
        if not self._lost:
            return np.zeros(count, np.float32)
        recent = self._recent
        earlier = sliding_window_view(recent[:-_SHORTEST_PERIOD], _MATCHED)
        likeness = earlier @ recent[-_MATCHED:] / (np.linalg.norm(earlier, axis=1) + 1e-9)
        period = _LONGEST_PERIOD - int(likeness.argmax())
        fade = np.clip(1 - np.arange(count) / _FADE, 0, 1)
        return (np.resize(recent[-period:], count) * fade).astype(np.float32)


def _follows(packet: Packet, earlier: Packet) -> bool:
    distance = ahead(packet.sequence, earlier.sequence, 16)
    return packet.ssrc == earlier.ssrc and 0 < distance <= _MAX_JUMP
