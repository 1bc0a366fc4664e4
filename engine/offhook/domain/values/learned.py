"""Spellings that were learned from a recogniser. Nobody has read them, so they are found warily."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from offhook.domain.values.phrase_index import Hit
from offhook.domain.values.sound_index import differing
from offhook.languages.language import Language
from offhook.languages.value_type import Words

_SHORTEST_WORD = 3


@dataclass(frozen=True)
class LearnedSpellings:
    phrases: frozenset[Words] = frozenset()
    # Between spaces. As a set they would take megabytes, and few turns ask.
    everyday_words: str = ""

    def is_strange(self, word: str, language: Language) -> bool:
        """It is no everyday word, nor a form of one."""
        if len(word) < _SHORTEST_WORD or not word.isalpha():
            return False
        stems = filter(self._is_everyday, (word[:end] for end in range(_SHORTEST_WORD, len(word))))
        forms = (f for s in stems for f in (*language.inflections(s), *language.visiting.forms(s)))
        alike = (word, *language.either_number(word))
        return not (any(map(self._is_everyday, alike)) or word in forms)

    def trusted(self, hits: Iterable[Hit], words: Words, language: Language) -> Iterator[Hit]:
        """Only strange words may stand for a spelling: "quarter to" is not "quartardo"."""
        for hit in hits:
            wrong, _ = differing(heard := words[hit.start : hit.end], hit.phrase)
            if heard == hit.phrase or (wrong and all(self.is_strange(w, language) for w in wrong)):
                yield hit

    def _is_everyday(self, word: str) -> bool:
        return f" {word} " in self.everyday_words
