"""One call's RTP port: a packet out every 20 ms, and the caller's audio and keys in."""

import asyncio
import errno
import random
import secrets
import socket
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

import numpy as np

from offhook.call import inputs
from offhook.sound.samples import RATE, Samples
from offhook_server.calls.media import rtp
from offhook_server.calls.media.codecs import CLOCK_RATE, CODECS, Codec
from offhook_server.calls.media.jitter import JitterBuffer
from offhook_server.calls.media.keypad import Keypad
from offhook_server.sip import sdp
from offhook_server.sip.addresses import Endpoint
from offhook_server.sip.latch import Latch
from offhook_server.sip.transport import Datagrams, udp_socket
from offhook_server.switchboard import BusyError

PACKET_S = 0.02
_FRAME, _FRAME_TICKS = round(RATE * PACKET_S), round(CLOCK_RATE * PACKET_S)
# After a stall this much is sent at once. A phone's buffer would throw more away.
_MAX_CATCH_UP_S = 0.1


class RtpPort:
    def __init__(self, latch: Latch, take: Callable[[inputs.CallInput], None]) -> None:
        self._latch, self._take = latch, take
        self._loop = asyncio.get_running_loop()
        self._udp = Datagrams(self._receive)
        self._terms: sdp.Terms | None = None
        self._codecs: dict[str, Codec] = {}
        self._jitter = JitterBuffer(self._decode)
        self._keypad = Keypad()
        self._queue: deque[Samples] = deque()
        self._timer: asyncio.TimerHandle | None = None
        # RFC 3550 §5.1: all three begin at random.
        self._ssrc, self._sequence, self._timestamp = map(secrets.randbits, (32, 15, 31))
        self._resuming = True
        self.port = 0
        self.heard_s = self._loop.time()

    @asynccontextmanager
    async def open(self, host: str, ports: range) -> AsyncIterator[None]:
        udp = _free_port(host, ports)
        self.port = udp.getsockname()[1]
        await self._udp.open(udp)
        try:
            yield
        finally:
            if self._timer:
                self._timer.cancel()
            self._udp.close()

    def agree(self, terms: sdp.Terms) -> None:
        self._terms = terms
        self._latch.expect(terms.host, terms.port)
        if self._timer:
            self._take(inputs.Hold(terms.held))

    def start(self) -> None:
        assert self._terms
        self._tick(self._loop.time())
        self._take(inputs.Hold(self._terms.held))
        # Without any audio the caller would be waited for as a typist is.
        self._take(inputs.Audio(np.zeros(_FRAME, np.float32)))

    def play(self, samples: Samples) -> None:
        self._queue.append(samples)

    def flush(self) -> None:
        self._queue.clear()

    @property
    def queued_s(self) -> float:
        return sum(map(len, self._queue)) / RATE

    def info(self, body: str) -> None:
        self._press(self._keypad.from_info(body, self._loop.time()))

    def _tick(self, due_s: float) -> None:
        """Times follow from the first, so lateness does not add up."""
        now_s = self._loop.time()
        if now_s - due_s > _MAX_CATCH_UP_S:
            skipped = int((now_s - due_s) / PACKET_S)
            due_s += skipped * PACKET_S
            self._timestamp += skipped * _FRAME_TICKS
            self._resuming = True
        self._timer = self._loop.call_at(due_s + PACKET_S, self._tick, due_s + PACKET_S)
        self._send(self._next_frame())
        self._hear(self._jitter.release(now_s))

    def _next_frame(self) -> Samples:
        """Silence is sent too: it keeps a NAT open, and a PBX from hanging up."""
        frame, filled = np.zeros(_FRAME, np.float32), 0
        while self._queue and filled < _FRAME:
            head = self._queue.popleft()
            piece, rest = head[: _FRAME - filled], head[_FRAME - filled :]
            frame[filled : filled + len(piece)] = piece
            filled += len(piece)
            if len(rest):
                self._queue.appendleft(rest)
        return frame

    def _send(self, frame: Samples) -> None:
        terms, destination = self._terms, self._latch.destination
        self._timestamp += _FRAME_TICKS
        if not (terms and destination) or terms.held:
            self._resuming = True
            return
        self._sequence += 1
        payload = self._codec(terms.encodings[terms.payload_type]).encode(frame)
        packet = rtp.Packet(
            terms.payload_type, self._sequence, self._timestamp, self._ssrc, payload, self._resuming
        )
        self._udp.send(bytes(packet), destination)
        self._resuming = False

    def _receive(self, data: bytes, source: Endpoint) -> None:
        terms, packet = self._terms, rtp.parse(data)
        if not (self._timer and terms and packet and self._latch.admits(source, packet.ssrc)):
            return
        self.heard_s = now_s = self._loop.time()
        # What comes on hold is the PBX's music.
        if terms.held:
            return
        if terms.encodings.get(packet.payload_type) == sdp.KEYS:
            self._press(self._keypad.from_event(packet, now_s))
        self._hear(self._jitter.push(packet, now_s))

    def _decode(self, packet: rtp.Packet) -> Samples | None:
        assert self._terms
        name = self._terms.encodings.get(packet.payload_type, "")
        if name not in CODECS or not packet.payload:
            return None
        return self._codec(name).decode(packet.payload)

    def _codec(self, name: str) -> Codec:
        if name not in self._codecs:
            self._codecs[name] = CODECS[name]()
        return self._codecs[name]

    def _hear(self, audio: list[Samples]) -> None:
        if audio:
            self._take(inputs.Audio(np.concatenate(audio)))

    def _press(self, key: str | None) -> None:
        if key:
            self._take(inputs.Key(key))


def _free_port(host: str, ports: range) -> socket.socket:
    """An even one (RFC 3550 §11), at random so that a stranger cannot aim at the next call."""
    even = ports[ports.start % 2 :: 2]
    first = random.SystemRandom().randrange(len(even))
    for index in range(len(even)):
        try:
            return udp_socket(host, even[first - index])
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise BusyError(f"no RTP port can be opened: {error.strerror}") from None
    raise BusyError("every RTP port is in use; widen --rtp-ports")
