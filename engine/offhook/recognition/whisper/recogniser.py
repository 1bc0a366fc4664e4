"""Whisper as a recogniser: it follows a turn as it is spoken, and may get a second opinion."""

from contextlib import suppress
from dataclasses import replace
from math import log
from pathlib import Path
from threading import Lock

import numpy as np

from offhook.acts import Expectation, NBest, has
from offhook.languages import language_for
from offhook.recognition.base import MAX_TURN_SAMPLES
from offhook.recognition.lists import joined, normalised, pooled
from offhook.recognition.whisper.model import Model, Notes
from offhook.recognition.whisper.network import Abandoned, Effort
from offhook.recognition.whisper.stretches import Stretch, Stretches
from offhook.sound.resample import resample
from offhook.sound.samples import RATE, Samples

# A best hearing with less than this share of its list is in doubt. Every digit counts, while the
# hearings of a sentence often differ in words that do not.
_SURE_OF_DIGITS, _SURE_OF_WORDS = log(0.85), log(0.45)
# The larger model would take too long over more.
_LONGEST_HEARD_AGAIN_S = 8
# Slowed down, a child's voice is more like those that Whisper knows, and the two err less alike.
_SLOWED_RATE = round(1.1 * RATE)


class Whisper:
    name = "whisper"
    gives_partials = False

    def __init__(self, folder: Path) -> None:
        self.model = Model(folder)
        self.larger: Model | None = None
        # The larger model takes a core for long, so only one turn at a time may have it.
        self.larger_in_use = Lock()

    def add_larger(self, folder: Path) -> None:
        self.larger = Model(folder)

    def listen(self, expectation: Expectation) -> "_Listening":
        return _Listening(self, expectation)


class _Listening:
    def __init__(self, whisper: Whisper, expectation: Expectation) -> None:
        self._whisper = whisper
        self._expectation = expectation
        self._chunks = [np.zeros(0, np.float32)]
        self._room = MAX_TURN_SAMPLES
        self._stretches, self._notes, self._effort = Stretches(), Notes(), Effort()
        self._heard: NBest | None = None

    def feed(self, samples: Samples) -> None:
        if len(kept := samples[: self._room]):
            self._chunks.append(kept)
            self._room -= len(kept)
            self._heard = None

    def hear_ahead(self) -> None:
        """The last hearing then checks these words in one pass, and searches only for the rest."""
        self._effort = effort = Effort()
        notes = Notes(self._notes.draft)
        with suppress(Abandoned):
            for stretch in self._found()[-1:]:
                self._whisper.model.hear(stretch, self._expectation, notes, effort)
                self._notes = notes

    def hear(self) -> NBest:
        if self._heard is None:
            self._effort = Effort()
            with suppress(Abandoned):
                stretches = self._found()
                heard = [self._hear(stretch, stretch is stretches[-1]) for stretch in stretches]
                self._heard = joined(heard, language_for(self._expectation.language))
        return self._heard or ()

    def abandon(self) -> None:
        self._effort.abandon()

    def _found(self) -> list[Stretch]:
        return self._stretches.find(np.concatenate(self._chunks))

    def _hear(self, stretch: Stretch, is_last: bool) -> NBest:
        expectation, larger = self._expectation, self._whisper.larger
        notes = self._notes if is_last else Notes()
        nbest = self._whisper.model.hear(stretch, expectation, notes, self._effort)
        if not (larger and nbest and _is_worth_hearing_again(nbest, stretch, expectation)):
            return nbest
        if not self._whisper.larger_in_use.acquire(blocking=False):
            return nbest
        try:
            slowed = replace(stretch, samples=resample(stretch.samples, RATE, _SLOWED_RATE))
            again = larger.hear(slowed, expectation, Notes(nbest), self._effort)
        finally:
            self._whisper.larger_in_use.release()
        return pooled(nbest, again, language_for(expectation.language))


def _is_worth_hearing_again(nbest: NBest, stretch: Stretch, expectation: Expectation) -> bool:
    if expectation.crowded or expectation.commits or stretch.span_s > _LONGEST_HEARD_AGAIN_S:
        return False
    if stretch.is_one_word and has(expectation.acts, "confirm", "reqmore"):
        return False
    sure = _SURE_OF_DIGITS if expectation.dictation else _SURE_OF_WORDS
    return expectation.names or normalised(nbest)[0].score < sure
