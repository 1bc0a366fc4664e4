"""The caller's end of a call, over the WebSocket or SIP: a microphone, and an ear with a clock."""

import asyncio
import json
import re
import secrets
import socket
import struct
import time
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from itertools import cycle
from typing import Protocol

import numpy as np
from websockets.asyncio.client import ClientConnection, connect
from websockets.frames import BINARY, Frame
from websockets.protocol import OPEN

from offhook.sound.samples import RATE, Samples, from_pcm, to_pcm
from offhook_server.calls.media import rtp
from offhook_server.calls.media.codecs import CLOCK_RATE, CODECS

PACKET_S = 0.02
_FRAME = round(RATE * PACKET_S)
_AUDIBLE = 0.02
# Between answers. A server could skip perfect silence, which no real line has.
_HISS = 0.001
# The smallest jitter buffer that phones commonly have.
_LATE_S = 0.06
_SO_TIMESTAMP = 29


class Handset:
    """Times are `time.time()`, as the kernel stamps packets."""

    def __init__(self, encode: Callable[[Samples], bytes]) -> None:
        self._encode = encode
        hiss = np.random.default_rng(0).normal(0, _HISS, (50, _FRAME)).astype(np.float32)
        self._hiss = cycle(list(map(encode, hiss)))
        self._speech: deque[bytes] = deque()
        self._next_packet_s = self._queued_until_s = 0.0
        # When each audible 20 ms of the line's voice began, or will begin, to play.
        self.heard_s: list[float] = []
        # What finds the call in the console's search.
        self.name = ""
        # What the line has done since the caller last began to speak, where events tell of it.
        self.action: list[str] = []
        self.over = False
        self.packets = self.late_packets = 0

    def say(self, speech: Samples) -> float:
        """When its first sample is spoken. A packet leaves once its last sample has been."""
        frames = np.pad(speech, (0, -len(speech) % _FRAME)).reshape(-1, _FRAME)
        self._speech = deque(map(self._encode, frames))
        return self._next_packet_s - PACKET_S

    async def stream(self, send: Callable[[bytes], Awaitable[None]]) -> None:
        self._next_packet_s = time.time()
        while True:
            await asyncio.sleep(self._next_packet_s - time.time())
            self._next_packet_s += PACKET_S
            await send(self._speech.popleft() if self._speech else next(self._hiss))

    def play(self, samples: Samples, arrived_s: float) -> None:
        starts_s = max(arrived_s, self._queued_until_s)
        self._queued_until_s = starts_s + len(samples) / RATE
        frames = np.pad(samples, (0, -len(samples) % _FRAME)).reshape(-1, _FRAME)
        loud = np.flatnonzero(np.abs(frames).max(axis=1) > _AUDIBLE)
        self.heard_s += (starts_s + PACKET_S * loud).tolist()

    def flush(self) -> None:
        self._queued_until_s = now_s = time.time()
        self.heard_s = [at_s for at_s in self.heard_s if at_s < now_s]


@asynccontextmanager
async def over_websocket(url: str) -> AsyncIterator[Handset]:
    # Framed beforehand and written straight to the socket, so that sixty callers cost little.
    handset = Handset(lambda samples: Frame(BINARY, to_pcm(samples)).serialize(mask=True))

    async def listen(line: ClientConnection) -> None:
        async for message in line:
            if isinstance(message, bytes):
                handset.play(from_pcm(message), time.time())
            elif (event := json.loads(message))["type"] == "clear":
                handset.flush()
                handset.action = []
            elif event["type"] == "ready":
                handset.name = event["call"]
            elif event["type"] == "result":
                handset.action.append("commit")
            elif event["type"] == "reply":
                for act in event["acts"]:
                    handset.action += [act["act"], f"{act['act']} {act.get('slot')}"]
        handset.over = True

    async with connect(url, proxy=None, compression=None, open_timeout=60) as line:

        async def send(frame: bytes) -> None:
            if line.state is OPEN:
                line.transport.write(frame)

        tasks = [asyncio.create_task(job) for job in (listen(line), handset.stream(send))]
        try:
            yield handset
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)


class Link(Protocol):
    """How a SIP call's messages and packets travel."""

    protocol: str
    port: int
    # What follows the port in the offer's m= line.
    audio: str

    def send(self, message: bytes) -> None: ...
    async def receive(self) -> bytes: ...
    def seal(self, packet: bytes) -> bytes: ...
    def open(self, packet: bytes) -> bytes: ...


