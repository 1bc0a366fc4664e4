"""What a call's turns leave for whoever runs the line, each thing once."""

from collections.abc import Callable
from typing import Any

from offhook.call.outputs import Flag, Output, Summarise, Unanswered
from offhook.turn import Turn

# One call cannot fill the inbox.
MOST_UNANSWERED = 5


class Notices:
    def __init__(self, give: Callable[[Output], None]) -> None:
        self._give = give
        self._flags: set[str] = set()
        self._unanswered: set[str | None] = {None}

    def drafted(self, turn: Turn[Any]) -> None:
        """Not left until it stands: whoever has an emergency may hang up before the reply."""
        if turn.flag and turn.flag not in self._flags:
            self._flags.add(turn.flag)
            self._give(Flag(turn.flag))

    def stands(self, turn: Turn[Any]) -> None:
        if turn.hand_over:
            self._give(Summarise(turn.hand_over))
        if turn.unanswered not in self._unanswered and len(self._unanswered) <= MOST_UNANSWERED:
            self._unanswered.add(turn.unanswered)
            self._give(Unanswered(turn.unanswered or ""))
