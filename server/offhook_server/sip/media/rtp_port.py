"""One call's RTP port: a packet out every 20 ms, the caller's audio and keys in, and RTCP."""

import asyncio
import errno
import random
import secrets
import socket
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager, suppress

import numpy as np

from offhook.call import inputs
from offhook.sound.samples import Samples
from offhook_server.calls.media import rtp
from offhook_server.calls.media.codecs import CLOCK_RATE, CODECS, Codec
from offhook_server.calls.media.inbound import Inbound
from offhook_server.calls.media.jitter import JitterBuffer
from offhook_server.calls.media.pacer import FRAME_S, Pacer
from offhook_server.sip.addresses import Endpoint
from offhook_server.sip.media import rtcp, sdp
from offhook_server.sip.media.latch import Latch
from offhook_server.sip.media.srtp import Srtp
from offhook_server.sip.sockets import Datagrams, udp_socket
from offhook_server.switchboard import BusyError

_FRAME_TICKS = round(CLOCK_RATE * FRAME_S)


class RtpPort:
    def __init__(
        self, sip_host: str, via_hosts: Collection[str], take: Callable[[inputs.CallInput], None]
    ) -> None:
        self._latch, self._rtcp_latch = Latch(sip_host, via_hosts), Latch(sip_host, via_hosts)
        self._take = take
        self._loop = asyncio.get_running_loop()
        self._udp = self._rtcp_udp = Datagrams(self._receive)
        self._srtp, self._reports = Srtp(), rtcp.Reports()
        self._terms: sdp.Terms | None = None
        self._codecs: dict[str, Codec] = {}
        self._jitter = JitterBuffer(self._decode)
        self.inbound, self.pacer = Inbound(take), Pacer(self._tick)
        self._new_stream()
        self._timestamp = secrets.randbits(31)
        self._ticked_s = self._report_due_s = 0.0
        self.port = self.rtcp_port = 0
        self.heard_s = self._loop.time()

    @asynccontextmanager
    async def open(self, host: str, ports: range) -> AsyncIterator[None]:
        udp = _free_port(host, ports)
        self.port = self.rtcp_port = udp.getsockname()[1]
        await self._udp.open(udp)
        try:
            # Without the next port, RTCP makes do with this one, and the description says so.
            with suppress(OSError):
                if self.port + 1 in ports:
                    odd = Datagrams(self._receive_rtcp)
                    await odd.open(udp_socket(host, self.port + 1))
                    self._rtcp_udp, self.rtcp_port = odd, self.port + 1
            yield
        finally:
            self.pacer.stop()
            if self.pacer.is_started:
                self._report(leaving=True)
            self._udp.close()
            self._rtcp_udp.close()

    def agree(self, terms: sdp.Terms) -> None:
        self._terms = terms
        self._latch.expect(terms.host, terms.port)
        if terms.rtcp:
            self._rtcp_latch.expect(*terms.rtcp)
        if terms.keys and terms.keys != self._srtp.keys:
            # Phones differ on whether a rollover counter outlives a key. A new stream's is zero.
            self._new_stream()
            self._srtp.use(terms.keys, self._loop.time())
        if self.pacer.is_started:
            self._take(inputs.Hold(terms.held))

    def start(self) -> None:
        assert self._terms
        self._report_due_s = self._loop.time() + rtcp.wait_s(first=True)
        self.pacer.start()
        self._take(inputs.Hold(self._terms.held))
        self.inbound.start()

    def _new_stream(self) -> None:
        # RFC 3550 §5.1: these begin at random, as the timestamp does.
        self._ssrc, self._sequence = secrets.randbits(32), secrets.randbits(15)
        self._resuming = True

    def _tick(self, frame: Samples, skipped: int) -> None:
        self._timestamp += skipped * _FRAME_TICKS
        self._resuming |= bool(skipped)
        self._send(frame)
        self._ticked_s = now_s = self._loop.time()
        if now_s >= self._report_due_s:
            self._report_due_s = now_s + rtcp.wait_s()
            self._report()
        self._hear(self._jitter.release(now_s))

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
        self._udp.send(self._srtp.seal(bytes(packet)), destination)
        self._reports.sent(packet)
        self._resuming = False

    def _report(self, leaving: bool = False) -> None:
        """It goes on during hold (RFC 3264 §5.1), except the kind that names no address (§8.4)."""
        assert self._terms
        apart, now_s = self._terms.rtcp, self._loop.time()
        udp, latch = (self._rtcp_udp, self._rtcp_latch) if apart else (self._udp, self._latch)
        if latch.destination and self._terms.host != "0.0.0.0":
            timestamp = self._timestamp + round((now_s - self._ticked_s) * CLOCK_RATE)
            report = self._reports.write(self._ssrc, timestamp, now_s, leaving)
            udp.send(self._srtp.seal(report), latch.destination)

    def _open(self, data: bytes, source: Endpoint, latch: Latch) -> bytes | None:
        """A stranger's copy is not even opened, or the caller's own would pass for the replay."""
        if self.pacer.is_started and latch.would_admit(source, rtp.source(data)):
            return self._srtp.open(data, self._loop.time())
        return None

    def _receive_rtcp(self, data: bytes, source: Endpoint) -> None:
        apart = self._terms and self._terms.rtcp
        latch = self._rtcp_latch if apart else self._latch
        report = self._open(data, source, latch) if rtp.is_rtcp(data) else None
        if report and rtcp.is_sound(report):
            # Only audio says where audio is sent.
            if apart:
                latch.admits(source, rtp.source(report))
            self._reports.take(report, self._loop.time())

    def _receive(self, data: bytes, source: Endpoint) -> None:
        if rtp.is_rtcp(data):
            self._receive_rtcp(data, source)
            return
        terms, packet = self._terms, rtp.parse(self._open(data, source, self._latch) or b"")
        if not (terms and packet and self._latch.admits(source, packet.ssrc)):
            return
        self.heard_s = now_s = self._loop.time()
        is_key = terms.encodings.get(packet.payload_type) == sdp.KEYS
        self._reports.received(packet, now_s, timed=not is_key)
        # What comes on hold is the PBX's music.
        if terms.held:
            return
        if is_key:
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
