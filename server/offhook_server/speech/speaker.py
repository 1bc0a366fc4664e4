"""One voice: answers from what it has said before where it can, and works ahead when idle."""

import asyncio
import time
from collections.abc import Callable, Iterable

from offhook.call.outputs import Due, Head, Synthesise
from offhook.call.pieces import clauses_of, said_alone
from offhook.sound.samples import Samples, to_pcm
from offhook_server.speech.frames import Frame
from offhook_server.speech.prompts import Prompt, Prompts
from offhook_server.speech.supervisor import Supervisor

# As long as the shortest first piece plays.
_SOON_S = 0.5
# How far the latest job moves the estimate of the voice's pace.
_PACE_STEP = 0.3
_CROWD_CHECK_S = 2.0


class Speaker:
    def __init__(self, worker: Supervisor, prompts: Prompts, crowded: Callable[[], bool]) -> None:
        self.worker, self.prompts = worker, prompts
        self._crowded = crowded
        self._s_a_letter = 0.0
        # Locks are fair, so stocking up holds a call's next reply back by one piece at most.
        self._sparing = asyncio.Lock()

    @property
    def has_time(self) -> bool:
        """Without lanes, a real reply would have to queue behind what is made ahead."""
        return self.worker.has_lanes and self.worker.is_up and not self._crowded()

    async def say(self, work: Synthesise, rate: int) -> Samples | Head:
        """The piece, or only its beginning if the whole would be late or cost too much."""
        if prompt := self.prompts.get(work.text):
            return prompt.at(rate)
        if work.opening and (prompt := self.prompts.get(said_alone(work.opening))):
            return Head(work.opening, prompt.at(rate))
        first = clauses_of(work.text)[0]
        late = work.due != "later" and self._s_a_letter * len(work.text) > _SOON_S
        # One by one clauses sound a little less fluent, but most have been said before.
        if first != work.text and (late or (self._crowded() and not work.private)):
            prompt = self.prompts.get(first) or await self.make(first, work.due, work.private)
            return Head(first, prompt.at(rate))
        return (await self.make(work.text, work.due, work.private)).at(rate)

    async def prepare(self, texts: Iterable[str]) -> None:
        """Makes what a call may soon ask for, while there is nothing else to do."""
        for text in texts:
            if not (self.prompts.get(text) or await self._spare(text, self.prompts.keep)):
                return

    async def stock(self, text: str) -> None:
        """Makes a piece of fixed wording, if no earlier start has. It waits for a crowd to go."""
        if self.worker.has_lanes and not self.prompts.renew(text):
            while not await self._spare(text, self.prompts.stock):
                await asyncio.sleep(_CROWD_CHECK_S)

    async def make(self, text: str, due: Due, private: bool) -> Prompt:
        """Afresh and whole."""
        began_s = time.monotonic()
        prompt = await self._ask(text, due, None if private else self.prompts.keep)
        pace = (time.monotonic() - began_s) / max(1, len(text))
        self._s_a_letter += _PACE_STEP * (pace - self._s_a_letter)
        return prompt

    async def _spare(self, text: str, keep: Callable[[str, Prompt], None]) -> bool:
        async with self._sparing:
            await self.worker.idle()
            # Somebody else may have asked for it meanwhile.
            if prompt := self.prompts.get(text):
                keep(text, prompt)
                return True
            return self.has_time and bool(await self._ask(text, "spare", keep))

    async def _ask(
        self, text: str, lane: str, keep: Callable[[str, Prompt], None] | None
    ) -> Prompt:
        def kept(job: asyncio.Task[Frame]) -> None:
            if keep and not (job.cancelled() or job.exception()):
                keep(text, _prompt(job.result()))

        job = await self.worker.submit(lambda _: Frame({"text": text}), lane)
        # Even if the call has moved on by then: it may well come back to the same reply.
        job.add_done_callback(kept)
        return _prompt(await asyncio.shield(job))


def _prompt(reply: Frame) -> Prompt:
    return Prompt(to_pcm(reply.samples), reply.fields["rate"])
