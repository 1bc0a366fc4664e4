"""Callers on one line, whose number can grow in steps."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from random import Random

from benchmarks.delay.callers import TURN_S, Dial, Log, Look, Recordings, keep_calling
from benchmarks.delay.report import Run
from benchmarks.processes import cpu_s, pss_mb


class Crowd:
    def __init__(
        self,
        line: str,
        pid: int,
        dial: Dial,
        look: Look,
        said: Recordings,
        group: asyncio.TaskGroup,
    ) -> None:
        self._line, self._pid, self._dial, self._said, self._group = line, pid, dial, said, group
        self.look = look
        self.log = Log()
        self._callers = 0
        self._steps: list[tuple[Run, float, float]] = []

    @property
    def runs(self) -> list[Run]:
        """One for each step. A turn belongs to the step in which its speech ended."""
        runs = []
        for run, from_s, until_s in self._steps:
            own = [each for each in self.log.exchanges if from_s <= each.ended_s < until_s]
            runs.append(replace(run, log=replace(self.log, exchanges=own)))
        return runs

    async def step(self, callers: int, seconds: float) -> Run:
        """Grows to that many. The run lacks the turns whose replies are still playing."""
        # Callers who began together would all give their orders together, again and again.
        began_s, is_first = time.time(), not self._callers
        ramp_s = min(2 * callers, 3 * TURN_S) if is_first else TURN_S
        for seed in range(self._callers, callers):
            calling = (self._dial, lambda handset: self.look(handset), self._said)
            self._group.create_task(keep_calling(*calling, ramp_s, Random(seed), self.log))
        self._callers = callers
        await asyncio.sleep(ramp_s)
        from_s, used_s, own_s = time.time(), cpu_s(self._pid), time.process_time()
        await asyncio.sleep(seconds)
        cores, own = (cpu_s(self._pid) - used_s) / seconds, (time.process_time() - own_s) / seconds
        memory_mb = await asyncio.to_thread(pss_mb, self._pid)
        # The first turns count too, since they find the server fresh.
        length_s = seconds + ramp_s / 2 * is_first
        run = Run(self._line, callers, self.log, length_s, cores, own, memory_mb)
        self._steps.append((run, began_s if is_first else from_s, time.time()))
        return self.runs[-1]


@asynccontextmanager
async def crowd_on(
    line: str, pid: int, dial: Dial, look: Look, said: Recordings
) -> AsyncIterator[Crowd]:
    """Once the block is left, each caller hears the reply out and hangs up."""
    async with asyncio.TaskGroup() as group:
        crowd = Crowd(line, pid, dial, look, said, group)
        yield crowd
        crowd.log.is_closed = True
