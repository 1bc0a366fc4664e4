"""A sentence without its hesitations and restarts, which no grammar of amounts or dates lists."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from offhook.languages.en import numerals
from offhook.languages.grammar import word_set
from offhook.languages.value_type import Words

HESITATIONS = word_set("uh uhh um umm uhm er erm ah eh hm hmm mm")
# These may stand between words and their repeat: "four, yeah, four".
_AFFIRMING = HESITATIONS | word_set("yeah yes yep okay well so like")
_AFTER_A_WHOLE = word_set("am pm in on at for and please")
# Longer repeats may be meant: "the day after the day after tomorrow".
_LONGEST_RESTART, _LONGEST_GAP = 2, 3


@dataclass(frozen=True, slots=True)
class Fluent:
    words: Words
    # Where each word is in the sentence as it was said.
    places: tuple[int, ...]

    @classmethod
    def of(cls, said: Words, without: set[int]) -> Self:
        places = tuple(at for at in range(len(said)) if at not in without)
        return cls(tuple(said[at] for at in places), places)

    def as_said(self, start: int, end: int) -> tuple[int, int]:
        return self.places[start], self.places[end - 1] + 1

    def place_of(self, said_at: int) -> int:
        return bisect_left(self.places, said_at)


def is_figure(word: str) -> bool:
    return word in numerals.CARDINALS or word[:1].isdecimal()


@lru_cache(maxsize=512)
def unhesitating(said: Words) -> Fluent:
    """A hesitation between figures stays, since it may be all that parts two values."""
    return Fluent.of(said, {at for run in _pauses(said) if not _parts(said, run) for at in run})


@lru_cache(maxsize=512)
def unbroken(said: Words) -> Fluent:
    """Also without restarts, and with figures joined across a pause. Either may be a mistake."""
    pauses = (run for run in _pauses(said) if not _parts(said, run) or _may_join(said, run))
    starts = (range(first.start, again.start) for first, again in restarts(said))
    return Fluent.of(said, {at for run in (*pauses, *starts) for at in run})


@lru_cache(maxsize=512)
def restarts(said: Words) -> tuple[tuple[range, range], ...]:
    """Words that are said again at once, and their repeat."""
    found = []
    for again, word in enumerate(said):
        end = again
        while end and again - end < _LONGEST_GAP and said[end - 1] in _AFFIRMING:
            end -= 1
        for length in range(1, min(_LONGEST_RESTART, end) + 1):
            first = said[end - length : end]
            if first[0] == word and first == said[again : again + length]:
                found.append((range(end - length, end), range(again, again + length)))
    return tuple(found)


def _pauses(said: Words) -> Iterator[range]:
    start = 0
    for at, word in enumerate((*said, "")):
        knows = said[at : at + 2] == ("you", "know") or (word, said[at - 1 : at]) == (
            "know",
            ("you",),
        )
        if not (word in HESITATIONS or knows):
            if start < at:
                yield range(start, at)
            start = at + 1


def _parts(said: Words, pause: range) -> bool:
    inside = pause.start > 0 and pause.stop < len(said)
    return inside and is_figure(said[pause.start - 1]) and is_figure(said[pause.stop])


def _may_join(said: Words, pause: range) -> bool:
    """ "Ten, uh, eleven" and "seven thirty, uh, four people" are two values each."""
    before, after = said[pause.start - 1], said[pause.stop]
    if before in numerals.TENS and after in numerals.UNITS:
        is_minute = any(map(is_figure, said[: pause.start][-2:-1]))
        return not is_minute or _AFTER_A_WHOLE.issuperset(said[pause.stop + 1 :][:1])
    are_words = before in numerals.CARDINALS and after in numerals.CARDINALS
    return are_words and (numerals.CARDINALS[after] > 12 or numerals.CARDINALS[before] >= 100)
