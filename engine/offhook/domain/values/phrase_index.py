"""Finds listed phrases however they are spaced, inflected or written in figures."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice, product
from typing import NamedTuple

from offhook.domain.values.name_parts import MOST_WORDS, runs
from offhook.languages.language import Language
from offhook.languages.value_type import Words

_MAX_VARIANTS = 16
_VARIANT_WEIGHT = 0.9
# A part of more names than this says too little.
_MOST_MEANT = 3


class Hit(NamedTuple):
    """`words[start:end]` may be this listed phrase."""

    start: int
    end: int
    phrase: Words
    weight: float


def _variants(phrase: Words, language: Language) -> Iterator[str]:
    same = language.same_words
    ways = [dict.fromkeys((w, *language.readings(w), *same.get(w, ()))) for w in phrase]
    for variant in islice(product(*ways), _MAX_VARIANTS):
        yield "".join(variant).replace(" ", "")
    for index, word in enumerate(phrase):
        for form in language.inflections(word):
            yield "".join((*phrase[:index], form, *phrase[index + 1 :]))


class PhraseIndex:
    """Keys have no spaces, so that "sea food" finds "seafood" and "l a" finds "LA"."""

    def __init__(self, phrases: Iterable[Words], language: Language) -> None:
        self._language = language
        self._by_key: dict[str, list[Words]] = defaultdict(list)
        self._by_part: dict[Words, list[Words]] = defaultdict(list)
        for phrase in phrases:
            for part in set(runs(phrase[:MOST_WORDS], language)) - {phrase}:
                if any(len(word) > 2 and word not in language.common_words for word in part):
                    self._by_part[part].append(phrase)
            for key in dict.fromkeys(_variants(phrase, language)):
                self._by_key[key].append(phrase)
        self._longest = max(map(len, self._by_key), default=0)

    def find(self, words: Words) -> Iterator[Hit]:
        yield from self._scan(words, words)
        if any(word[0].isdigit() for word in words):
            # "100" and "8:30" may be listed in words.
            aloud = tuple(self._language.readings(word)[0].replace(" ", "") for word in words)
            yield from self._scan(words, aloud)
        yield from self._shortened(words)

    def _shortened(self, words: Words) -> Iterator[Hit]:
        """A bare answer may be part of a name: "Which milk?" "Skim, please"."""
        idle = self._language.around_an_answer
        telling = [index for index, word in enumerate(words) if word not in idle]
        start, end = (telling[0], telling[-1] + 1) if telling else (0, 0)
        if phrases := self._by_part.get(words[start:end]):
            shortest = _without_longer_forms(phrases)
            # "Medium" is a size before it is a medium roast.
            weight = 0.15 if "".join(words[start:end]) in self._by_key else 0.5
            for phrase in shortest if len(shortest) <= _MOST_MEANT else ():
                yield Hit(start, end, phrase, weight / len(shortest))

    def _scan(self, words: Words, keys: Words) -> Iterator[Hit]:
        for start in range(len(keys)):
            key = ""
            for end in range(start + 1, len(keys) + 1):
                key += keys[end - 1]
                if len(key) > self._longest:
                    break
                for phrase in self._by_key.get(key, ()):
                    if weight := _weight(words[start:end], phrase, self._language):
                        yield Hit(start, end, phrase, weight)


def _without_longer_forms(phrases: list[Words]) -> list[Words]:
    """ "Oat" is oat milk before it is an oat milk latte. It stops once there are too many."""
    kept: list[Words] = []
    for phrase in sorted(phrases, key=len):
        if len(kept) <= _MOST_MEANT and not any(set(other) < set(phrase) for other in kept):
            kept.append(phrase)
    return kept


def _weight(heard: Words, phrase: Words, language: Language) -> float:
    if heard == phrase:
        return 1.0
    figures = any(word[0].isdigit() for word in (*heard, *phrase))
    spelt = all(len(word) == 1 for word in heard)
    if figures or spelt or not language.common_words.issuperset(heard):
        return _VARIANT_WEIGHT
    # "No on" is not "noon", but "two nights" may be "two night".
    return 0.0 if heard[0] in language.function_words else 0.5
