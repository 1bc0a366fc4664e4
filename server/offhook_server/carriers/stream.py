"""One WebSocket from a carrier. The carrier queues the line's audio and plays it in real time."""

import asyncio
import json
import logging
from base64 import b64encode
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import count

from fastapi import WebSocket, WebSocketDisconnect

from offhook.call.inputs import Played
from offhook.sound.samples import Samples
from offhook_server.calls.admission import RefusalLog
from offhook_server.calls.allowance import Allowance
from offhook_server.calls.media.codecs import CLOCK_RATE, CODECS
from offhook_server.calls.media.inbound import Inbound
from offhook_server.calls.media.jitter import JitterBuffer
from offhook_server.calls.media.rtp import Packet
from offhook_server.carriers import messages
from offhook_server.carriers.dialects import Dialect
from offhook_server.carriers.messages import StreamError

log = logging.getLogger(__name__)

# A carrier may catch up after a stall.
AUDIO_BURST_S, AUDIO_SPEED = 20, 2
MESSAGE_BURST, MESSAGES_PER_S = 2000, 200
MAX_UNREAD_S = 10
# Telnyx takes no less than 20 ms at a time.
_FRAME_BYTES, _PIECE_BYTES = CLOCK_RATE // 50, CLOCK_RATE // 2
_SILENCE = b"\xff"
_CODEC = CODECS["PCMU/8000"]


class Stream:
    def __init__(self, socket: WebSocket, dialect: Dialect) -> None:
        self._socket, self._dialect = socket, dialect
        self._envelope: Mapping[str, str] = {}
        self._encoder = _CODEC()
        # None follows the last message.
        self._outbox: asyncio.Queue[str | None] = asyncio.Queue()
        self._marks: dict[str, Played] = {}
        self._mark_names = map(str, count())
        self._messages = Allowance(MESSAGE_BURST, MESSAGES_PER_S)
        self._complaints = RefusalLog(log)

    async def start(self) -> messages.Start:
        message = await self._receive() or await self._receive()
        if not isinstance(message, messages.Start):
            raise StreamError("it did not begin with `connected` and `start`")
        self._envelope = message.envelope
        return message

    def play(self, samples: Samples, then: Played) -> None:
        """`then` is reported once the carrier says that the caller has had this audio."""
        audio = self._encoder.encode(samples)
        audio += _SILENCE * (-len(audio) % _FRAME_BYTES)
        for at in range(0, len(audio), _PIECE_BYTES):
            piece = audio[at : at + _PIECE_BYTES]
            self._send("media", media={"payload": b64encode(piece).decode()})
        name = next(self._mark_names)
        self._marks[name] = then
        self._send("mark", mark={"name": name})

    def clear(self) -> None:
        """The carrier returns the marks of what it drops, and those must not count as played."""
        self._marks.clear()
        self._encoder = _CODEC()
        self._send("clear")

    def finish(self) -> None:
        """Ends `carry`, once all that is queued has been sent."""
        self._outbox.put_nowait(None)

    async def close(self) -> None:
        """The carrier then asks what to do with the call."""
        with suppress(WebSocketDisconnect, RuntimeError, TimeoutError):
            async with asyncio.timeout(MAX_UNREAD_S):
                await self._socket.close()

    async def carry(self, inbound: Inbound, report: Callable[[Played], None]) -> None:
        """Until either side ends it. Raises StreamError, or WebSocketDisconnect if it broke."""
        tasks = [asyncio.create_task(job) for job in (self._read(inbound, report), self._write())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _read(self, inbound: Inbound, report: Callable[[Played], None]) -> None:
        decoder, audio_s = _CODEC(), Allowance(AUDIO_BURST_S, AUDIO_SPEED)
        # Telnyx does not promise to keep the audio in order.
        in_order = JitterBuffer(lambda packet: decoder.decode(packet.payload))
        while True:
            match await self._receive():
                case messages.Media(chunk, mu_law) if mu_law:
                    if not audio_s.spend(len(mu_law) / CLOCK_RATE):
                        raise StreamError("audio is arriving far faster than real time")
                    packet = Packet(0, chunk % 2**16, 0, 0, mu_law)
                    for samples in in_order.push(packet, asyncio.get_running_loop().time()):
                        inbound.audio(samples)
                case messages.Digit(key):
                    inbound.key_message(key)
                case messages.Mark(name) if name in self._marks:
                    report(self._marks.pop(name))
                case messages.Complaint(code):
                    self._complaints.note("%s reports error %d", self._dialect.name, code)
                case messages.Stop():
                    return
            # Messages that have already arrived are received without giving other calls a turn.
            await asyncio.sleep(0)

    async def _receive(self) -> messages.Message | None:
        received = await self._socket.receive()
        if received["type"] != "websocket.receive":
            raise WebSocketDisconnect
        if not self._messages.spend(1):
            raise StreamError(f"more than {MESSAGES_PER_S} messages a second are arriving")
        return messages.parse(received.get("text"), self._dialect)

    def _send(self, event: str, **content: Mapping[str, str]) -> None:
        self._outbox.put_nowait(json.dumps({"event": event, **self._envelope, **content}))

    async def _write(self) -> None:
        while (text := await self._outbox.get()) is not None:
            try:
                async with asyncio.timeout(MAX_UNREAD_S):
                    await self._socket.send_text(text)
            except TimeoutError:
                raise StreamError("the carrier is not reading what it is sent") from None
