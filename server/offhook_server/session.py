"""Runs one `Call` on the event loop: keeps its time, does its work, and passes on the rest."""

import asyncio
import logging
import random
from collections.abc import Callable, Coroutine
from datetime import UTC, datetime
from math import inf
from typing import Any, Protocol

from offhook.call import inputs
from offhook.call import outputs as out
from offhook.call.commits import as_hand_over
from offhook.call.machine import Call
from offhook.conversation.conversation import Conversation
from offhook.conversation.privacy import Privacy
from offhook.errors import OffhookError
from offhook.sound.samples import RATE, Samples
from offhook.turn import MOST_QUERIES, Reply, TransferFailed, Turn
from offhook.understanding.reader.taught import TaughtAnswers
from offhook_server.calls.backend import Clerk
from offhook_server.calls.lull import Lull
from offhook_server.calls.recorder import Recorder
from offhook_server.logs import described
from offhook_server.speech.listening import RemoteListening
from offhook_server.speech.service import Speech
from offhook_server.speech.supervisor import SpeechError

log = logging.getLogger(__name__)

_TRANSFER_LIMIT_S = 60
_ENGINE_WORK = out.Recognise | out.Measure | out.Synthesise


class Line(Protocol):
    """One caller's transport. No method but `transfer` may block or wait."""

    # Of the audio both ways. None: the call is typed.
    @property
    def rate(self) -> int | None: ...

    def play(self, samples: Samples) -> None:
        """Queue a sentence or so, to be played in real time behind what is queued already."""

    def flush(self) -> None:
        """Drop all queued audio."""

    def report(self, event: out.Event) -> None: ...

    async def transfer(self, address: str) -> bool:
        """Pass the caller on. False if nobody took them, and they are still on this call."""


