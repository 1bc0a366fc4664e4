"""An entry on the keypad: which keys belong to it, and when it is whole."""

from math import inf

from offhook.acts import has
from offhook.call import timing
from offhook.turn import Keyed, Reply


class Keypad:
    def __init__(self) -> None:
        # Of the entry that is open, if one is.
        self.keys = ""
        self._parts_played: int | None = None
        self._last_ms = self._slowest_gap_ms = 0.0
        # Until then a key is the tail of an entry that has ended.
        self._tail_until_ms = -inf

    def drops(self, key: str, at_ms: float, before_question: bool) -> bool:
        """Whether the key belongs to an entry that has ended, and so answers nothing."""
        if key == "#" and not self.keys:
            self._tail_until_ms = -inf
        elif at_ms < self._tail_until_ms and before_question:
            self._extend_tail(at_ms + timing.TAIL_KEY_MS)
        else:
            return False
        return True

    def begin(self, parts_played: int | None) -> None:
        self.clear()
        self._parts_played = parts_played

    def clear(self) -> None:
        self.keys, self._slowest_gap_ms, self._tail_until_ms = "", 0.0, -inf

    def press(self, key: str, now_ms: float) -> None:
        if self.keys:
            self._slowest_gap_ms = max(self._slowest_gap_ms, now_ms - self._last_ms)
        self.keys += key
        self.wait_afresh(now_ms)

    def erase(self, at_ms: float, now_ms: float) -> bool:
        """Whether there was a key to erase."""
        if not self.keys:
            # Too late. The key that was to take its place must not answer the next question.
            self._extend_tail(at_ms + timing.NEXT_KEY_MS)
            return False
        self.keys = self.keys[:-1]
        self.wait_afresh(now_ms)
        return True

    def wait_afresh(self, now_ms: float) -> None:
        self._last_ms = now_ms

    def whole_at_ms(self, asked: Reply) -> float:
        """When the keys so far are taken as the whole entry."""
        is_choice = asked.max_keys == 1 and not has(asked.acts, "request")
        if is_choice or self.keys.endswith("#") or len(self.keys) >= timing.LONGEST_ENTRY:
            return self._last_ms
        if len(self.keys) < asked.max_keys:
            return self._last_ms + timing.NEXT_KEY_MS
        pause_ms = max(timing.LAST_KEY_MS, 2 * self._slowest_gap_ms)
        return self._last_ms + min(pause_ms, timing.NEXT_KEY_MS)

    def submit(self, now_ms: float) -> Keyed:
        keys, self.keys = self.keys, ""
        if not keys.endswith("#"):
            self._tail_until_ms = now_ms + timing.TAIL_KEY_MS
        return Keyed(keys.removesuffix("#"), self._parts_played)

    def _extend_tail(self, until_ms: float) -> None:
        self._tail_until_ms = max(self._tail_until_ms, until_ms)
