"""A turn that is being heard in the recogniser's process."""

import asyncio
from collections.abc import Iterator
from dataclasses import asdict

import numpy as np

from offhook.acts import Expectation, Hypothesis, NBest
from offhook.recognition.base import MAX_TURN_SAMPLES
from offhook.sound.samples import Samples
from offhook_server.speech.frames import Frame
from offhook_server.speech.supervisor import Process, Supervisor


class RemoteListening:
    """One turn of one caller. It keeps the audio, so the turn outlives a worker's restart."""

    def __init__(
        self,
        worker: Supervisor,
        numbers: Iterator[int],
        expectation: Expectation,
        chunks: list[Samples] | None = None,
    ) -> None:
        """A twin hears the same `chunks` on another thread."""
        self._worker = worker
        self._numbers, self._number = numbers, next(numbers)
        self._twin: RemoteListening | None = None
        self._expectation = expectation
        self._chunks = [] if chunks is None else chunks
        self._room = MAX_TURN_SAMPLES
        # The process that knows this turn, and how many chunks it has been sent.
        self._process: Process | None = None
        self._sent = 0
        # Held from queueing a job until the worker is done with it, even if nobody waits any more.
        self._busy = asyncio.Lock()
        self._closed = False

    async def feed(self, samples: Samples) -> str | None:
        """The words so far, if they have changed. It never waits for a `hear` in progress."""
        if not len(kept := samples[: self._room]):
            return None
        self._chunks.append(kept)
        self._room -= len(kept)
        if self._busy.locked() or not self._worker.greeting.fields["gives_partials"]:
            return None
        partial: str | None = (await self._ask("feed")).fields["partial"]
        return partial

    async def hear(self) -> NBest:
        """The n-best list for all audio so far. It may be cancelled, and asked for again."""
        if self._busy.locked() and not self._worker.greeting.fields["gives_partials"]:
            # The worker is still on a hearing that was given up. Another thread need not wait.
            self._twin = self._twin or RemoteListening(
                self._worker, self._numbers, self._expectation, self._chunks
            )
            return await self._twin.hear()
        return tuple(Hypothesis(*pair) for pair in (await self._ask("hear")).fields["nbest"])

    def close(self) -> None:
        self._closed = True
        if self._twin:
            self._twin.close()
        self._free_if_closed()

    async def _ask(self, action: str) -> Frame:
        await self._busy.acquire()
        try:
            job = await self._worker.submit(lambda process: self._job(action, process))
        except BaseException:
            self._release()
            raise
        job.add_done_callback(lambda _: self._release())
        try:
            return await asyncio.shield(job)
        except asyncio.CancelledError:
            if self._process and not job.done():
                notice = {"do": "abandon", "listening": self._number, "lane": "notice"}
                self._process.tell(Frame(notice))
            raise

    def _job(self, action: str, process: Process) -> Frame:
        fields: dict[str, object] = {"do": action, "listening": self._number}
        if process is not self._process:
            self._process, self._sent = process, 0
            fields["expectation"] = asdict(self._expectation)
        unsent, self._sent = self._chunks[self._sent :], len(self._chunks)
        return Frame(fields, np.concatenate([np.zeros(0, np.float32), *unsent]))

    def _release(self) -> None:
        self._busy.release()
        self._free_if_closed()

    def _free_if_closed(self) -> None:
        if self._closed and self._process and not self._busy.locked():
            self._process.tell(Frame({"do": "close", "listening": self._number}))
            self._process = None
