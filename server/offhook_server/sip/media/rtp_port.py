"""One call's RTP port: a packet out every 20 ms, and the caller's audio and keys in."""

import asyncio
import errno
import random
import secrets
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

import numpy as np

from offhook.call import inputs
from offhook.sound.samples import Samples
from offhook_server.calls.media import rtp
from offhook_server.calls.media.codecs import CLOCK_RATE, CODECS, Codec
from offhook_server.calls.media.inbound import Inbound
from offhook_server.calls.media.jitter import JitterBuffer
from offhook_server.calls.media.pacer import FRAME_S, Pacer
from offhook_server.sip.addresses import Endpoint
from offhook_server.sip.media import sdp
from offhook_server.sip.media.latch import Latch
from offhook_server.sip.sockets import Datagrams, udp_socket
from offhook_server.switchboard import BusyError

_FRAME_TICKS = round(CLOCK_RATE * FRAME_S)


class RtpPort:
    def __init__(self, latch: Latch, take: Callable[[inputs.CallInput], None]) -> None:
        self._latch, self._take = latch, take
        self._loop = asyncio.get_running_loop()
        self._udp = Datagrams(self._receive)
        self._terms: sdp.Terms | None = None
        self._codecs: dict[str, Codec] = {}
        self._jitter = JitterBuffer(self._decode)
        self.inbound, self.pacer = Inbound(take), Pacer(self._tick)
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
            self.pacer.stop()
            self._udp.close()

    def agree(self, terms: sdp.Terms) -> None:
        self._terms = terms
        self._latch.expect(terms.host, terms.port)
        if self.pacer.is_started:
            self._take(inputs.Hold(terms.held))

    def start(self) -> None:
        assert self._terms
        self.pacer.start()
        self._take(inputs.Hold(self._terms.held))
        self.inbound.start()

    def _tick(self, frame: Samples, skipped: int) -> None:
        self._timestamp += skipped * _FRAME_TICKS
        self._resuming |= bool(skipped)
        self._send(frame)
        self._hear(self._jitter.release(self._loop.time()))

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
        is_open = self.pacer.is_started
        if not (is_open and terms and packet and self._latch.admits(source, packet.ssrc)):
            return
        self.heard_s = now_s = self._loop.time()
        # What comes on hold is the PBX's music.
        if terms.held:
            return
        if terms.encodings.get(packet.payload_type) == sdp.KEYS:
            self.inbound.key_event(packet)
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
            self.inbound.audio(np.concatenate(audio))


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
