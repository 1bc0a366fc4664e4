"""A caller who goes on just as the reply starts had not finished, so that turn is taken back.

What they go on with is first heard by itself, like any speech over a reply, and so a noise changes
nothing. If it has words, both parts are heard as one, from the state before the first.
"""

from dataclasses import dataclass
from typing import Any

from offhook.acts import Act
from offhook.audio.ear import MAX_UTTERANCE_MS
from offhook.sound.samples import RATE, Samples
from offhook.turn import Reply, Turn

# Talk that runs on over every reply for longer than this is more likely a radio's.
_LONGEST_FIRST_PART_MS = 12_000


@dataclass(frozen=True, slots=True)
class FirstPart:
    """A spoken turn that is adopted and being answered, but does not stand yet."""

    turn: Turn[Any]
    # What it was an answer to. The rest are as in its draft.
    state: Any
    asked: Reply
    audio: tuple[Samples, ...]
    parts_played: int | None
    delay_ms: float
    # It stands if the caller has not gone on by then.
    until_ms: float

    @property
    def length_ms(self) -> float:
        return sum(map(len, self.audio)) * 1000 / RATE

    @property
    def can_be_taken_back(self) -> bool:
        turn, asked = self.turn, self.asked
        if turn.is_final or turn.flag or not turn.reply:
            return False
        # An early answer to a question for a secret would be recorded as no secret.
        is_masked = asked.sensitive and not asked.only_reference
        return self.length_ms <= _LONGEST_FIRST_PART_MS and (is_masked or not turn.reply.sensitive)

    def has_room_for(self, more_ms: float) -> bool:
        return self.length_ms + more_ms < MAX_UTTERANCE_MS

    def gives_way_to(self, joined: Turn[Any], alone: Turn[Any]) -> bool:
        """Whether both parts were one turn. If not, the second, `alone`, answers the reply."""
        first, both, second = self.turn.heard, joined.heard, alone.heard
        # A yes over a reply is no yes to the read-back before it.
        if joined.commit or not (both and both.text) or (alone.flag and not joined.flag):
            return False
        if not (first and second):
            return True
        if first.sensitive and not both.sensitive:
            return False
        if _meaning(joined) == _meaning(self.turn):
            # The first part's last word may have been foreseen: "with lots of", then "sugar".
            slots = {act.slot for act in both.acts if act.act == "inform"}
            is_its_end = both.text.casefold().endswith(second.text.casefold())
            return all(is_its_end and act.slot in slots for act in second.acts)
        # The recogniser may have dropped the first part.
        return not (first.acts and both.text == second.text)


def _meaning(turn: Turn[Any]) -> tuple[set[Act], str | None]:
    return (set(turn.heard.acts), turn.heard.intent) if turn.heard else (set(), None)
