"""The caller's end of a call through Asterisk's AudioSocket."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from benchmarks.asterisk import SLIN, Channel, message
from benchmarks.delay.handsets import Handset
from offhook.sound.resample import Resampler
from offhook.sound.samples import RATE, from_pcm, to_pcm


@asynccontextmanager
async def over_audiosocket(port: int, domain: str) -> AsyncIterator[Handset]:
    """At 8 kHz, as the dialplan's application sends it."""
    down, up = Resampler(RATE, 8000), Resampler(8000, RATE)
    handset = Handset(lambda samples: message(SLIN, to_pcm(down.push(samples))))
    handset.name = f"555{secrets.randbelow(10**9):09}"

    def hear(kind: int, pcm: bytes) -> None:
        # As on SIP, a frame counts when it arrives: the PBX passes it on at once.
        handset.flush()
        handset.play(up.push(from_pcm(pcm)), time.time())

    channel = Channel(port, hear)

    async def send(data: bytes) -> None:
        channel.write(data)

    async def call(number: str) -> None:
        await channel.dialplan(domain, number)
        handset.over = True

    tasks = [asyncio.create_task(job) for job in (call(handset.name), handset.stream(send))]
    try:
        yield handset
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
