"""Threads for code that may never return."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from offhook_server.background import in_thread
from offhook_server.hooks.contract import HookError

_Result = TypeVar("_Result")


class Pool:
    """Nothing is queued: behind jobs that hang, a caller would only wait in vain."""

    def __init__(self, size: int) -> None:
        self._size, self._places = size, threading.Semaphore(size)

    def start(self, job: Callable[[], _Result]) -> Future[_Result]:
        if not self._places.acquire(blocking=False):
            raise HookError(f"{self._size} earlier requests to it have not returned")

        def run() -> _Result:
            try:
                return job()
            except HookError:
                raise
            except Exception as error:
                # Whatever went wrong, a commit may have arrived, and must count as unknown.
                raise HookError(f"the request failed ({type(error).__name__})") from None
            finally:
                self._places.release()

        return in_thread(run)