class Session:
    """An adapter calls `start`, passes on what the caller does with `take`, and awaits `ended`."""

    def __init__(
        self,
        call: Call,
        conversation: Conversation,
        line: Line,
        clerk: Clerk,
        speech: Speech | None,
        recorder: Recorder,
    ) -> None:
        self.origin = clerk.origin
        self.domain = conversation.domain
        self._call = call
        self._conversation = conversation
        self._line = line
        self._clerk = clerk
        self._speech = speech
        self._recorder = recorder
        self._loop = asyncio.get_running_loop()
        self._lull = Lull(line.rate or RATE)
        self._timer: asyncio.TimerHandle | None = None
        self._tasks: dict[asyncio.Task[None], out.Work] = {}
        # Locks are fair, so each engine gets this call's work in order, one piece at a time.
        self._hearing, self._speaking = asyncio.Lock(), asyncio.Lock()
        self._listening: tuple[out.Utterance, RemoteListening] | None = None
        self._reply: Reply | None = None
        self._after_transfer = False
        self._preparing: set[asyncio.Task[None]] = set()
        self._reason: asyncio.Future[str] = self._loop.create_future()

    def start(self, after_transfer: bool = False) -> None:
        """Greet the caller, or offer a call-back to one whose transfer nobody took."""
        self._after_transfer = after_transfer
        self.take(inputs.Tick())

    def take(self, given: inputs.CallInput) -> None:
        if isinstance(given, inputs.Audio):
            if (samples := self._lull.push(given.samples, self._call.awaits_caller)) is None:
                return
            given = inputs.Audio(samples)
        now_ms = self._loop.time() * 1000
        for output in self._call.handle(given, now_ms):
            self._recorder.see(output, now_ms)
            self._look_ahead(output)
            if isinstance(output, out.Play):
                self._line.play(output.samples)
            elif isinstance(output, out.Flush):
                self._line.flush()
            elif isinstance(output, out.Work):
                task = self._loop.create_task(self._perform(output))
                self._tasks[task] = output
                task.add_done_callback(self._tasks.pop)
            elif isinstance(output, out.Event):
                if isinstance(output, out.Ended):
                    self._reason.set_result(output.reason)
                self._line.report(output)
        for task, work in self._tasks.items():
            # Overtaken work gives up its place in an engine's queue.
            if isinstance(work, _ENGINE_WORK) and not self._call.wants(work):
                task.cancel()
        if self._timer:
            self._timer.cancel()
        if self._call.deadline_ms < inf:
            # A hair late, or rounding could wake the call just before its deadline.
            due_s = self._call.deadline_ms / 1000 + 1e-6
            self._timer = self._loop.call_at(due_s, self.take, inputs.Tick())

    def fail(self, message: str, reason: str = "error") -> None:
        """Tell the caller's side why, and end the call."""
        if not self._reason.done():
            self._line.report(out.Trouble(message))
            self.take(inputs.HangUp(reason))

    async def ended(self) -> str:
        """The reason, once the call is over and any commit under way is stored."""
        return await asyncio.shield(self._reason)

    async def close(self) -> None:
        self.take(inputs.HangUp("shutdown"))
        for task, work in self._tasks.items():
            if not isinstance(work, out.Writing):
                task.cancel()
        if self._listening:
            self._listening[1].close()
        # A commit that fails now leaves one more thing to write.
        while self._tasks:
            await asyncio.wait(self._tasks)
        self._stop_preparing()
        if self._preparing:
            await asyncio.wait(self._preparing)

    def _look_ahead(self, output: out.Output) -> None:
        """The next reply is prepared from when this one is all made until the caller pauses."""
        if isinstance(output, out.Replying):
            self._reply = output.reply
        elif isinstance(output, out.Sent | out.Recognise | out.Respond | out.Ended):
            self._stop_preparing()
            if isinstance(output, out.Sent) and self._reply and self._line.rate:
                task = self._loop.create_task(self._prepare(self._reply))
                self._preparing.add(task)
                task.add_done_callback(self._preparing.discard)

    def _stop_preparing(self) -> None:
        for task in self._preparing:
            task.cancel()

    async def _prepare(self, reply: Reply) -> None:
        assert self._speech
        try:
            await self._speech.voices.prepare(reply, self.domain.spec.language)
        except Exception as error:
            # The real reply does not depend on it.
            cause = f"the next reply was not prepared: {described(error)}"
            log.warning(cause, extra={"call": self.origin.call_id})

    async def _perform(self, work: out.Work) -> None:
        try:
            result = await self._result(work)
        except Exception as error:
            # A voice's own error may quote what it was to say.
            private = isinstance(work, out.Synthesise) and work.private
            cause = "the voice failed" if private else described(error)
            if isinstance(work, out.Store):
                cause = f"the caller confirmed `{work.commit.task}`, which was not stored: {cause}"
            log.error(cause, extra={"call": self.origin.call_id})
            self.take(inputs.Failed(work))
        else:
            self.take(inputs.Done(work, result))

    async def _result(self, work: out.Work) -> object:
        match work:
            case out.Feed() | out.Recognise():
                return await self._in_turn(self._hearing, work, lambda: self._hear(work))
            case out.Synthesise():
                return await self._in_turn(self._speaking, work, lambda: self._speak(work))
            case out.Measure(samples) if self._speech:
                return await self._speech.measure(samples)
            case out.Greet():
                opening = (random.getrandbits(32), self.origin.caller, self._recorder.keeps_audio)
                conversation = await self._current(self._clerk.read_taught(self._conversation))
                turn = await asyncio.to_thread(conversation.start, self._now(), *opening)
                if self._after_transfer:
                    failed = turn.state, TransferFailed(), self._now()
                    return await asyncio.to_thread(conversation.respond, *failed)
                return turn
            case out.Respond():
                return await self._think(work)
            case out.Store(commit, serial):
                return await self._clerk.commit(commit, serial)
            case out.Summarise(hand_over):
                await self._clerk.hand_over(hand_over)
            case out.Unstored():
                await self._clerk.hand_over(as_hand_over(work, Privacy(self.domain)))
            case out.Flag(reason):
                await self._clerk.flag(reason)
            case out.Unanswered(words):
                await self._clerk.unanswered(words)
            case out.Transfer():
                return await self._transfer()
        return None

    async def _think(self, work: out.Respond) -> Turn[Any] | None:
        state, given, now = work.state, work.given, self._now()
        conversation = await self._current(await self._clerk.taught())
        for _ in range(MOST_QUERIES):
            turn = await asyncio.to_thread(conversation.respond, state, given, now)
            if not turn.query:
                return turn
            if not self._call.wants(work):
                return None
            state, given = turn.state, await self._clerk.answer(turn.query)
        raise OffhookError(f"one turn needed more than {MOST_QUERIES} queries")

    async def _current(self, taught: TaughtAnswers | None) -> Conversation:
        stocked = await self._stocked()
        return stocked.knowing(taught) if taught else stocked

    async def _stocked(self) -> Conversation:
        """Without what the owner has marked as sold out, up to this very turn."""
        if marks := await self._clerk.sold_out():
            return await asyncio.to_thread(self._conversation.with_sold_out, marks)
        return self._conversation

    async def _in_turn(
        self, lock: asyncio.Lock, work: out.Work, job: Callable[[], Coroutine[Any, Any, object]]
    ) -> object:
        async with lock:
            return await _twice(job) if self._call.wants(work) else None

    async def _hear(self, work: out.Feed | out.Recognise) -> object:
        assert self._speech
        if not self._listening or self._listening[0] is not work.utterance:
            if self._listening:
                self._listening[1].close()
            listening = self._speech.listen(work.utterance.expectation)
            self._listening = work.utterance, listening
        if isinstance(work, out.Recognise):
            return await self._listening[1].hear()
        try:
            return await self._listening[1].feed(work.samples)
        except SpeechError:
            # The listening keeps the audio, so only a partial result is lost.
            return None

    async def _speak(self, work: out.Synthesise) -> Samples | out.Head:
        assert self._speech and self._line.rate
        return await self._speech.voices.say(work, self._line.rate, self.domain.spec.language)

    async def _transfer(self) -> bool:
        address = self.domain.spec.operator
        try:
            async with asyncio.timeout(_TRANSFER_LIMIT_S):
                return bool(address and await self._line.transfer(address))
        except TimeoutError:
            return False

    def _now(self) -> datetime:
        return self.domain.local(datetime.now(UTC))


async def _twice(job: Callable[[], Coroutine[Any, Any, object]]) -> object:
    """A worker that died is started again."""
    try:
        return await job()
    except SpeechError:
        return await job()
