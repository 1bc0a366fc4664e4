"""A turn that is being heard in the recogniser's process."""

import asyncio
from contextlib import suppress
from dataclasses import asdict, replace

import numpy as np

from offhook.acts import Expectation, Hypothesis, NBest
from offhook.recognition.base import MAX_TURN_SAMPLES
from offhook.sound.samples import RATE, Samples
from offhook_server.speech.frames import Frame
from offhook_server.speech.supervisor import Process, SpeechError, Supervisor

# A sentence is first heard once there is this much of it, and again after each further stretch.
_AHEAD_FROM, _AHEAD_EVERY = 2 * RATE, RATE * 3 // 5


class RemoteListening:
    """One turn of one caller. It keeps the audio, so the turn outlives a worker's restart."""

    def __init__(self, worker: Supervisor, number: int, expectation: Expectation) -> None:
        self._worker, self._number = worker, number
        self._expectation = expectation
        self._chunks: list[Samples] = []
        self._length = 0
        # The process that knows this turn, and how many chunks and jobs it has been sent.
        self._process: Process | None = None
        self._sent = self._round = 0
        self._ahead: asyncio.Task[None] | None = None
        self._ahead_at = _AHEAD_FROM
        # Held from queueing a job until the worker is done with it, even if nobody waits any more.
        self._busy = asyncio.Lock()
        self._closed = False

    async def feed(self, samples: Samples) -> str | None:
        """The words so far, if they have changed. It never waits for a `hear` in progress."""
        if not len(kept := samples[: MAX_TURN_SAMPLES - self._length]):
            return None
        self._chunks.append(kept)
        self._length += len(kept)
        if self._busy.locked():
            return None
        if self._worker.greeting.fields["gives_partials"]:
            partial: str | None = (await self._ask("feed")).fields["partial"]
            return partial
        spare = self._worker.is_idle and not (
            self._expectation.crowded or self._expectation.commits
        )
        if spare and self._length >= self._ahead_at:
            self._ahead_at = self._length + _AHEAD_EVERY
            self._ahead = asyncio.create_task(self._hear_ahead())
        return None

    async def hear(self) -> NBest:
        """The n-best list for all audio so far. It may be cancelled, and asked for again."""
        self._stop_hearing_ahead()
        return tuple(Hypothesis(*pair) for pair in (await self._ask("hear")).fields["nbest"])

    def close(self) -> None:
        self._closed = True
        self._stop_hearing_ahead()
        self._free_if_closed()

    async def _hear_ahead(self) -> None:
        # Only speed is lost: the audio is kept.
        with suppress(SpeechError):
            await self._ask("hear_ahead")

    def _stop_hearing_ahead(self) -> None:
        if self._ahead:
            self._ahead.cancel()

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
                self._process.tell(Frame(self._fields("abandon") | {"lane": "notice"}))
            raise

    def _fields(self, action: str) -> dict[str, object]:
        return {"do": action, "listening": self._number, "round": self._round}

    def _job(self, action: str, process: Process) -> Frame:
        self._round += 1
        fields = self._fields(action)
        if process is not self._process:
            self._process, self._sent = process, 0
            # `asdict` would copy each of thousands of phrases.
            bare = asdict(replace(self._expectation, phrases=()))
            fields["expectation"] = bare | {"phrases": self._expectation.phrases}
        unsent, self._sent = self._chunks[self._sent :], len(self._chunks)
        return Frame(fields, np.concatenate([np.zeros(0, np.float32), *unsent]))

    def _release(self) -> None:
        self._busy.release()
        self._free_if_closed()

    def _free_if_closed(self) -> None:
        if self._closed and self._process and not self._busy.locked():
            self._process.tell(Frame(self._fields("close")))
            self._process = None
