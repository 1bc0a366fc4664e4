"""Key presses, from RFC 4733 events, messages and tones. Each counts once, as it begins."""

import re
from collections import deque
from dataclasses import dataclass
from typing import Literal

from offhook_server.calls.media.rtp import Packet, ahead

INFO_TYPES = ("application/dtmf-relay", "application/dtmf")

_KEYS = "0123456789*#"
_INFO = re.compile(r"(?i)(?:\A|signal\s*=)\s*+(1[01]|[0-9*#])(?![0-9])")
# A press goes on under a new timestamp if that follows its last report within 50 ms.
_SLACK_TICKS = 400
# Some phones send each key in more than one way, and not at quite the same time.
_TWIN_S = 1.0

_Way = Literal["event", "message", "tone"]


@dataclass
class _Press:
    key: str
    ways: set[_Way]
    latest_s: float


class Keypad:
    def __init__(self) -> None:
        self._seen: deque[tuple[int, int, int]] = deque(maxlen=32)
        # How long the latest press has lasted. None: it has ended.
        self._held_ticks: int | None = None
        self._presses: deque[_Press] = deque(maxlen=32)

    def from_event(self, packet: Packet, now_s: float) -> str | None:
        """All packets of a press share its timestamp, so neither marker nor end is needed."""
        if len(packet.payload) < 4 or (code := packet.payload[0]) >= len(_KEYS):
            return None
        press = packet.ssrc, code, packet.timestamp
        key = None
        if press not in self._seen:
            if not self._goes_on(packet):
                key = self._count(_KEYS[code], "event", now_s)
            self._seen.append(press)
            self._held_ticks = 0
        if press == self._seen[-1] and self._held_ticks is not None:
            ended, ticks = packet.payload[1] & 0x80, int.from_bytes(packet.payload[2:4])
            self._held_ticks = None if ended else max(ticks, self._held_ticks)
            self.still_held(_KEYS[code], now_s)
        return key

    def from_info(self, body: str, now_s: float) -> str | None:
        if not (found := _INFO.search(body)):
            return None
        key = _KEYS[int(found[1])] if found[1].isdigit() else found[1]
        return self._count(key, "message", now_s)

    def from_tone(self, key: str, now_s: float) -> str | None:
        return self._count(key, "tone", now_s)

    def still_held(self, key: str, now_s: float) -> None:
        """A message may tell of a long press only when it ends."""
        if self._presses and self._presses[-1].key == key:
            self._presses[-1].latest_s = now_s

    def _goes_on(self, packet: Packet) -> bool:
        """§2.5.1.3: a press too long for the duration field is sent in segments."""
        if self._held_ticks is None or packet.marker:
            return False
        ssrc, code, began = self._seen[-1]
        adjoins = 0 < ahead(packet.timestamp, began, 32) <= self._held_ticks + _SLACK_TICKS
        return adjoins and (ssrc, code) == (packet.ssrc, packet.payload[0])

    def _count(self, key: str, way: _Way, now_s: float) -> str | None:
        for press in self._presses:
            if press.key == key and way not in press.ways and now_s - press.latest_s < _TWIN_S:
                press.ways.add(way)
                return None
        self._presses.append(_Press(key, {way}, now_s))
        return key
