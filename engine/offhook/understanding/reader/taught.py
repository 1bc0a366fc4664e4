"""Answers that a line is given while it runs, found by what a caller's words mean."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from offhook.acts import TaughtAnswer
from offhook.domain.shared import read_shared
from offhook.languages.language import Language
from offhook.languages.value_type import Words
from offhook.understanding.reader.model import Reader
from offhook.understanding.weights import Floats

# The cosines from which a caller is asked whether they meant a question, and is simply answered.
_POSSIBLE, _SURE = 0.5, 0.7
# The first of those, where the line would otherwise put a guess of its own that is further off.
_BETTER_GUESS = 0.4
# The lead over any other answer that the second of those needs.
_AHEAD = 0.08
# "Park" and "parking" are one subject.
_STEM = 4
_VECTORS_KEPT = 10_000


@dataclass(frozen=True, slots=True)
class Teaching:
    answers: tuple[TaughtAnswer, ...] = ()
    # Wordings that the owner has said are none of those questions.
    others: tuple[str, ...] = ()


class Match(NamedTuple):
    sure: bool
    cosine: float
    answer: TaughtAnswer
    beats_guess: bool


@lru_cache(_VECTORS_KEPT)
def _vector(reader: Reader, said: Words) -> Floats:
    return np.asarray(reader.vectors([" ".join(said)])[0])


def likeness(reader: Reader | None, some: Sequence[Words], others: Sequence[Words]) -> Floats:
    """The cosine of each pair. Without a reader, only the same words are alike."""
    if not (reader and some and others):
        return np.array([[one == other for other in others] for one in some], np.float32)
    left, right = (np.stack([_vector(reader, said) for said in side]) for side in (some, others))
    return np.asarray(left @ right.T)


class TaughtAnswers:
    """Making one works out the vectors that are new, so that no turn has to."""

    def __init__(self, teaching: Teaching, language: Language, reader: Reader | None) -> None:
        self.language, self._reader = language, reader
        asking: str = read_shared(language, "reader/asking.yaml") if reader else ""
        self._asking = frozenset(language.words(asking))
        owners: dict[Words, TaughtAnswer | None] = dict.fromkeys(
            map(language.words, teaching.others)
        )
        for answer in teaching.answers:
            owners |= dict.fromkeys(map(language.words, answer.wordings), answer)
        # An answer's own question outranks the same words under another.
        owners |= {language.words(answer.question): answer for answer in teaching.answers}
        owners.pop((), None)
        self._wordings, self._owners = list(owners), list(owners.values())
        self.phrases = tuple(" ".join(said) for said, answer in owners.items() if answer)
        likeness(reader, self._wordings[:1], self._wordings)

    def match(self, stretches: Sequence[Words], guessed: Sequence[str] = ()) -> Match | None:
        """The best for any of these parts of one turn.

        `guessed` words the line's own best guesses. What is nearer than those need not be as near.
        """
        if not (self.phrases and stretches):
            return None
        cosines = likeness(self._reader, stretches, self._wordings)
        own = likeness(self._reader, stretches, [*map(self.language.words, guessed)])
        to_beat = max(_BETTER_GUESS, float(own.max())) if guessed else 1.0
        found = filter(None, map(partial(self._match, to_beat), stretches, cosines.tolist()))
        return max(found, key=lambda match: (match.sure, match.cosine), default=None)

    def _match(self, to_beat: float, said: Words, cosines: list[float]) -> Match | None:
        best = max(cosines)
        answer = self._owners[cosines.index(best)]
        if answer is None or best < min(_POSSIBLE, to_beat):
            return None
        own = [each for each, by in zip(self._wordings, self._owners, strict=True) if by is answer]
        rivals = (c for c, by in zip(cosines, self._owners, strict=True) if by is not answer)
        is_clear = best >= max(_SURE, max(rivals, default=0.0) + _AHEAD)
        sure = said in own or (is_clear and self._says_the_same(said, own))
        # Without a question, there is nothing to ask a caller whether they meant.
        return Match(sure, best, answer, best > to_beat) if sure or answer.question else None

    def _says_the_same(self, said: Words, wordings: Sequence[Words]) -> bool:
        """Vectors hardly tell Christmas Eve from Christmas Day, or parking from bike parking."""
        subject, known = self._subject(said), list(map(self._subject, wordings))
        return subject <= set().union(*known) and any(each <= subject for each in known)

    def _subject(self, said: Words) -> set[str]:
        return {word.removesuffix("s")[:_STEM] for word in said if word not in self._asking}
