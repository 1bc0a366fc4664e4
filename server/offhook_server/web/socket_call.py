"""A call over a WebSocket."""

import asyncio
import hmac
import json
from contextlib import suppress

from fastapi import WebSocket, WebSocketDisconnect
from fastapi.responses import PlainTextResponse

from offhook.call import inputs
from offhook.call.outputs import Ended, Event, Trouble
from offhook.domain.model import Domain
from offhook.errors import OffhookError
from offhook.sound.samples import RATE, Samples, from_pcm, to_pcm
from offhook_server.calls import protocol
from offhook_server.calls.allowance import Allowance
from offhook_server.machine import is_loopback
from offhook_server.session import Session
from offhook_server.speech.service import Speech
from offhook_server.switchboard import Switchboard

MIN_RATE, MAX_RATE = 8000, 48000
MAX_AUDIO_BYTES = 1 << 20
MAX_JSON_CHARS = 16_384
# A client may send a whole utterance at once, or catch up after a stall.
AUDIO_BURST_S, AUDIO_SPEED = 40, 4
MESSAGE_BURST, MESSAGES_PER_S = 5000, 1000
MAX_MISTAKES = 20
# How long the client may leave what is sent to it unread.
MAX_UNREAD_S = 10
MAX_UNREAD_BYTES = 16 << 20
# Audio is sent and taken in pieces, so that neither a client nor the event loop gets a lump.
_PIECE_S = 0.25


class _SocketTransport:
    def __init__(self, socket: WebSocket) -> None:
        self.rate = RATE
        self.domain: Domain | None = None
        self._socket = socket
        # None follows the last message.
        self._outbox: asyncio.Queue[str | bytes | None] = asyncio.Queue()
        self.unread_bytes = 0

    def play(self, samples: Samples) -> None:
        step = int(self.rate * _PIECE_S)
        for start in range(0, len(samples), step):
            self._put(to_pcm(samples[start : start + step]))

    def flush(self) -> None:
        self.send({"type": "clear"})

    def report(self, event: Event) -> None:
        self.send(protocol.encode(event, self.domain))
        if isinstance(event, Ended):
            self._outbox.put_nowait(None)

    async def transfer(self, address: str) -> bool:
        return False

    def send(self, message: protocol.Message) -> None:
        self._put(json.dumps(message))

    async def write(self) -> None:
        """Returns after the last message, or once the client is gone or has stopped reading."""
        with suppress(WebSocketDisconnect, TimeoutError):
            while (data := await self._outbox.get()) is not None:
                self.unread_bytes -= len(data)
                async with asyncio.timeout(MAX_UNREAD_S):
                    if isinstance(data, str):
                        await self._socket.send_text(data)
                    else:
                        await self._socket.send_bytes(data)
            async with asyncio.timeout(MAX_UNREAD_S):
                await self._socket.close()

    def _put(self, data: str | bytes) -> None:
        self.unread_bytes += len(data)
        self._outbox.put_nowait(data)


async def take_call(
    socket: WebSocket, switchboard: Switchboard, speech: Speech, key: str | None
) -> None:
    if switchboard.busy and "x-offhook-overflow" in socket.headers:
        # A proxy can try another server only while the handshake is unanswered.
        await socket.send_denial_response(PlainTextResponse("all lines are busy\n", 503))
        return
    # A browser cannot read why a handshake failed, so even a refusal is sent as events.
    await socket.accept()
    transport = _SocketTransport(socket)
    try:
        if key and not hmac.compare_digest(
            socket.query_params.get("key", "").encode(), key.encode()
        ):
            raise OffhookError("this line needs a key; use the link that you were given")
        transport.rate = _rate(socket.query_params.get("rate", str(RATE)))
        domain = _domain(socket.query_params.get("domain"), switchboard.names)
        async with switchboard.connect(domain, transport, None, _address(socket), "web") as session:
            transport.domain = session.domain
            transport.send(protocol.ready(session, speech, transport.rate))
            session.start()
            async with asyncio.TaskGroup() as tasks:
                reader = tasks.create_task(_read(socket, transport, session))
                await transport.write()
                reader.cancel()
            session.take(inputs.HangUp())
    except OffhookError as error:
        transport.report(Trouble(str(error)))
        transport.report(Ended("error"))
        await transport.write()


def _address(socket: WebSocket) -> str | None:
    """Everybody behind a proxy that does not name its clients arrives by loopback."""
    return socket.client.host if socket.client and not is_loopback(socket.client.host) else None


def _rate(given: str) -> int:
    with suppress(ValueError):
        if MIN_RATE <= int(given) <= MAX_RATE:
            return int(given)
    raise OffhookError(f"rate must be a whole number from {MIN_RATE} to {MAX_RATE}")


def _domain(given: str | None, served: list[str]) -> str:
    if not given and len(served) > 1:
        raise OffhookError(f"say which domain to call: {', '.join(served)}")
    return given or served[0]


async def _read(socket: WebSocket, transport: _SocketTransport, session: Session) -> None:
    audio_s = Allowance(AUDIO_BURST_S, AUDIO_SPEED)
    messages = Allowance(MESSAGE_BURST, MESSAGES_PER_S)
    mistakes = 0
    while (message := await socket.receive())["type"] == "websocket.receive":
        pcm, text = message.get("bytes") or b"", message.get("text")
        if len(pcm) > MAX_AUDIO_BYTES:
            return session.fail(f"an audio message may have at most {MAX_AUDIO_BYTES:,} bytes")
        if text and len(text) > MAX_JSON_CHARS:
            return session.fail(f"a text message may have at most {MAX_JSON_CHARS:,} characters")
        if not audio_s.spend(len(pcm) / 2 / transport.rate):
            return session.fail("audio is arriving far faster than real time; check its rate")
        if transport.unread_bytes > MAX_UNREAD_BYTES:
            return session.fail("the client is not reading what it is sent")
        if not messages.spend(1):
            return session.fail(f"more than {MESSAGES_PER_S:,} messages a second are arriving")
        try:
            if text is None:
                await _take_audio(pcm, transport.rate, session)
            else:
                session.take(protocol.decode(text))
        except OffhookError as error:
            mistakes += 1
            if mistakes == MAX_MISTAKES:
                return session.fail(f"{error}; that makes {MAX_MISTAKES} bad messages")
            transport.report(Trouble(str(error)))
        # Messages that have already arrived are received without giving other calls a turn.
        await asyncio.sleep(0)
    return session.take(inputs.HangUp())


async def _take_audio(pcm: bytes, rate: int, session: Session) -> None:
    if len(pcm) % 2:
        raise OffhookError("audio must be 16-bit samples, so an even number of bytes")
    samples, step = from_pcm(pcm), rate
    for start in range(0, len(samples), step):
        if start:
            await asyncio.sleep(0)
        session.take(inputs.Audio(samples[start : start + step]))
