"""One AudioSocket connection. A message is a kind, a length of two bytes, and that many bytes."""

import asyncio
import struct
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import cache
from uuid import UUID

from offhook.errors import OffhookError
from offhook.sound.resample import Resampler
from offhook.sound.samples import RATE, Samples, from_pcm, to_pcm

HANG_UP, ID, KEY, ERROR = 0x00, 0x01, 0x03, 0xFF
# Kinds of audio, all 16-bit and little-endian. The dialplan's application knows only the first.
RATES = dict(enumerate((8000, 12000, 16000, 24000, 32000, 44100, 48000, 96000, 192000), 0x10))

# For a message that has begun to be whole, and for Asterisk to close after a hang-up.
PATIENCE_S = 5
# Audio may run this far ahead of the clock, and catch up this much after a stall.
_AHEAD_S, _BEHIND_S = 5, 30
# What any message counts as, so that a flood of empty ones is too fast as well.
_LEAST_S = 0.005
_MAX_UNSENT_BYTES = 65536
_HEADER = struct.Struct(">BH")


class BadInputError(OffhookError):
    pass


class Link:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer
        self._loop = asyncio.get_running_loop()
        self._audio_kind = min(RATES)
        # One for each direction and rate, since each keeps state.
        self._resampler = cache(Resampler)
        self._heard_until_s = self._loop.time()
        self._fault: str | None = None
        self.is_open = True

    async def identity(self) -> UUID:
        """The rest of the first message, whose kind has been read."""
        if await self._reader.readexactly(2) != (16).to_bytes(2):
            raise BadInputError("its UUID is not 16 bytes long")
        return UUID(bytes=await self._reader.readexactly(16))

    async def received(self) -> AsyncIterator[Samples | str]:
        """The caller's audio and keys, until either side hangs up."""
        with suppress(asyncio.IncompleteReadError, OSError):
            while True:
                kind, payload = await self._message()
                if kind == HANG_UP or not self.is_open:
                    break
                if kind == ERROR:
                    raise BadInputError(f"Asterisk reported the error 0x{payload[:4].hex()}")
                self._keep_pace(len(payload) / 2 / RATES[kind] if kind in RATES else 0)
                # Other kinds are skipped: the protocol has gained some before.
                if kind == KEY:
                    yield _key(payload)
                elif kind in RATES and payload:
                    yield self._audio(kind, payload)
        if self._fault:
            raise BadInputError(self._fault)

    def send(self, frame: Samples) -> None:
        """At the rate of the caller's audio. In one write: Asterisk waits 5 ms for a payload."""
        transport = self._writer.transport
        if not self.is_open or transport.is_closing():
            return
        if transport.get_write_buffer_size() > _MAX_UNSENT_BYTES:
            self._fault = "it has stopped reading"
            transport.abort()
            return
        pcm = to_pcm(self._resampler(RATE, RATES[self._audio_kind]).push(frame))
        transport.write(_HEADER.pack(self._audio_kind, len(pcm)) + pcm)

    def hang_up(self, kind: int = HANG_UP) -> None:
        """After ERROR, the application fails in the dialplan."""
        if self.is_open and not self._writer.is_closing():
            self._writer.write(_HEADER.pack(kind, 0))
            with suppress(OSError):
                self._writer.write_eof()
            self._loop.call_later(PATIENCE_S, self._writer.transport.abort)
        self.is_open = False

    async def _message(self) -> tuple[int, bytes]:
        """Any wait may come before one, since a silent phone may send nothing."""
        first = await self._reader.readexactly(1)
        try:
            async with asyncio.timeout(PATIENCE_S):
                kind, length = _HEADER.unpack(first + await self._reader.readexactly(2))
                return kind, await self._reader.readexactly(length)
        except TimeoutError:
            raise BadInputError(f"a message was not whole after {PATIENCE_S} s") from None

    def _keep_pace(self, length_s: float) -> None:
        now_s = self._loop.time()
        # A little less than its length, for a PBX whose clock is fast.
        counted_s = max(0.9 * length_s, _LEAST_S)
        self._heard_until_s = max(self._heard_until_s, now_s - _BEHIND_S) + counted_s
        if self._heard_until_s > now_s + _AHEAD_S:
            raise BadInputError("it sends faster than real time")

    def _audio(self, kind: int, payload: bytes) -> Samples:
        if len(payload) % 2:
            raise BadInputError("its audio is not 16-bit samples")
        self._audio_kind = kind
        return self._resampler(RATES[kind], RATE).push(from_pcm(payload))


def _key(payload: bytes) -> str:
    if len(payload) != 1:
        raise BadInputError("a key is not one byte long")
    return payload.decode("latin-1")
