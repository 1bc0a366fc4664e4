"""All that a conversation remembers between turns."""

from dataclasses import dataclass, field

from offhook.acts import (
    Act,
)
from offhook.conversation import attempts, calling_number
from offhook.conversation.interpreter import Memory
from offhook.conversation.notes.late_notes import LateNotes
from offhook.conversation.privacy import Withheld
from offhook.dialogue.state import DialogueState
from offhook.prosody.features import CallerVoice
from offhook.turn import (
    Input,
    Query,
)


@dataclass(frozen=True, slots=True)
class State:
    dialogue: DialogueState
    memory: Memory
    seed: int
    caller: str | None = None
    # The line's own dialogue, set aside while `dialogue` takes a call-back request.
    suspended: DialogueState | None = None
    hand_overs: int = 0
    # The input that is waiting for the answer to a query.
    waiting: tuple[Input, Query] | None = None
    speaker: CallerVoice = field(default_factory=CallerVoice)
    withheld: Withheld = frozenset()
    # What the caller must not be given. It holds for the whole call, whatever is started over.
    restrictions: tuple[str, ...] = ()
    late: LateNotes = field(default_factory=LateNotes)
    # Something is recorded that the domain's own system has not confirmed.
    unconfirmed: bool = False
    # The value that the line last turned down, of which the caller may put a part right.
    refusal: Act | None = None
    tried: attempts.Attempts = field(default_factory=dict)
    calling: calling_number.CallingNumber = field(default_factory=calling_number.CallingNumber)
