"""What is kept of one turn of a call."""

from typing import Literal

from pydantic import BaseModel

from offhook.acts import Acts, NBest
from offhook.records.corpus import CorpusTurn, Label, Recorded, SystemTurn
from offhook.tone import Certainty, Features

Medium = Literal["speech", "text", "keys", "silence"]
Trouble = Literal["not_understood", "unanswered", "silence", "corrected", "operator", "hung_up"]
# result: a booking or order was stored. answered: a question was, with nothing left half done.
# failed: the caller confirmed something that was refused, or is not known to be stored.
# emergency: the caller was told to ring the emergency number, and nothing else came of the call.
Outcome = Literal["result", "answered", "hand_over", "failed", "emergency", "abandoned"]


class TurnRecord(BaseModel, frozen=True):
    """What the line said, how the caller answered, and what the line chose to do about it."""

    number: int
    at_s: float
    # The prompt in a word or two, such as "request date".
    question: str
    prompt: str | None = None
    prompt_acts: Acts = ()
    # None for the line's last words, which nobody answered.
    medium: Medium | None = None
    # It has no words, values or audio: it was sensitive, or the domain keeps no transcripts.
    masked: bool = False
    first_pass: NBest = ()
    nbest: NBest = ()
    acts: Acts = ()
    intent: str | None = None
    confidence: float | None = None
    belief: dict[str, dict[str, float]] = {}
    certainty: Certainty | None = None
    prosody: Features | None = None
    contour_hz: tuple[int, ...] = ()
    action: tuple[str, ...] = ()
    trouble: Trouble | None = None
    # By stage. `reply` is the whole time from the end of the caller's turn to the first audio.
    times_ms: dict[str, int] = {}

    @property
    def text(self) -> str:
        return self.nbest[0].text if self.nbest else ""

    @property
    def doubt(self) -> float | None:
        """Its place in the review queue, highest first. None: there is nothing to review."""
        if not self.text or self.medium == "keys" or self.confidence is None:
            return None
        # However sure the line is that some words meant nothing, they may be a phrasing it lacks.
        is_missed = self.trouble in ("not_understood", "unanswered")
        sure = self.confidence / 2 if is_missed else self.confidence
        return round(max(1 - sure, (self.certainty or Certainty()).uncertain), 4)

    def for_corpus(self, label: Label | None) -> CorpusTurn:
        """Keys are no words, so a language model must not learn them."""
        return CorpusTurn(
            system=SystemTurn(acts=self.prompt_acts, text=self.prompt),
            heard=Recorded(nbest=() if self.medium == "keys" else self.first_pass),
            label=label or Label(),
            certainty=self.certainty if self.prosody else None,
            prosody=self.prosody,
        )
