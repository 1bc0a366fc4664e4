"""Runs training in other processes, so that it takes nothing from the calls' event loop."""

import asyncio
import json
import os
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress

from offhook.errors import OffhookError
from offhook_server.machine import ONE_THREAD

_PYTHON = (sys.executable, "-P", "-m")
_KILLED = "its process was killed, perhaps for lack of memory"


async def run_offhook(
    arguments: Sequence[str], priority: int = 0, database_url: str | None = None
) -> None:
    child = await asyncio.create_subprocess_exec(
        *(*_PYTHON, "offhook_server.cli", *arguments),
        stdout=asyncio.subprocess.DEVNULL,
        stderr=asyncio.subprocess.PIPE,
        env=os.environ | ONE_THREAD | {"OFFHOOK_DATABASE_URL": database_url or ""},
    )
    try:
        if priority and sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, child.pid, priority)
        _, said = await child.communicate()
    finally:
        await _end(child)
    if child.returncode and child.returncode < 0:
        raise OffhookError(_KILLED)
    if child.returncode:
        last_line = said.decode(errors="replace").strip().rpartition("\n")[2]
        raise OffhookError(last_line.removeprefix("offhook: "))


class EditTrainer:
    """One process for all edits, which has its libraries loaded and remembers the sentences."""

    def __init__(self) -> None:
        self._child: asyncio.subprocess.Process | None = None
        self._one_at_a_time = asyncio.Lock()

    @asynccontextmanager
    async def standing_by(self) -> AsyncIterator[None]:
        await self._running()
        try:
            yield
        finally:
            if self._child:
                await _end(self._child)

    async def train(self, given: str) -> None:
        async with self._one_at_a_time:
            child = await self._running()
            assert child.stdin and child.stdout
            child.stdin.write(f"{json.dumps(given)}\n".encode())
            if not (answer := await child.stdout.readline()):
                await _end(child)
                raise OffhookError(_KILLED)
            if mistake := json.loads(answer):
                raise OffhookError(mistake)

    async def _running(self) -> asyncio.subprocess.Process:
        if self._child is None or self._child.returncode is not None:
            self._child = await asyncio.create_subprocess_exec(
                *(*_PYTHON, f"{__package__}.edit_training"),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.DEVNULL,
                env=os.environ | ONE_THREAD,
            )
        return self._child


async def _end(child: asyncio.subprocess.Process) -> None:
    if child.returncode is None:
        with suppress(ProcessLookupError):
            child.kill()
        await child.wait()
