"""How much a peer may send."""

import asyncio


class Allowance:
    """A token bucket."""

    def __init__(self, burst: float, per_s: float) -> None:
        self._burst, self._per_s = burst, per_s
        self._time = asyncio.get_running_loop().time
        self._left, self._at_s = burst, self._time()

    def spend(self, amount: float) -> bool:
        now_s = self._time()
        self._left = min(self._burst, self._left + (now_s - self._at_s) * self._per_s) - amount
        self._at_s = now_s
        return self._left >= 0
