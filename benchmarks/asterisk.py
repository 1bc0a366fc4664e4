"""A stand-in for Asterisk: CURL(), AudioSocket(), and the dialplan of docs/running/asterisk.md.

It follows Asterisk 22.4's documents and source, and shares no code with the server's side.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from urllib.parse import quote, urlencode
from uuid import UUID

HOST = "127.0.0.1"
SLIN, SLIN16 = 0x10, 0x12
# With no frame from either side for this long, the application fails.
_IDLE_S = 2


def message(kind: int, payload: bytes = b"") -> bytes:
    return bytes([kind]) + len(payload).to_bytes(2, "big") + payload


class Channel:
    """One caller. `hear` is given the kind and the payload of each audio message."""

    def __init__(self, port: int, hear: Callable[[int, bytes], None]) -> None:
        self._port, self._hear = port, hear
        self._writer: asyncio.StreamWriter | None = None
        self._idle: asyncio.Timeout | None = None
        self.uuid = ""

    @property
    def is_connected(self) -> bool:
        return self._writer is not None

    def write(self, data: bytes) -> None:
        """What the caller sends outside AudioSocket() goes elsewhere."""
        if self._writer and not self._writer.is_closing():
            self._writer.write(data)
            self._note_activity()

    def press(self, key: str) -> None:
        self.write(message(0x03, key.encode()))

    async def curl(self, path: str, **fields: str) -> str:
        """The body, whatever the status, and nothing if the request failed."""
        body = urlencode(fields, quote_via=quote)
        request = (
            f"POST {path} HTTP/1.1\r\nHost: {HOST}:{self._port}\r\nAccept: */*\r\n"
            f"User-Agent: asterisk-libcurl-agent/1.0\r\nContent-Length: {len(body)}\r\n"
            f"Content-Type: application/x-www-form-urlencoded\r\n\r\n{body}"
        )
        with suppress(OSError):
            reader, writer = await asyncio.open_connection(HOST, self._port)
            try:
                writer.write(request.encode())
                return (await reader.read()).partition(b"\r\n\r\n")[2].decode()
            finally:
                writer.close()
        return ""

    async def audiosocket(self, uuid: str) -> bool:
        """Whether it succeeded: by a hang-up message or a close. Anything but audio fails it."""
        with suppress(OSError):
            reader, writer = await asyncio.open_connection(HOST, self._port)
            try:
                async with asyncio.timeout(_IDLE_S) as self._idle:
                    self._writer = writer
                    self.write(message(0x01, UUID(uuid).bytes))
                    return await self._relay(reader)
            finally:
                self._writer = None
                writer.close()
        return False

    async def dialplan(
        self,
        to: str,
        caller: str,
        dial: Callable[[str], Awaitable[bool]] | None = None,
        presentation: str = "allowed_not_screened",
    ) -> str:
        """Where the caller ends: `hangup`, `answered` or `overflow`. `dial` rings a person."""
        fields = {"to": to, "from": caller, "presentation": presentation}
        self.uuid = await self.curl("/call", **fields, transfers="yes" if dial else "no")
        while len(self.uuid) == 36:
            await self.audiosocket(self.uuid)
            step = await self.curl("/next", call=self.uuid)
            if step == "hangup":
                return step
            if not (dial and step.startswith("dial:")):
                break
            if await dial(step[5:]):
                await self.curl("/answered", call=self.uuid)
                return "answered"
        return "overflow"

    async def _relay(self, reader: asyncio.StreamReader) -> bool:
        while (kind := await reader.read(1)) not in (b"", b"\0"):
            length = int.from_bytes(await reader.readexactly(2), "big")
            if not (SLIN <= kind[0] <= 0x18 and length):
                return False
            self._hear(kind[0], await reader.readexactly(length))
            self._note_activity()
        return True

    def _note_activity(self) -> None:
        if self._idle and not self._idle.expired():
            self._idle.reschedule(asyncio.get_running_loop().time() + _IDLE_S)
