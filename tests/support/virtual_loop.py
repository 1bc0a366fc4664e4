"""An event loop with real sockets and a clock that jumps whenever there is nothing to do."""

import asyncio
import selectors
import time
from unittest.mock import patch

# Work for a thread is done on the spot, and takes this long on the clock.
THREAD_S = 0.005
# The server's own threads are real, and the clock stands still for them this long.
_REAL_THREAD_S = 3


class _Selector(selectors.DefaultSelector):
    now_s = 1000.0

    def __init__(self):
        super().__init__()
        self.awaited = {}

    def select(self, timeout=None):
        if timeout != 0 and any(end_s > time.monotonic() for end_s in self.awaited.values()):
            return super().select(0.01)
        # Loopback delivers during the send. Before a long jump, a busy kernel still gets a moment.
        ready = super().select(0.002 if timeout is None or timeout > 0.05 else 0)
        if not ready and timeout:
            self.now_s += timeout
        return ready


class VirtualLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        self._clock = _Selector()
        super().__init__(self._clock)

    def time(self):
        return self._clock.now_s

    def run_in_executor(self, executor, func, *args):
        async def work():
            await asyncio.sleep(THREAD_S)
            return func(*args)

        return self.create_task(work())

    def wait_for_thread(self, future):
        self._clock.awaited[future] = time.monotonic() + _REAL_THREAD_S
        future.add_done_callback(self._clock.awaited.pop)


def run(coroutine, loop_factory=VirtualLoop):
    """Fails on any exception that a callback or a forgotten task raised."""
    errors, wrap = [], asyncio.wrap_future

    def watched(future, **options):
        wrapped = wrap(future, **options)
        if isinstance(loop := wrapped.get_loop(), VirtualLoop):
            loop.wait_for_thread(wrapped)
        return wrapped

    with (
        patch("asyncio.wrap_future", watched),
        asyncio.Runner(loop_factory=loop_factory) as runner,
    ):
        runner.get_loop().set_exception_handler(lambda _, context: errors.append(context))
        try:
            return runner.run(coroutine)
        finally:
            assert not errors


async def until(condition, within_s=30):
    async with asyncio.timeout(within_s):
        while not (found := condition()):
            await asyncio.sleep(0.01)
    return found
