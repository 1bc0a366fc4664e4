"""Tells talk that is not meant for the line, such as a radio's, from a caller's."""

from typing import Any

from offhook.acts import has
from offhook.turn import Turn

# A caller who is not understood stops to listen well before this.
_MOST_TALKED_OVER_MS = 10_000
# What any talk at all may be taken for. It may also seem to name a task.
_IDLE = ("ack", "thankyou", "hello", "unlisted", "unclear", "note", "cannot")


class Background:
    """A radio talks over every reply, and means nothing to the line or never pauses."""

    def __init__(self) -> None:
        self._talked_over_ms = 0.0

    @property
    def suspected(self) -> bool:
        return self._talked_over_ms >= _MOST_TALKED_OVER_MS

    def explains(self, turn: Turn[Any], over_reply: bool, endless: bool) -> bool:
        return self.suspected and over_reply and _is_idle(turn, endless)

    def noise(self, talked_over_ms: float) -> None:
        self._talked_over_ms += talked_over_ms

    def adopted(self, turn: Turn[Any], talked_over_ms: float, endless: bool) -> None:
        """Whoever waits for the reply, or says something that the line can use, is a caller."""
        if talked_over_ms and _is_idle(turn, endless):
            self._talked_over_ms += talked_over_ms
        elif turn.heard:
            self._talked_over_ms = 0


def _is_idle(turn: Turn[Any], endless: bool) -> bool:
    acts = turn.heard.acts if turn.heard else ()
    if has(acts, "operator", "emergency"):
        return False
    answered = turn.reply and has(turn.reply.acts, "answer")
    return endless or not (answered or any(act.act not in _IDLE for act in acts))
