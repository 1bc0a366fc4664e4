"""Twilio's and Telnyx's side of one call, written from their documents. The tests use it too.

It signs requests, follows the markup that it is given, and plays the line's audio in real time.
"""

import asyncio
import json
import secrets
import time
from base64 import b64decode, b64encode
from collections import deque
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from itertools import count, cycle
from typing import Any
from urllib.parse import urlencode
from xml.etree.ElementTree import Element, fromstring

import httpx
from nacl.signing import SigningKey
from twilio.request_validator import RequestValidator
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

from offhook_server.background import in_background

# Never looked up: as a tunnel would, the stand-in sends what is meant for it to a local server.
PUBLIC_URL = "https://line.invalid"
DIALLED = "+16175550123"
AUTH_TOKEN = secrets.token_hex(16)
_PRIVATE_KEY = SigningKey.generate()
SETTINGS = {
    "OFFHOOK_PUBLIC_URL": PUBLIC_URL,
    "OFFHOOK_TWILIO_AUTH_TOKEN": AUTH_TOKEN,
    "OFFHOOK_TELNYX_PUBLIC_KEY": b64encode(bytes(_PRIVATE_KEY.verify_key)).decode(),
}

# Making one for each request would hold up the audio of other calls.
_TLS = httpx.create_ssl_context()

Message = dict[str, Any]


class StandIn:
    """Its requests and streams go to each of `servers` in turn."""

    name: str

    def __init__(self, servers: Sequence[str], caller: str = "+16175550100") -> None:
        self.servers = cycle(servers)
        self.fields = {"CallSid": self._new_id(), "From": caller, "To": DIALLED}
        self.fields["CallStatus"] = "ringing"
        self.on_audio: Callable[[bytes], None] = lambda _: None
        self.on_clear: Callable[[], None] = lambda: None
        # What comes of ringing a person, and after how long.
        self.dial_status, self.dial_s = "completed", 0.5
        # How long audio waits at the carrier before it plays.
        self.lag_s = 0.0
        self.dials: list[Element] = []
        self.tokens: list[str] = []
        self.clears = 0
        # Of the audio that the caller was still to hear when a stream was closed.
        self.cut_s = 0.0
        self.plays_until_s = 0.0
        # "hangup", or "fallback" with the status that caused it.
        self.ending = ""
        self.socket: ClientConnection | None = None
        self._loop = asyncio.get_running_loop()
        self._marks: deque[tuple[float, str]] = deque()
        self._stream_id = ""
        self._sequence, self._chunks = count(1), count(1)

    def signed(self, url: str, fields: dict[str, str]) -> dict[str, str]:
        """The headers of a request."""
        raise NotImplementedError

    def start_message(self, parameters: dict[str, str]) -> Message:
        raise NotImplementedError

    def event(self, name: str, content: Message) -> Message:
        raise NotImplementedError

    def _new_id(self) -> str:
        raise NotImplementedError

    def _check(self, stream: Element, message: Message) -> None:
        """Fails on what the carrier would not play."""
        raise NotImplementedError

    async def post(self, url: str = "", **more: str) -> httpx.Response:
        url, fields = url or f"{PUBLIC_URL}/carriers/{self.name}", self.fields | more
        local = url.replace(PUBLIC_URL, next(self.servers))
        async with httpx.AsyncClient(trust_env=False, verify=_TLS, timeout=15) as client:
            return await client.post(local, data=fields, headers=self.signed(url, fields))

    @asynccontextmanager
    async def calling(self) -> AsyncIterator["StandIn"]:
        """Leaving the block hangs up."""
        call = asyncio.create_task(self._follow())
        try:
            while not (self.socket or call.done()):
                await asyncio.sleep(0.01)
            yield self
        finally:
            await self.send("stop", {})
            call.cancel()
            with suppress(asyncio.CancelledError):
                await call

    async def send(self, event: str, content: Message) -> None:
        if self.socket:
            with suppress(ConnectionClosed):
                await self.socket.send(json.dumps(self.event(event, content)))

    async def send_audio(self, mu_law: bytes) -> None:
        chunk = next(self._chunks)
        media = {"track": "inbound", "chunk": str(chunk), "timestamp": str(20 * chunk)}
        await self.send("media", media | {"payload": b64encode(mu_law).decode()})

    async def press(self, keys: str) -> None:
        for key in keys:
            await self.send("dtmf", {"digit": key})
            await asyncio.sleep(0.15)

    def open_socket(self) -> connect:
        return self._connect(f"{PUBLIC_URL}/carriers/{self.name}/stream".replace("https", "wss"))

    def _connect(self, url: str) -> connect:
        server = next(self.servers).replace("http", "ws", 1)
        local = url.replace(PUBLIC_URL.replace("https", "wss"), server)
        return connect(local, proxy=None, compression=None, ping_interval=None, open_timeout=60)

    async def _follow(self) -> None:
        answer = await self.post()
        self.fields["CallStatus"] = "in-progress"
        while answer.status_code == 200:
            assert answer.headers["content-type"].startswith("text/xml")
            for verb in fromstring(answer.content):
                if verb.tag == "Connect":
                    await self._stream(verb[0])
                elif verb.tag == "Redirect":
                    answer = await self.post(verb.text or "")
                    break
                elif verb.tag == "Dial":
                    self.dials.append(verb)
                    await asyncio.sleep(self.dial_s)
                    answer = await self.post(verb.attrib["action"], DialCallStatus=self.dial_status)
                    break
                else:
                    assert verb.tag == "Hangup"
            else:
                self.ending = "hangup"
                return
        self.ending = f"fallback {answer.status_code}"

    async def _stream(self, stream: Element) -> None:
        assert stream.tag == "Stream" and "?" not in stream.attrib["url"]
        parameters = {each.attrib["name"]: each.attrib["value"] for each in stream}
        self.tokens.append(parameters["token"])
        async with self._connect(stream.attrib["url"]) as socket, in_background(self._mark()):
            await socket.send(json.dumps({"event": "connected", "version": "1.0.0"}))
            await socket.send(json.dumps(self.start_message(parameters)))
            self.socket, self._chunks = socket, count(1)
            try:
                with suppress(ConnectionClosed):
                    async for text in socket:
                        self._check(stream, message := json.loads(text))
                        self._obey(message)
            finally:
                self.socket = None
                self.cut_s += max(0, self.plays_until_s - self._loop.time())
                self._marks.clear()

    def _obey(self, message: Message) -> None:
        now_s = self._loop.time()
        if message["event"] == "media":
            audio = b64decode(message["media"]["payload"], validate=True)
            self.plays_until_s = max(self.plays_until_s, now_s + self.lag_s) + len(audio) / 8000
            self.on_audio(audio)
        elif message["event"] == "mark":
            self._marks.append((self.plays_until_s, message["mark"]["name"]))
        else:
            assert message["event"] == "clear"
            # The marks of what is dropped come back at once.
            self._marks = deque((now_s, name) for _, name in self._marks)
            self.plays_until_s, self.clears = now_s, self.clears + 1
            self.on_clear()

    async def _mark(self) -> None:
        while True:
            await asyncio.sleep(0.01)
            while self._marks and self._marks[0][0] <= self._loop.time():
                await self.send("mark", {"name": self._marks.popleft()[1]})


