"""Spots words that may mean an emergency.

It uses patterns and no trained model, so no context, length or rival reading can outweigh them.
"""

import re
from collections.abc import Iterable, Iterator

import yaml
from pydantic import BaseModel

from offhook.acts import NBest
from offhook.domain.model import Domain
from offhook.domain.shared import shared_folder
from offhook.domain.words import spoken, words
from offhook.domain.written import GAP, Passage, phrase_pattern

_CHOICE = re.compile(r"\(([^()]*)\)")


class _Patterns(BaseModel):
    parts: dict[str, str] = {}
    harmless: tuple[str, ...] = ()
    reversals: tuple[str, ...] = ()
    history: tuple[str, ...] = ()
    routine: tuple[str, ...] = ()
    recurrences: tuple[str, ...] = ()
    signs: tuple[str, ...] = ()

    def whole(self, patterns: Iterable[str]) -> list[str]:
        choices = {name: f"({ways})" for name, ways in self.parts.items()}
        return [pattern.format_map(choices) for pattern in patterns]


class Emergencies:
    """Hears nothing in a domain without `emergency`."""

    def __init__(self, domain: Domain) -> None:
        spec, file = domain.spec.emergency, shared_folder(domain.spec.language) / "emergency.yaml"
        shared = _Patterns()
        if spec and file.is_file():
            shared = _Patterns.model_validate(yaml.load(file.read_bytes(), yaml.CBaseLoader))
        examples = tuple(filter(words, spec.examples)) if spec else ()
        signs, harmless = shared.whole(shared.signs), shared.whole(shared.harmless)
        own = (GAP.join(map(re.escape, words(example))) for example in examples)
        self._signs, self._harmless = phrase_pattern((*signs, *own)), phrase_pattern(harmless)
        self._reversals = phrase_pattern(shared.whole(shared.reversals))
        self._history = phrase_pattern(shared.whole(shared.history))
        self._routine = phrase_pattern(shared.whole(shared.routine))
        self._recurrences = phrase_pattern(shared.whole(shared.recurrences))
        harmless += shared.whole((*shared.history, *shared.routine))
        # A recogniser that is held to a grammar can hear only the words that it is given.
        sayings = (saying for pattern in (*signs, *harmless) for saying in _sayings(pattern))
        self.phrases = (*examples, *dict.fromkeys(sayings))

    def is_in(self, nbest: NBest) -> bool:
        """In any hearing, however unlikely."""
        return any(self._is_in(Passage(hypothesis.text)) for hypothesis in nbest)

    def _is_in(self, passage: Passage) -> bool:
        excused = {at for span in self._excuses(passage) for at in span}
        left = ("-" if at in excused else word for at, word in enumerate(passage.words))
        return self._signs.search(" ".join(left)) is not None

    def _excuses(self, passage: Passage) -> Iterator[range]:
        """The words that only seem a sign. In any doubt, there are none."""
        if passage.has(self._reversals):
            return
        yield from filter(passage.is_unbroken, passage.spans(self._harmless))
        if passage.has(self._recurrences):
            return
        routine = max((span.start for span in passage.spans(self._routine)), default=-1)
        for span in filter(passage.is_unbroken, passage.spans(self._history)):
            # Anything else that follows may be how the patient is now.
            if span.stop == len(passage.words) or routine >= span.stop:
                yield span


def _sayings(pattern: str) -> Iterator[str]:
    """As few as hold every choice once."""
    pieces = [piece.split("|") for piece in _CHOICE.split(pattern.replace(GAP, " "))]
    for turn in range(max(map(len, pieces))):
        yield " ".join(spoken("".join(ways[turn % len(ways)] for ways in pieces)))
