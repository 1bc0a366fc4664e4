"""Servers that take carriers' calls on the test's own event loop, and a caller to them."""

import asyncio
import logging
from collections import deque
from contextlib import asynccontextmanager, nullcontext

import numpy as np
import uvicorn

from benchmarks.carrier_stand_in import AUTH_TOKEN, PUBLIC_URL, SETTINGS
from offhook_server.background import in_background
from offhook_server.calls.media.codecs import CODECS
from offhook_server.carriers.dialects import Telnyx, Twilio
from offhook_server.carriers.settings import CarrierSettings
from offhook_server.machine import listen
from offhook_server.web.app import WebSettings, make_app
from offhook_server.web.server import address
from tests.support.sip_line import sip_line
from tests.support.virtual_loop import until

DIALECTS = Twilio(AUTH_TOKEN), Telnyx(SETTINGS["OFFHOOK_TELNYX_PUBLIC_KEY"])


@asynccontextmanager
async def carrier_line(
    operator=None, max_calls=20, domains=("flights",), numbers=(), dialects=DIALECTS, beside=None
):
    """`beside` is a server with which this one shares what it knows of carriers' calls."""
    async with sip_line(operator, max_calls, domains) as line:
        switchboard = line.switchboard
        line.records.carrier_calls = (beside or line).records.carrier_calls
        carriers = CarrierSettings(PUBLIC_URL, dialects, dict(numbers)) if dialects else None
        app = make_app(switchboard, None, WebSettings(carriers=carriers))
        config = uvicorn.Config(app, lifespan="off", log_config=None, log_level=logging.WARNING)
        server, listener = uvicorn.Server(config), line.keep(listen("127.0.0.1", 0))
        server.capture_signals = nullcontext
        line.url = address(listener)
        serving = asyncio.create_task(server.serve([listener]))
        try:
            yield line
        finally:
            await switchboard.stop()
            server.should_exit = True
            await serving


class Caller:
    def __init__(self, carrier):
        self.carrier = carrier
        self._frames = deque()
        self._time = asyncio.get_running_loop().time

    async def say(self, samples):
        audio = CODECS["PCMU/8000"]().encode(np.pad(samples, (0, 640)))
        self._frames.extend(audio[at : at + 160] for at in range(0, len(audio) - 159, 160))
        await until(lambda: not self._frames)

    async def hear_begin(self):
        await until(lambda: self.carrier.plays_until_s > self._time(), 60)

    async def hear_out(self, quiet_s=0.7):
        await self.hear_begin()
        await until(lambda: self._time() > self.carrier.plays_until_s + quiet_s, 60)

    async def speak(self):
        due_s = self._time()
        while True:
            due_s += 0.02
            await asyncio.sleep(due_s - self._time())
            await self.carrier.send_audio(self._frames.popleft() if self._frames else b"\xff" * 160)


@asynccontextmanager
async def calling(carrier, speaks=False):
    """One who only keys sends no audio, which saves the tests its cost."""
    caller = Caller(carrier)
    async with carrier.calling(), in_background(caller.speak()) if speaks else nullcontext():
        yield caller
