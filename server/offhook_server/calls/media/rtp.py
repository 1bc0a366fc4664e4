"""RTP packets (RFC 3550 §5.1)."""

import struct
from dataclasses import dataclass

# 200 ms of any codec, and room for the header's extensions.
_MAX_BYTES = 1700
_HEADER = struct.Struct("!BBHII")


@dataclass(frozen=True, slots=True)
class Packet:
    payload_type: int
    sequence: int
    timestamp: int
    ssrc: int
    payload: bytes
    marker: bool = False

    def __bytes__(self) -> bytes:
        kind = self.marker << 7 | self.payload_type
        numbers = self.sequence % 2**16, self.timestamp % 2**32, self.ssrc
        return _HEADER.pack(0x80, kind, *numbers) + self.payload


def parse(data: bytes) -> Packet | None:
    if not _HEADER.size <= len(data) <= _MAX_BYTES:
        return None
    flags, kind, sequence, timestamp, ssrc = _HEADER.unpack_from(data)
    start = _HEADER.size + 4 * (flags & 0x0F)
    if flags & 0x10:
        start += 4 + 4 * int.from_bytes(data[start + 2 : start + 4])
    end = len(data) - (data[-1] if flags & 0x20 else 0)
    if flags >> 6 != 2 or start > end or is_rtcp(data):
        return None
    return Packet(kind & 0x7F, sequence, timestamp, ssrc, data[start:end], kind > 0x7F)


def is_rtcp(data: bytes) -> bool:
    """RFC 5761 §4: told from RTP by the second byte."""
    return len(data) > 1 and 192 <= data[1] < 224


def source(data: bytes) -> int:
    """The SSRC of RTP or RTCP, which encryption leaves readable."""
    return int.from_bytes(data[4:8] if is_rtcp(data) else data[8:12])


def ahead(later: int, earlier: int, bits: int) -> int:
    """The signed distance between two counters that wrap."""
    half = 1 << bits - 1
    return (later - earlier + half) % (2 * half) - half
