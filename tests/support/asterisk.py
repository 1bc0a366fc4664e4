"""Callers behind the stand-in for Asterisk, and a line for them on the test's own event loop."""

import asyncio
from collections import deque
from contextlib import asynccontextmanager

import numpy as np

from benchmarks.asterisk import HOST, SLIN, SLIN16, Channel, message
from offhook.sound.resample import resample
from offhook.sound.samples import RATE, from_pcm, to_pcm
from offhook_server.audiosocket.listener import Listener, listen_for_audiosocket
from offhook_server.audiosocket.settings import AudioSocketSettings
from tests.support.sip_line import sip_line
from tests.support.virtual_loop import until

NUMBER = "+16175550100"
_FINISHED_S = 1.2


class Caller(Channel):
    """Sends a frame every 20 ms, and keeps what it hears."""

    def __init__(self, port, kind=SLIN):
        super().__init__(port, self._keep)
        self._kind, self._rate = kind, {SLIN: 8000, SLIN16: 16000}[kind]
        self._time = asyncio.get_running_loop().time
        self._speech = deque()
        self.frames, self.loud_s = [], []

    def place(self, application):
        """Cancelling `ending` hangs up."""

        async def call():
            microphone = asyncio.create_task(self._stream())
            try:
                return await application
            finally:
                microphone.cancel()

        self.ending = asyncio.create_task(call())
        return self

    async def say(self, speech):
        pcm, size = to_pcm(resample(speech, RATE, self._rate)), self._rate // 25
        self._speech += (pcm[at : at + size] for at in range(0, len(pcm), size))
        await until(lambda: not self._speech)

    async def hear_a_word(self):
        since_s = self._time()
        await until(lambda: self.loud_s and self.loud_s[-1] > since_s, 60)

    async def hear_out(self):
        first = len(self.frames)
        await self.hear_a_word()
        await until(lambda: self._time() > self.loud_s[-1] + _FINISHED_S, 60)
        return self.heard(first)

    def heard(self, first=0):
        pcm = b"".join(pcm for _, pcm in self.frames[first:])
        return resample(from_pcm(pcm), self._rate, RATE)

    async def _stream(self):
        due_s = self._time()
        while True:
            pcm = self._speech.popleft() if self._speech else bytes(self._rate // 25)
            self.write(message(self._kind, pcm))
            due_s += 0.02
            await asyncio.sleep(due_s - self._time())

    def _keep(self, kind, pcm):
        self.frames.append((kind, pcm))
        if np.abs(from_pcm(pcm)).max() > 0.02:
            self.loud_s.append(self._time())


def dialling(port, to="flights", number=NUMBER, **options):
    caller = Caller(port)
    return caller.place(caller.dialplan(to, number, **options))


@asynccontextmanager
async def asterisk_line(allowed=(), numbers=None, **options):
    """As `sip_line`, with `port` that of AudioSocket."""
    settings = AudioSocketSettings(0, allowed=allowed, numbers=numbers or {})
    async with sip_line(**options) as line:
        bound, before = line.keep(listen_for_audiosocket(settings, HOST)), asyncio.all_tasks()
        line.port = bound.getsockname()[1]
        async with Listener(bound, settings, line.switchboard).answering():
            try:
                yield line
            finally:
                await line.switchboard.stop()
        if callers := asyncio.all_tasks() - before:
            await asyncio.wait(callers, timeout=1)
