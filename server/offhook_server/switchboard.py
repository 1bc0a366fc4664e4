"""Admits calls, whatever transport they come by."""

import asyncio
import logging
import secrets
from collections import Counter
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass

from offhook.audio.activity import CallDetector
from offhook.audio.ear import TAIL_MS
from offhook.call.inputs import HangUp
from offhook.call.journal import Journal
from offhook.call.machine import Call
from offhook.conversation.conversation import Conversation
from offhook.domain.spec import DomainSpec
from offhook.errors import OffhookError
from offhook_server.calls.backend import Backend, Clerk
from offhook_server.calls.metrics import Metrics
from offhook_server.calls.recorder import Recorder
from offhook_server.session import Line, Session
from offhook_server.speech.service import Speech
from offhook_server.store.origin import Origin
from offhook_server.store.records import Records

log = logging.getLogger(__name__)

# How long transports get to tell their callers that the server is stopping.
_FAREWELL_S = 2


class UnknownDomainError(OffhookError):
    pass


class BusyError(OffhookError):
    """The server is full or is stopping, or the line is not ready."""


@dataclass(frozen=True, slots=True)
class Limits:
    calls: int
    call_s: float
    # From one web address or calling number.
    calls_each: int | None = None


class Switchboard:
    """`conversations` is read as each call starts, so its owner may replace one at any time.

    So is `unready`, which says of each further line why it takes no calls.
    """

    def __init__(
        self,
        conversations: Mapping[str, Conversation],
        records: Records,
        speech: Speech | None = None,
        limits: Limits | None = None,
        keeps_audio: bool = False,
        unready: Mapping[str, str] | None = None,
    ) -> None:
        self.records = records
        self.metrics = Metrics()
        self.metrics.live.set_function(lambda: self.calls)
        self.metrics.queued.labels("records").set_function(lambda: records.scribe.waiting)
        self._keeps_audio = keeps_audio
        self._sources = Counter[str | None]()
        self.conversations = conversations
        self.unready = {} if unready is None else unready
        self.backend = Backend(conversations, records)
        self._speech = speech
        self._limits = limits
        self._sessions: set[Session] = set()
        self.stopping = False
        self._empty = asyncio.Event()
        self._empty.set()
        self.calls = 0

    @property
    def busy(self) -> bool:
        return self.stopping or bool(self._limits and self.calls >= self._limits.calls)

    @contextmanager
    def attending(self) -> Iterator[None]:
        """Within this block, calendars are kept read, and commits and messages that wait sent."""
        backend = self.backend
        with backend.calendars.watching(), backend.courier.delivering(), backend.outbox.retrying():
            yield

    @property
    def names(self) -> list[str]:
        """Of all lines, those that are ready first."""
        return list(dict.fromkeys((*self.conversations, *self.unready)))

    def check_ready(self, domain: str) -> None:
        if domain in self.unready:
            raise BusyError(f"the line {domain} {self.unready[domain]}")

    @asynccontextmanager
    async def connect(
        self,
        domain: str,
        line: Line,
        caller: str | None = None,
        address: str | None = None,
        via: str = "local",
    ) -> AsyncIterator[Session]:
        """A session that has yet to start. Leaving the block ends the call, and frees its place."""
        self.check_ready(domain)
        if (conversation := self.conversations.get(domain)) is None:
            served = ", ".join(self.names)
            raise UnknownDomainError(
                f"no domain is called {domain[:40]!r}; this server has {served}"
            )
        source = address or caller
        self.admit(source)
        self.calls += 1
        self._sources[source] += 1
        self._empty.clear()
        try:
            tail_ms = self._speech.tail_ms if self._speech else TAIL_MS
            call = Call(line.rate, CallDetector(), tail_ms) if line.rate else Call()
            origin = Origin(secrets.token_hex(8), domain, caller, address, via)
            clerk = Clerk(self.backend, origin, conversation.domain)
            recorder = self._recorder(origin, bool(line.rate), conversation.domain.spec)
            session = Session(call, conversation, line, clerk, self._speech, recorder)
            async with self._running(session):
                yield session
        finally:
            self.calls -= 1
            self._sources -= Counter([source])
            if not self.calls:
                self._empty.set()

    async def stop(self) -> None:
        """Refuse new calls and end the present ones. Commits under way are finished."""
        self.stopping = True
        sessions = list(self._sessions)
        for session in sessions:
            session.take(HangUp("shutdown"))
        for session in sessions:
            await session.ended()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._empty.wait(), _FAREWELL_S)

    def admit(self, source: str | None) -> None:
        """Raises unless a call from that address or number would be taken now."""
        most = self._limits and self._limits.calls_each
        if self.busy:
            self.metrics.refused.labels("stopping" if self.stopping else "full").inc()
            raise BusyError("all lines are busy; please call again shortly")
        if source and most and self._sources[source] >= most:
            self.metrics.refused.labels("address").inc()
            raise BusyError(f"this caller has reached the limit of {most} calls at once")

    def _recorder(self, origin: Origin, spoken: bool, spec: DomainSpec) -> Recorder:
        journal = Journal(asyncio.get_running_loop().time() * 1000, spoken, spec.transcripts)
        keeps_audio = self._keeps_audio and spoken and spec.transcripts
        scribe = self.records.scribe
        return Recorder(
            scribe.begin(origin, spec.timezone), journal, scribe, self.metrics, keeps_audio
        )

    @asynccontextmanager
    async def _running(self, session: Session) -> AsyncIterator[None]:
        timer = None
        if self._limits:
            message = f"the call reached its limit of {self._limits.call_s:g} seconds"
            loop = asyncio.get_running_loop()
            timer = loop.call_later(self._limits.call_s, session.fail, message, "time_limit")
        self._sessions.add(session)
        try:
            yield
        finally:
            self._sessions.remove(session)
            if timer:
                timer.cancel()
            await session.close()
            origin, reason = session.origin, await session.ended()
            log.info("%s call ended: %s", origin.domain, reason, extra={"call": origin.call_id})
