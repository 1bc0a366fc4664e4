"""What calls ask of the database, of their domains' hooks, calendars and messages."""

import asyncio
import logging
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

from offhook.conversation.conversation import Conversation
from offhook.dialogue.tasks.stored import Stored
from offhook.domain.model import Domain, Marks
from offhook.errors import OffhookError
from offhook.turn import Answer, Booking, Commit, CommitUnknown, HandOver, Outcome, Query, Refusal
from offhook.understanding.reader.taught import TaughtAnswers
from offhook_server.calendars.fetching import CalendarError
from offhook_server.calendars.source import Source
from offhook_server.calendars.watch import Watch
from offhook_server.calls.taught import TaughtLines
from offhook_server.hooks.contract import HookError
from offhook_server.hooks.domain_hooks import Hooks
from offhook_server.hooks.outbox import Outbox
from offhook_server.messages.courier import Courier
from offhook_server.store.bookings.ledger import Pending
from offhook_server.store.bookings.proofs import GuessingError
from offhook_server.store.database import StoreError
from offhook_server.store.messages import Draft
from offhook_server.store.origin import Origin
from offhook_server.store.records import Records

log = logging.getLogger(__name__)

_READ_LIMIT_S = 10
# Every turn of an order waits for this.
_MARKS_LIMIT_S = 0.5
# A call's first turn waits for this, if the greeting was not time enough.
_ANSWERS_LIMIT_S = 2.0
CALENDAR_LIMIT_S = 8.0

_Result = TypeVar("_Result")


class Backend:
    """Shared by all calls. Making one loads the hooks and settings of every domain."""

    def __init__(self, conversations: Mapping[str, Conversation], records: Records) -> None:
        self.records = records
        self.outbox = Outbox(records.ledger, self._served)
        self.calendars = Watch(self._domains, self._calendar_is_down)
        self._conversations = conversations
        self.courier = Courier(records, self._domains)
        self.taught = TaughtLines(records.answers)
        self._hooks: dict[str, Hooks] = {}
        self._marks: dict[str, Marks] = {}
        self._marking = ThreadPoolExecutor(1, "marks")
        # A slow database must not take the threads that work out replies.
        self._storing = ThreadPoolExecutor(4, "store")
        self._served()

    def hooks(self, name: str, domain: Domain) -> Hooks:
        hooks = self._hooks.get(name)
        if hooks is None or hooks.domain is not domain:
            hooks = self._hooks[name] = Hooks(domain)
        return hooks

    async def store(self, job: Callable[[], _Result]) -> _Result:
        """It is tried twice, since a lost connection is made again."""
        loop = asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(self._storing, job)
        except StoreError:
            return await loop.run_in_executor(self._storing, job)

    async def sold_out(self, name: str) -> Marks:
        """Or what last was, while the database is away. A commit is checked in any case."""

        def read() -> None:
            self._marks[name] = self.records.closures.marks(name)

        with suppress(StoreError, TimeoutError):
            await asyncio.wait_for(asyncio.wrap_future(self._marking.submit(read)), _MARKS_LIMIT_S)
        return self._marks.get(name, frozenset())

    def read_ahead(self, name: str, stored: Stored) -> None:
        """A diary's first reading is its slow one, and the greeting leaves time for that."""
        if stored.domain.diaries:
            self._storing.submit(self.records.diaries.busy, name, stored)

    def _served(self) -> dict[str, Hooks]:
        return {name: self.hooks(name, domain) for name, domain in self._domains().items()}

    def _domains(self) -> dict[str, Domain]:
        return {name: each.domain for name, each in list(self._conversations.items())}

    def _calendar_is_down(self, source: Source, trouble: str) -> None:
        drafter = self.courier.drafter(Origin("", source.line, None), self._domains()[source.line])
        subject = f"calendar {source.person}"
        self.records.add_trouble(source.line, subject, trouble, drafter.of_trouble(trouble))


