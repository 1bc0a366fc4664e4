"""The caller's end of a call through a stand-in for Twilio or Telnyx."""

import secrets
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from benchmarks.carrier_stand_in import CARRIERS
from benchmarks.delay.handsets import Handset
from offhook_server.background import in_background
from offhook_server.calls.media.codecs import CODECS


@asynccontextmanager
async def over_carrier(name: str, server_url: str) -> AsyncIterator[Handset]:
    codec = CODECS["PCMU/8000"]()
    handset = Handset(codec.encode)
    handset.name = f"555{secrets.randbelow(10**9):09}"
    carrier = CARRIERS[name]([server_url], handset.name)
    carrier.on_audio = lambda audio: handset.play(codec.decode(audio), time.time())
    carrier.on_clear = handset.flush

    async def send(audio: bytes) -> None:
        handset.over = bool(carrier.ending)
        await carrier.send_audio(audio)

    async with carrier.calling(), in_background(handset.stream(send)):
        if carrier.ending:
            raise ConnectionRefusedError(carrier.ending)
        yield handset
