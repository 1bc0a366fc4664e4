"""What a call's turns give out: at once for the caller, and for the owner only once they stand."""

from collections.abc import Callable
from typing import Any

from offhook.call import outputs as out
from offhook.call.draft import Draft
from offhook.call.taking_back import FirstPart
from offhook.turn import Turn

# One call cannot fill the inbox.
MOST_UNANSWERED = 5


class Adoptions:
    def __init__(self, give: Callable[[out.Output], None]) -> None:
        self._give = give
        self._flags: set[str] = set()
        self._unanswered: set[str | None] = {None}
        # The last turn, for as long as it may be taken back.
        self.first_part: FirstPart | None = None

    def drafted(self, turn: Turn[Any]) -> None:
        """Not left to adoption: whoever has an emergency may hang up before the reply."""
        if turn.flag and turn.flag not in self._flags:
            self._flags.add(turn.flag)
            self._give(out.Flag(turn.flag))

    def adopt(self, draft: Draft, turn: Turn[Any], first_part: FirstPart | None) -> None:
        """With a `first_part`, the turn may yet be taken back."""
        if draft.alone:
            self._give(out.Retracted())
        else:
            self.let_stand()
        self.first_part = first_part
        self._give(draft.adopted(turn, stands=not first_part))
        if turn.heard:
            self._give(turn.heard)
        if not first_part:
            self._tell_owner(turn)

    def let_stand(self) -> None:
        if first := self.first_part:
            self.first_part = None
            self._give(out.Stands())
            self._tell_owner(first.turn)

    def _tell_owner(self, turn: Turn[Any]) -> None:
        if turn.hand_over:
            self._give(out.Summarise(turn.hand_over))
        if turn.unanswered not in self._unanswered and len(self._unanswered) <= MOST_UNANSWERED:
            self._unanswered.add(turn.unanswered)
            self._give(out.Unanswered(turn.unanswered or ""))
