"""The whole server but for its web side and its voice, on the test's own event loop."""

import asyncio
import socket
from contextlib import ExitStack, asynccontextmanager, closing
from dataclasses import replace
from functools import cache
from tempfile import TemporaryDirectory

import numpy as np

from offhook.audio.ear import TAIL_MS
from offhook.conversation.conversation import Conversation
from offhook_server.lines.cache import open_domain
from offhook_server.sip.agent import Agent, listen_for_sip
from offhook_server.sip.settings import SipSettings
from offhook_server.store.records import Records
from offhook_server.switchboard import Limits, Switchboard
from tests.support.sip_phone import HOST, Phone
from tests.support.speech import whisper
from tests.support.virtual_loop import until

SENTENCE_S = 0.5


@cache
def _flights():
    return open_domain("flights")


class _Watched(Conversation):
    def __init__(self, operator):
        trained = _flights()
        spec = trained.domain.spec.model_copy(update={"operator": operator})
        super().__init__(replace(trained, domain=replace(trained.domain, spec=spec)))
        self.turns = []
        # Under a real loop, `respond` runs in a thread.
        self._clock = asyncio.get_running_loop().time

    def respond(self, state, given, today):
        turn = super().respond(state, given, today)
        self.turns.append((self._clock(), given, turn))
        return turn


class _Listening:
    def __init__(self, expectation):
        self._listening = whisper().listen(expectation)

    async def feed(self, samples):
        return self._listening.feed(samples)

    async def hear(self):
        return self._listening.hear()

    def close(self):
        pass


class _Speech:
    """Whisper listens, and every sentence is said as a tone."""

    listen = _Listening
    tail_ms = TAIL_MS
    voices = property(lambda self: self)

    async def measure(self, samples):
        return None

    async def prepare(self, reply, language):
        pass

    async def say(self, work, rate, language):
        phase = 2 * np.pi * 440 * np.arange(round(SENTENCE_S * rate)) / rate
        return (0.3 * np.sin(phase)).astype(np.float32)


class _Switchboard(Switchboard):
    def __init__(self, *args):
        super().__init__(*args)
        self.origins, self.endings = [], []

    @asynccontextmanager
    async def connect(self, *args):
        async with super().connect(*args) as session:
            self.origins.append(session.origin)
            yield session
        self.endings.append(await session.ended())


class SipLine:
    def __init__(self, port, switchboard, records, stack):
        self.port, self.switchboard, self.records = port, switchboard, records
        self.turns = switchboard.conversations["flights"].turns
        self.endings = switchboard.endings
        self._stack = stack

    def keep(self, closable):
        return self._stack.enter_context(closing(closable))

    def phone(self, *args, **options):
        return self.keep(Phone(self.port, *args, **options))

    async def call(self, headers=None, **options):
        """A phone that has been greeted."""
        phone = self.phone(**options)
        assert (await phone.invite(headers)).kind == 200
        await phone.hear_out()
        return phone

    def given(self, kind):
        """What of that kind the conversation has been given."""
        return [given for _, given, _ in self.turns if isinstance(given, kind)]

    @property
    def reply(self):
        return self.turns[-1][2].reply

    async def ending(self, within_s=30):
        return (await until(lambda: self.endings, within_s))[-1]


def is_free(port):
    with socket.socket(type=socket.SOCK_DGRAM) as udp:
        try:
            udp.bind((HOST, port))
        except OSError:
            return False
    return True


@asynccontextmanager
async def sip_line(operator=None, max_calls=20, domains=("flights",), **settings):
    """Fails if a task outlives it."""
    settings = SipSettings(port=0, **settings)
    before = asyncio.all_tasks()
    with ExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory())
        records = stack.enter_context(closing(Records(f"sqlite:///{folder}/calls.db")))
        sockets = stack.enter_context(listen_for_sip(settings, HOST))
        conversations = dict.fromkeys(domains, _Watched(operator))
        switchboard = _Switchboard(conversations, records, _Speech(), Limits(max_calls, 3600))
        line = SipLine(sockets.port, switchboard, records, stack)
        line.tls_port = sockets.tls and sockets.tls.getsockname()[1]
        async with Agent(sockets, settings, switchboard).answering():
            try:
                yield line
            finally:
                await switchboard.stop()
        await asyncio.sleep(0)
    assert asyncio.all_tasks() == before