class Twilio(StandIn):
    name = "twilio"

    def signed(self, url: str, fields: dict[str, str]) -> dict[str, str]:
        return {"X-Twilio-Signature": RequestValidator(AUTH_TOKEN).compute_signature(url, fields)}

    def start_message(self, parameters: dict[str, str]) -> Message:
        self._stream_id = f"MZ{secrets.token_hex(16)}"
        start = {
            "streamSid": self._stream_id,
            "callSid": self.fields["CallSid"],
            "tracks": ["inbound"],
            "customParameters": parameters,
            "mediaFormat": {"encoding": "audio/x-mulaw", "sampleRate": 8000, "channels": 1},
        }
        return self.event("start", start)

    def event(self, name: str, content: Message) -> Message:
        numbered = {"sequenceNumber": str(next(self._sequence)), "streamSid": self._stream_id}
        return {"event": name, **numbered, name: content}

    def _new_id(self) -> str:
        return f"CA{secrets.token_hex(16)}"

    def _check(self, stream: Element, message: Message) -> None:
        assert message["streamSid"] == self._stream_id and set(stream.attrib) == {"url"}


class Telnyx(StandIn):
    name = "telnyx"
    clock_error_s = 0

    def signed(self, url: str, fields: dict[str, str]) -> dict[str, str]:
        sent = str(int(time.time()) + self.clock_error_s)
        signature = b64encode(_PRIVATE_KEY.sign(f"{sent}|{urlencode(fields)}".encode()).signature)
        return {"Telnyx-Timestamp": sent, "Telnyx-Signature-Ed25519": signature.decode()}

    def start_message(self, parameters: dict[str, str]) -> Message:
        self._stream_id = secrets.token_hex(16)
        start = {
            "call_control_id": self.fields["CallSid"],
            "call_session_id": secrets.token_hex(16),
            "from": self.fields["From"],
            "to": self.fields["To"],
            "custom_parameters": parameters,
            "media_format": {"encoding": "PCMU", "sample_rate": 8000, "channels": 1},
        }
        return self.event("start", start)

    def event(self, name: str, content: Message) -> Message:
        numbered = {"sequence_number": str(next(self._sequence)), "stream_id": self._stream_id}
        return {"event": name, **numbered, name: content}

    def _new_id(self) -> str:
        return f"v3:{secrets.token_urlsafe(40)}"

    def _check(self, stream: Element, message: Message) -> None:
        # By default it would expect MP3, and would open a closed stream again.
        assert (stream.get("bidirectionalMode"), stream.get("enableReconnect")) == ("rtp", "false")
        if message["event"] == "media":
            assert 0.02 <= len(b64decode(message["media"]["payload"])) / 8000 <= 30


CARRIERS: dict[str, type[StandIn]] = {"Twilio": Twilio, "Telnyx": Telnyx}
