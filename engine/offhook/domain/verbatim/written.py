"""A turn's words, each with its place in the text as it was written."""

import re
from collections.abc import Collection, Iterator
from itertools import accumulate
from typing import NamedTuple

from offhook.languages.language import Language

_CHUNK = re.compile(r"(?:[^\s,]|,(?=\d))+,*|,")
_PAUSES, _STOPS = ",:-\u2013\u2014", ";.?!"


class Word(NamedTuple):
    spelling: str
    start: int
    end: int
    # `pause` or `stop`, if punctuation follows it.
    then: str | None


def written_words(text: str, language: Language) -> list[Word]:
    found: list[Word] = []
    for chunk in _CHUNK.finditer(text):
        found += (Word(word, *chunk.span(), None) for word in language.words(chunk[0]))
        if found and chunk[0][-1] in _PAUSES + _STOPS:
            found[-1] = found[-1]._replace(then="pause" if chunk[0][-1] in _PAUSES else "stop")
    return found


class Passage:
    """A text that is searched by its words, and quoted or masked as it was written."""

    def __init__(self, text: str, language: Language) -> None:
        self.text, self.language = text, language
        self.written = written_words(text, language)
        self.words = tuple(word.spelling for word in self.written)
        self._spelled = " ".join(self.words)
        offsets = accumulate((len(word) + 1 for word in self.words), initial=0)
        self._places = {offset: at for at, offset in enumerate(offsets)}

    def spans(self, pattern: re.Pattern[str]) -> Iterator[range]:
        """The words of each match of a `phrase_pattern`, overlapping ones too."""
        offset = 0
        while found := pattern.search(self._spelled, offset):
            yield range(self._places[found.start()], self._places[found.end() + 1])
            offset = found.start() + 1

    def has(self, pattern: re.Pattern[str]) -> bool:
        return pattern.search(self._spelled) is not None

    def is_unbroken(self, span: range) -> bool:
        """ "No, chest pain" is not "no chest pain"."""
        return not any(self.written[at].then for at in span[:-1])

    def quote(self, span: range) -> str:
        return self.text[self.written[span[0]].start : self.written[span[-1]].end]

    def masked(self, hidden: Collection[int], mask: str) -> str:
        """With one `mask` for each run of hidden words."""
        kept, done = [], 0
        for at in sorted(hidden):
            if at - 1 not in hidden:
                kept += [self.text[done : self.written[at].start], mask]
            done = self.written[at].end
        return "".join((*kept, self.text[done:]))
