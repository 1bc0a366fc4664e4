"""A turn that is being worked out, and may yet be thrown away."""

from dataclasses import dataclass, field, replace
from math import inf
from typing import Any

import numpy as np

from offhook.acts import NBest
from offhook.call import outputs as out
from offhook.call import timing
from offhook.call.playback import Playback
from offhook.call.taking_back import FirstPart
from offhook.records.turn_record import Medium
from offhook.sound.samples import Samples
from offhook.tone import Prosody
from offhook.turn import Reply, Said, Turn


@dataclass
class Draft:
    # When the caller's part ended. That is its last voiced frame so far.
    began_ms: float = 0.0
    # None where it is not the caller's doing.
    medium: Medium | None = None
    # The conversation's state that it goes on from, and the reply that the speech answers.
    state: Any = None
    asked: Reply | None = None
    utterance: out.Utterance | None = None
    parts_played: int | None = None
    delay_ms: float = 0.0
    audio: list[Samples] = field(default_factory=list)
    # The turn before, if this speech may be the rest of it.
    follows: FirstPart | None = None
    # In a draft of both those parts as one, the draft of the second by itself.
    alone: "Draft | None" = None
    measuring: out.Measure | None = None
    prosody: Prosody | None = None
    words: bool = True
    work: out.Work | None = None
    turn: Turn[Any] | None = None
    prompt: Playback | None = None
    # When to say "one moment", if the work is still not done.
    stall_at_ms: float = inf
    times_ms: dict[str, float] = field(default_factory=dict)

    @property
    def over_reply(self) -> bool:
        """The speech, or its second part, began before the line had finished."""
        return (self.alone or self).parts_played is not None

    def resumed(self, now_ms: float) -> "Draft":
        """The same speech, without all that was made of it during a pause."""
        own = self.alone or self
        return Draft(
            now_ms, "speech", own.state, own.asked, own.utterance, own.parts_played, own.delay_ms,
            own.audio, own.follows,
        )  # fmt: skip

    def reconsidered(self, turn: Turn[Any], length_ms: float) -> tuple["Draft", list[out.Work]]:
        """The draft to go on with now that this one has its turn, and the work that it needs."""
        first, alone = self.follows, self.alone
        if first and alone and alone.turn:
            return self if first.gives_way_to(turn, alone.turn) else alone, []
        if first and self.words and first.has_room_for(length_ms):
            both = self._joined(first)
            return both, [both.feed(), both.measure(), both.recognise()]
        return self, []

    def _joined(self, first: FirstPart) -> "Draft":
        """Both parts as one, without the pause between them, which may hold the reply's echo."""
        # The recogniser follows one utterance at a time.
        self.utterance = None
        return Draft(
            self.began_ms, "speech", first.state, first.asked, None, first.parts_played,
            first.delay_ms, [*first.audio, *self.audio], first, self,
            stall_at_ms=self.stall_at_ms, times_ms=self.times_ms,
        )  # fmt: skip

    def feed(self, speech: Samples | None = None) -> out.Feed:
        """Adds to the audio, and gives the recogniser what it has not had."""
        self.audio += [] if speech is None else [speech]
        if self.utterance is None or speech is None:
            assert self.asked
            self.utterance = out.Utterance(self.asked.expectation)
            speech = np.concatenate(self.audio)
        return out.Feed(self.utterance, speech)

    def recognise(self) -> out.Recognise:
        assert self.utterance
        self.work = out.Recognise(self.utterance)
        return self.work

    def lap(self, stage: str, now_ms: float) -> None:
        """Puts the time since the last lap down to that stage."""
        unspent_ms = now_ms - self.began_ms - sum(self.times_ms.values())
        self.times_ms[stage] = self.times_ms.get(stage, 0.0) + unspent_ms

    def measure(self) -> out.Measure:
        self.measuring = out.Measure(np.concatenate(self.audio))
        return self.measuring

    def said(self, nbest: NBest) -> Said:
        """With its prosody only if that is ready, since a reply never waits for it."""
        prosody = self.prosody and replace(self.prosody, delay_s=self.delay_ms / 1000)
        return Said(nbest, self.parts_played, prosody)

    def as_first_part(self, turn: Turn[Any], now_ms: float) -> FirstPart | None:
        """None if the turn could not be taken back."""
        assert self.asked
        until_ms = max(self.began_ms + timing.GOING_ON_MS, now_ms + timing.REACTION_MS)
        heard = tuple(self.audio), self.parts_played, self.delay_ms
        first = FirstPart(turn, self.state, self.asked, *heard, until_ms)
        return first if first.can_be_taken_back else None

    def adopted(self, turn: Turn[Any], stands: bool) -> out.Adopted:
        audio = tuple(self.audio)
        return out.Adopted(turn, self.medium, audio, self.began_ms, self.times_ms, stands)
