"""Turns queued sentences into a frame every 20 ms."""

import asyncio
from collections import deque
from collections.abc import Callable

import numpy as np

from offhook.sound.samples import RATE, Samples

FRAME_S = 0.02
FRAME = round(RATE * FRAME_S)
# After a stall this much is sent at once. A phone's buffer would throw more away.
_MAX_CATCH_UP_S = 0.1
_MAX_DRAIN_S = 1.0

# Takes a frame, and how many before it were skipped after a stall.
Send = Callable[[Samples, int], None]


class Pacer:
    """Silence is sent too: it keeps a NAT open, and a PBX from hanging up."""

    def __init__(self, send: Send) -> None:
        self._send = send
        self._loop = asyncio.get_running_loop()
        self._queue: deque[Samples] = deque()
        self._timer: asyncio.TimerHandle | None = None

    @property
    def is_started(self) -> bool:
        return self._timer is not None

    def start(self) -> None:
        self._tick(self._loop.time())

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    def play(self, samples: Samples) -> None:
        self._queue.append(samples)

    def flush(self) -> None:
        self._queue.clear()

    async def drain(self) -> None:
        """Lets the last word out before a hang-up."""
        await asyncio.sleep(min(sum(map(len, self._queue)) / RATE, _MAX_DRAIN_S))

    def _tick(self, due_s: float) -> None:
        """Times follow from the first, so lateness does not add up."""
        late_s = self._loop.time() - due_s
        skipped = int(late_s / FRAME_S) if late_s > _MAX_CATCH_UP_S else 0
        next_s = due_s + (skipped + 1) * FRAME_S
        self._timer = self._loop.call_at(next_s, self._tick, next_s)
        self._send(self._next_frame(), skipped)

    def _next_frame(self) -> Samples:
        frame, filled = np.zeros(FRAME, np.float32), 0
        while self._queue and filled < FRAME:
            head = self._queue.popleft()
            piece, rest = head[: FRAME - filled], head[FRAME - filled :]
            frame[filled : filled + len(piece)] = piece
            filled += len(piece)
            if len(rest):
                self._queue.appendleft(rest)
        return frame
