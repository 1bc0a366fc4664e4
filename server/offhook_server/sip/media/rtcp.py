"""What this side reports about the audio that it sends and receives (RFC 3550 §6)."""

import random
import secrets
import struct
import time
from dataclasses import dataclass

from offhook_server.calls.media.codecs import CLOCK_RATE
from offhook_server.calls.media.rtp import Packet, ahead

INTERVAL_S = 5
_SENDER, _RECEIVER, _DESCRIPTION, _BYE = 200, 201, 202, 203
_CNAME = 1
_FROM_1900_TO_1970_S = 2_208_988_800
# §A.1: a packet further than this from the highest is not of the same numbering.
_MAX_DROPOUT, _MAX_MISORDER = 3000, 100


def wait_s(first: bool = False) -> float:
    """§6.2 and §6.3.1. With two members the interval is always the least that is allowed."""
    return INTERVAL_S * random.uniform(0.5, 1.5) / (2 if first else 1)


def is_sound(data: bytes) -> bool:
    """§A.2: it begins with a report, and its parts add up to its length."""
    at = 0
    while at + 4 <= len(data) and data[at] >> 6 == 2:
        at += 4 + 4 * int.from_bytes(data[at + 2 : at + 4])
    return at == len(data) >= 8 and data[1] in (_SENDER, _RECEIVER)


@dataclass(slots=True)
class _Reception:
    """Of the caller's stream. `first` and `highest` count on where the sequence number wraps."""

    ssrc: int
    first: int
    highest: int
    received: int = 0
    reported: tuple[int, int] = (0, 0)
    transit: int | None = None
    jitter: float = 0.0

    def block(self) -> bytes:
        """§A.3: all of a report block but its last two fields."""
        expected = self.highest - self.first + 1
        due, came = expected - self.reported[0], self.received - self.reported[1]
        self.reported = expected, self.received
        fraction = 256 * (due - came) // due if due > came else 0
        lost = min(max(expected - self.received, -(2**23)), 2**23 - 1) % 2**24
        numbers = fraction << 24 | lost, self.highest % 2**32, int(self.jitter)
        return struct.pack("!IIII", self.ssrc, *numbers)


class Reports:
    def __init__(self) -> None:
        # RFC 7022: a name that says nothing of the machine.
        self._name = secrets.token_urlsafe(12).encode()
        self._reception: _Reception | None = None
        self._stray: Packet | None = None
        # The source of the caller's latest report, the middle of its time, and when it came.
        self._theirs: tuple[int, bytes, float] | None = None
        self._ssrc = self._packets = self._octets = 0
        self._packets_at_reports = (0, 0)

    def sent(self, packet: Packet) -> None:
        self._send_as(packet.ssrc)
        self._packets += 1
        self._octets += len(packet.payload)

    def received(self, packet: Packet, now_s: float, timed: bool) -> None:
        """A key's packets are not `timed`: they all bear the time at which it went down."""
        stream = self._reception
        if not stream or stream.ssrc != packet.ssrc or self._renumbered(packet):
            stream = self._reception = _Reception(packet.ssrc, packet.sequence, packet.sequence)
        step = ahead(packet.sequence, stream.highest, 16)
        if not -_MAX_MISORDER <= step <= _MAX_DROPOUT:
            self._stray = packet
            return
        self._stray = None
        stream.highest += max(step, 0)
        stream.received += 1
        if timed:
            # §A.8.
            transit = round(now_s * CLOCK_RATE) - packet.timestamp
            if stream.transit is not None:
                stream.jitter += (abs(ahead(transit, stream.transit, 32)) - stream.jitter) / 16
            stream.transit = transit

    def take(self, report: bytes, now_s: float) -> None:
        """The caller's. Its time is sent back, from which it works out the round trip."""
        if report[1] == _SENDER and len(report) >= 28:
            self._theirs = int.from_bytes(report[4:8]), report[10:14], now_s

    def write(self, ssrc: int, timestamp: int, now_s: float, leaving: bool = False) -> bytes:
        """A compound packet (§6.1). `timestamp` is the stream's at this moment."""
        self._send_as(ssrc)
        source, block = ssrc.to_bytes(4), self._block(now_s)
        before_last, last = self._packets_at_reports
        self._packets_at_reports = last, self._packets
        if self._packets > before_last:
            clock = int((time.time() + _FROM_1900_TO_1970_S) * 2**32) % 2**64
            counts = (n % 2**32 for n in (timestamp, self._packets, self._octets))
            report = _part(
                _SENDER, bool(block), source + struct.pack("!QIII", clock, *counts) + block
            )
        else:
            report = _part(_RECEIVER, bool(block), source + block)
        name = source + bytes([_CNAME, len(self._name)]) + self._name
        description = _part(_DESCRIPTION, 1, name + bytes(4 - len(name) % 4))
        return report + description + (_part(_BYE, 1, source) if leaving else b"")

    def _send_as(self, ssrc: int) -> None:
        if ssrc != self._ssrc:
            self._ssrc, self._packets, self._octets, self._packets_at_reports = ssrc, 0, 0, (0, 0)

    def _renumbered(self, packet: Packet) -> bool:
        return bool(self._stray and ahead(packet.sequence, self._stray.sequence, 16) == 1)

    def _block(self, now_s: float) -> bytes:
        stream = self._reception
        if not stream or stream.received == stream.reported[1]:
            return b""
        if not self._theirs or self._theirs[0] != stream.ssrc:
            return stream.block() + bytes(8)
        _, their_time, came_s = self._theirs
        return stream.block() + their_time + (int((now_s - came_s) * 2**16) % 2**32).to_bytes(4)


def _part(kind: int, count: int, body: bytes) -> bytes:
    return struct.pack("!BBH", 0x80 | count, kind, len(body) // 4) + body
