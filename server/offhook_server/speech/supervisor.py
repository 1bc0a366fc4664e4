"""Keeps one worker process running, and turns each way that it can fail into a SpeechError."""

import asyncio
import logging
import os
import signal
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count
from typing import Self

from offhook.errors import OffhookError
from offhook.sound.samples import RATE
from offhook_server.machine import ONE_THREAD
from offhook_server.speech.frames import LENGTHS, NICENESS, Frame

_log = logging.getLogger(__name__)

_LOADING_S = 120.0
_RESTART_PAUSE_S = 1.0
# Each further arena would hold on to what one long turn needed.
_ONE_ARENA = {"MALLOC_ARENA_MAX": "1"}
_NO_SPINNING = {"OMP_WAIT_POLICY": "passive"}


class SpeechError(OffhookError):
    """A recogniser or voice raised, hung or died. The next request finds a fresh one."""


class Process:
    """One life of a worker. What it was told is lost when it ends."""

    def __init__(self, name: str, child: asyncio.subprocess.Process) -> None:
        self._name = name
        self._child = child
        self._numbers = count()
        self._pending: dict[int, asyncio.Future[Frame | None]] = {}
        self._raised = False
        # Why it has ended, or is about to.
        self.fate: str | None = None

    @property
    def pid(self) -> int:
        return self._child.pid

    async def receive(self) -> Frame:
        assert self._child.stdout
        read = self._child.stdout.readexactly
        fields_bytes, audio_bytes = LENGTHS.unpack(await read(LENGTHS.size))
        return Frame.from_parts(await read(fields_bytes), await read(audio_bytes))

    def tell(self, job: Frame) -> int:
        """Send a job without waiting for its reply."""
        assert self._child.stdin
        number = next(self._numbers)
        if not self.fate:
            self._child.stdin.write(Frame(job.fields | {"job": number}, job.samples).to_bytes())
        return number

    async def ask(self, job: Frame, patience_s: float | None) -> Frame:
        reply: Frame | None = None
        if not self.fate:
            number = self.tell(job)
            self._pending[number] = answer = asyncio.get_running_loop().create_future()
            try:
                reply = await asyncio.wait_for(answer, patience_s)
            except TimeoutError:
                self.end(f"gave no answer in {patience_s:.0f} s")
            finally:
                del self._pending[number]
        if reply is None:
            raise SpeechError(f"{self._name} {self.fate}")
        self._raised |= "error" in reply.fields
        # Its state is in doubt after an exception, but other callers' jobs may finish first.
        if self._raised and not self._pending:
            self.end("raised an error")
        if "error" in reply.fields:
            raise SpeechError(f"{self._name} failed: {reply.fields['error']}")
        return reply

    async def relay(self) -> None:
        """Hand each reply to whoever awaits it, until the process ends."""
        with suppress(asyncio.IncompleteReadError):
            while True:
                reply = await self.receive()
                answer = self._pending.get(reply.fields["job"])
                if answer and not answer.done():
                    answer.set_result(reply)
        self.end("died")

    def end(self, fate: str) -> None:
        self.fate = self.fate or fate
        if self._child.returncode is None:
            # Not Process.kill: it may reap a dead child behind the event loop's back.
            with suppress(ProcessLookupError):
                os.kill(self.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
        for answer in self._pending.values():
            if not answer.done():
                answer.set_result(None)

    async def reap(self) -> None:
        self.end("was shut down")
        await self._child.communicate(b"")


class Supervisor:
    def __init__(
        self,
        name: str,
        command: Sequence[str],
        threads: int,
        patience_s: float = 20.0,
        has_lanes: bool = False,
    ) -> None:
        self.name = name
        self.greeting = Frame({})
        self.has_lanes = has_lanes
        self._command = command
        self._patience_s = patience_s
        # Jobs wait here, not in the worker: one that is given up while waiting costs nothing,
        # and a long queue is never mistaken for a hang.
        lanes = NICENESS if has_lanes else ("now",)
        self._free_threads = {lane: asyncio.Semaphore(threads) for lane in lanes}
        self.waiting = 0
        self._jobs: set[asyncio.Task[Frame]] = set()
        self._changed = asyncio.Event()
        self._process: Process | None = None
        self._failure: str | None = None

    async def __aenter__(self) -> Self:
        """Starts the worker; `process` waits until it is ready."""
        self._keeper = asyncio.create_task(self._keep_running())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._keeper.cancel()
        await asyncio.wait([self._keeper])
        self._report(None, f"{self.name} was shut down")
        await asyncio.gather(*self._jobs, return_exceptions=True)

    @property
    def is_up(self) -> bool:
        return self._process is not None and not self._process.fate

    async def process(self) -> Process:
        """The live worker, once it has loaded its model."""
        while self._process is None or self._process.fate:
            if self._failure:
                raise SpeechError(self._failure)
            await self._changed.wait()
        return self._process

    @property
    def is_idle(self) -> bool:
        return not (self._jobs or self.waiting)

    async def idle(self) -> None:
        """Returns once no job is running or waiting."""
        while not self.is_idle:
            await (asyncio.wait(self._jobs) if self._jobs else asyncio.sleep(_RESTART_PAUSE_S))

    async def successor(self, old: Process | None) -> Process:
        """The first live worker that is not that one."""
        while self._process in (None, old):
            await self._changed.wait()
        assert self._process
        return self._process

    async def submit(
        self, make_job: Callable[[Process], Frame], lane: str = "now"
    ) -> asyncio.Task[Frame]:
        """Wait for a free thread, then start the job. It runs on even if nobody awaits it.

        Each lane has threads of its own, and a later one gets the time that the others leave.
        """
        lane = lane if lane in self._free_threads else "now"
        free = self._free_threads[lane]
        self.waiting += 1
        try:
            await free.acquire()
        finally:
            self.waiting -= 1
        try:
            process = await self.process()
            job = make_job(process)
        except BaseException:
            free.release()
            raise
        job.fields["lane"] = lane
        # A busy machine may starve a spare job, and that is no reason to end the worker.
        patience_s = None if lane == "spare" else self._patience_s + len(job.samples) / RATE
        task = asyncio.create_task(process.ask(job, patience_s))
        self._jobs.add(task)
        task.add_done_callback(lambda _: free.release())
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: asyncio.Task[Frame]) -> None:
        self._jobs.remove(task)
        if not task.cancelled() and (error := task.exception()):
            _log.debug("a job failed: %s", error)

    def _report(self, process: Process | None, failure: str | None) -> None:
        self._process, self._failure = process, failure
        self._changed.set()
        self._changed.clear()

    async def _keep_running(self) -> None:
        while True:
            try:
                await self._run_once()
            except (SpeechError, OSError) as error:
                self._report(None, f"{self.name} could not start: {error}")
                await asyncio.sleep(_RESTART_PAUSE_S)

    async def _run_once(self) -> None:
        pipe = asyncio.subprocess.PIPE
        child = await asyncio.create_subprocess_exec(
            *self._command,
            stdin=pipe,
            stdout=pipe,
            env=os.environ | ONE_THREAD | _NO_SPINNING | _ONE_ARENA,
            # Out of Ctrl-C's reach while it is still importing. Not a session of its own, since
            # Linux shares the CPU between sessions whatever the priorities within them.
            process_group=0,
        )
        process = Process(self.name, child)
        try:
            try:
                greeting = await asyncio.wait_for(process.receive(), _LOADING_S)
            except (TimeoutError, asyncio.IncompleteReadError):
                raise SpeechError("it hung or stopped while loading its model") from None
            if "error" in greeting.fields:
                raise SpeechError(greeting.fields["error"])
            self.greeting = greeting
            self._report(process, None)
            await process.relay()
            _log.warning("%s %s; starting it again", self.name, process.fate)
        finally:
            await process.reap()
