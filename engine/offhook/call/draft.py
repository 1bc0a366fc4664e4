"""A turn that is being worked out, and may yet be thrown away."""

from dataclasses import dataclass, field, replace
from math import inf
from typing import Any

import numpy as np

from offhook.acts import NBest
from offhook.call import outputs as out
from offhook.call.playback import Playback
from offhook.records.turn_record import Medium
from offhook.sound.samples import Samples
from offhook.tone import Prosody
from offhook.turn import Said, Turn


@dataclass
class Draft:
    # When the caller's part ended. That is its last voiced frame or key so far.
    began_ms: float = 0.0
    # None where it is not the caller's doing.
    medium: Medium | None = None
    utterance: out.Utterance | None = None
    parts_played: int | None = None
    delay_ms: float = 0.0
    audio: list[Samples] = field(default_factory=list)
    keys: str = ""
    slowest_key_gap_ms: float = 0.0
    measuring: out.Measure | None = None
    prosody: Prosody | None = None
    words: bool = True
    work: out.Work | None = None
    turn: Turn[Any] | None = None
    prompt: Playback | None = None
    # When to say "one moment", if the work is still not done.
    stall_at_ms: float = inf
    times_ms: dict[str, float] = field(default_factory=dict)

    def press(self, key: str, now_ms: float) -> None:
        if self.keys:
            self.slowest_key_gap_ms = max(self.slowest_key_gap_ms, now_ms - self.began_ms)
        self.keys += key
        self.began_ms = now_ms

    def erase(self, now_ms: float) -> None:
        self.keys, self.began_ms = self.keys[:-1], now_ms

    def resumed(self, now_ms: float) -> "Draft":
        """The same utterance, without all that was made of it during a pause."""
        return Draft(now_ms, "speech", self.utterance, self.parts_played, self.delay_ms, self.audio)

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

    def adopted(self, turn: Turn[Any]) -> out.Adopted:
        return out.Adopted(turn, self.medium, tuple(self.audio), self.began_ms, self.times_ms)
