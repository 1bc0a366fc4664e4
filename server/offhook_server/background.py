"""Work that goes on beside the calls, and that must not hold up the server's end."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from concurrent.futures import Future
from contextlib import asynccontextmanager, contextmanager
from typing import Any, TypeVar

_Result = TypeVar("_Result")


def in_thread(job: Callable[[], _Result]) -> Future[_Result]:
    """Unlike an executor's thread, this one cannot keep the process from exiting."""
    future: Future[_Result] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(job())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


@contextmanager
def repeating(job: Callable[[], object], every_s: float, name: str) -> Iterator[None]:
    """In a thread of that name, which has stopped by the time the block is left."""
    stop = threading.Event()

    def run() -> None:
        while not stop.wait(every_s):
            job()

    thread = threading.Thread(target=run, name=name)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


@asynccontextmanager
async def in_background(*jobs: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
    """They run until the block is left, and have stopped by the time it is."""
    tasks = list(map(asyncio.create_task, jobs))
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