class Clerk:
    """One call's dealings with the back end."""

    def __init__(self, backend: Backend, origin: Origin, domain: Domain) -> None:
        self.origin = origin
        self._backend, self._records = backend, backend.records
        self._hooks = backend.hooks(origin.domain, domain)
        self._stored = Stored(domain)
        backend.read_ahead(origin.domain, self._stored)
        self._taught: TaughtAnswers | None = None
        self._teaching: Future[TaughtAnswers | None] | None = None

    def read_taught(self, line: Conversation) -> TaughtAnswers | None:
        """Begins to read the owner's answers, and gives those that were last read."""
        self._teaching = self._backend.taught.read(self.origin.domain, line)
        self._taught = self._backend.taught.last_known(self.origin.domain)
        return self._taught

    async def taught(self) -> TaughtAnswers | None:
        """As they stood when the call began or, while the database is away, as last read."""
        if teaching := self._teaching:
            with suppress(StoreError, TimeoutError):
                if not teaching.done():
                    # A turn that is overtaken must not cancel it for the next.
                    waiting = asyncio.shield(asyncio.wrap_future(teaching))
                    await asyncio.wait_for(waiting, _ANSWERS_LIMIT_S)
                self._taught = teaching.result()
            self._teaching = None
        return self._taught

    async def answer(self, query: Query) -> Answer:
        try:
            if query.kind in ("lookup", "check"):
                return await self._ask_hook(query)
            async with asyncio.timeout(_READ_LIMIT_S):
                return await self._backend.store(lambda: self._read(query))
        except (OffhookError, TimeoutError) as error:
            cause = str(error) or "the database did not answer in time"
            log.error(cause, extra={"call": self.origin.call_id})
            return Answer(failed=True)

    async def sold_out(self) -> Marks:
        if not self._stored.domain.menus:
            return frozenset()
        return self._stored.marks(await self._backend.sold_out(self.origin.domain))

    async def commit(self, commit: Commit, serial: int) -> Outcome:
        """Raises if it could not be recorded, or a calendar that it depends on not be read."""
        hooks, ledger = self._hooks, self._records.ledger
        if spec := hooks.domain.tasks.get(commit.task):
            task = spec.manages or commit.task
        else:
            # A call-back request: each belongs to a hand-over of its own.
            task, commit = commit.task, replace(commit, second=True)
        if await self._clashes(commit):
            return Refusal("full")
        to_send, stored = hooks.has_commit(task), self._stored

        def record() -> Outcome | Pending:
            drafter = self._backend.courier.drafter(self.origin, stored.domain)

            def drafts(booking: Booking) -> list[Draft]:
                return drafter.of_commit(booking, commit.action, to_send)

            return ledger.record(self.origin, serial, commit, to_send, stored, drafts)

        recorded = await self._backend.store(record)
        if not isinstance(recorded, Pending):
            return recorded
        sending = asyncio.wrap_future(self._backend.outbox.send(recorded, hooks))
        try:
            return await asyncio.wait_for(sending, hooks.timeout_s(task))
        except TimeoutError:
            return CommitUnknown(recorded.reference)

    async def hand_over(self, hand_over: HandOver) -> None:
        add = partial(self._records.add_hand_over, self.origin, hand_over)
        await self._backend.store(lambda: self._note(hand_over.reason, add))

    async def flag(self, flag: str) -> None:
        log.warning("flagged: %s", flag, extra={"call": self.origin.call_id})
        add = partial(self._records.add_flag, self.origin, flag)
        await self._backend.store(lambda: self._note(flag, add))

    async def unanswered(self, words: str) -> None:
        await self._backend.store(lambda: self._records.add_question(self.origin, words))

    def _note(self, reason: str, add: Callable[[Sequence[Draft]], None]) -> None:
        """With any alerts that it calls for."""
        courier, domain = self._backend.courier, self._stored.domain
        add(alerts := courier.drafter(self.origin, domain).of_reason(reason))
        if not self._records.scribe.writes:
            courier.send_unrecorded(self.origin.domain, domain, alerts)

    async def _clashes(self, commit: Commit) -> bool:
        """Something may have been put in the person's own calendar since the time was offered."""
        line, domain, watch = self.origin.domain, self._stored.domain, self._backend.calendars
        reads = [read for claim in commit.claims for read in watch.clashes(line, domain, claim)]
        try:
            async with asyncio.timeout(CALENDAR_LIMIT_S):
                return any([await asyncio.wrap_future(read) for read in reads])
        except TimeoutError:
            raise CalendarError("a calendar was not read in time") from None

    async def _ask_hook(self, query: Query) -> Answer:
        try:
            asking = asyncio.wrap_future(self._hooks.ask(query, self.origin))
            return await asyncio.wait_for(asking, self._hooks.timeout_s(query.task))
        except (HookError, TimeoutError) as error:
            raise self._hooks.blame(query.task, query.kind, error) from None

    def _read(self, query: Query) -> Answer:
        records, origin, stored = self._records, self.origin, self._stored
        if query.kind == "taken":
            return Answer(records.ledger.taken(origin.domain, query.claims, query.replaces, stored))
        if query.kind == "busy":
            booked = records.diaries.busy(origin.domain, stored, query.replaces)
            return Answer(busy=self._backend.calendars.busy(origin.domain, stored.domain, booked))
        find = records.proofs.own if query.kind == "own" else records.proofs.bookings
        try:
            return Answer(bookings=find(origin, query.task, query.slots, stored))
        except GuessingError:
            records.add_flag(origin, "guessing")
            raise