class _Clear:
    protocol, audio = "UDP", "RTP/AVP 0"

    def __init__(self, udp: socket.socket, server_port: int) -> None:
        self._udp, self._server = udp, ("127.0.0.1", server_port)
        self.port: int = udp.getsockname()[1]

    def send(self, message: bytes) -> None:
        self._udp.sendto(message, self._server)

    async def receive(self) -> bytes:
        return await asyncio.get_running_loop().sock_recv(self._udp, 65536)

    def seal(self, packet: bytes) -> bytes:
        return packet

    open = seal


@asynccontextmanager
async def over_sip(port: int, domain: str) -> AsyncIterator[Handset]:
    with _udp() as udp:
        async with sip_call(_Clear(udp, port), port, domain) as handset:
            yield handset


@asynccontextmanager
async def sip_call(sip: Link, port: int, domain: str) -> AsyncIterator[Handset]:
    """With G.711 mu-law. Loopback loses nothing, so nothing is sent twice."""
    loop, codec = asyncio.get_running_loop(), CODECS["PCMU/8000"]()
    handset = Handset(codec.encode)
    handset.name = number = f"555{secrets.randbelow(10**9):09}"
    with _udp() as media:
        to = f"<sip:{domain}@127.0.0.1:{port}>"

        def request(method: str, cseq: int, body: str = "") -> None:
            here = f"127.0.0.1:{sip.port}"
            text = (
                f"{method} sip:{domain}@127.0.0.1:{port} SIP/2.0\n"
                f"Via: SIP/2.0/{sip.protocol} {here};branch=z9hG4bK{secrets.token_hex(4)}\n"
                f"From: <sip:{number}@{here}>;tag=1\nTo: {to}\nCall-ID: {number}\n"
                f"CSeq: {cseq} {method}\nContact: <sip:{number}@{here}>\nMax-Forwards: 70\n"
                f"Content-Type: application/sdp\nContent-Length: {len(body)}\n\n"
            )
            sip.send((text.replace("\n", "\r\n") + body).encode())

        offer = "v=0\r\no=- 1 1 IN IP4 127.0.0.1\r\ns=-\r\nc=IN IP4 127.0.0.1\r\nt=0 0\r\n"
        request(
            "INVITE", 1, f"{offer}m=audio {media.getsockname()[1]} {sip.audio}\r\na=rtcp-mux\r\n"
        )
        while (answer := (await sip.receive()).decode()).startswith("SIP/2.0 1"):
            pass
        if not answer.startswith("SIP/2.0 200"):
            raise ConnectionRefusedError(answer.partition("\r")[0])
        to = re.findall(r"\nTo: (.*)\r", answer)[0]
        line = ("127.0.0.1", int(re.findall(r"m=audio (\d+)", answer)[0]))
        request("ACK", 1)
        sent, earliest_s = 0, np.inf

        async def send(payload: bytes) -> None:
            nonlocal sent
            sent += 1
            media.sendto(
                sip.seal(bytes(rtp.Packet(0, sent, sent * len(payload), 7, payload))), line
            )

        def receive() -> None:
            nonlocal earliest_s
            data, ((_, _, stamp),), _, _ = media.recvmsg(2048, 64)
            seconds, microseconds = struct.unpack("ll", stamp)
            arrived_s, packet = seconds + microseconds / 1e6, rtp.parse(sip.open(data))
            if not packet:
                return
            transit_s = arrived_s - packet.timestamp / CLOCK_RATE
            earliest_s = min(earliest_s, transit_s)
            if np.abs(codec.decode(packet.payload)).max(initial=0) > _AUDIBLE:
                handset.heard_s.append(arrived_s)
                handset.packets += 1
                handset.late_packets += transit_s - earliest_s > _LATE_S or packet.marker

        async def await_bye() -> None:
            while not (await sip.receive()).startswith(b"BYE"):
                pass
            handset.over = True

        media.setsockopt(socket.SOL_SOCKET, _SO_TIMESTAMP, 1)
        loop.add_reader(media, receive)
        tasks = [asyncio.create_task(job) for job in (await_bye(), handset.stream(send))]
        try:
            yield handset
        finally:
            for task in tasks:
                task.cancel()
            loop.remove_reader(media)
            request("BYE", 2)
            await asyncio.gather(*tasks, return_exceptions=True)


def _udp() -> socket.socket:
    udp = socket.socket(type=socket.SOCK_DGRAM)
    udp.bind(("127.0.0.1", 0))
    udp.setblocking(False)
    return udp
