"""A type whose values the domain lists."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from datetime import datetime
from functools import cached_property
from random import Random

from offhook.domain.values.name_parts import everyday_names
from offhook.domain.values.phrase_index import Hit, PhraseIndex
from offhook.languages.grammar import outermost
from offhook.languages.language import Language
from offhook.languages.value_type import Match, ValueType, Words

Synonyms = Mapping[str, Sequence[str]]
# What else the values are called, and every value that each such name may be.
Everyday = Callable[[Sequence[str], Language], Mapping[Words, Sequence[str]]]


class Listed(ValueType):
    def __init__(
        self,
        name: str,
        synonyms: Synonyms,
        language: Language,
        misheard: Synonyms | None = None,
        everyday: Everyday = everyday_names,
        learned: Container[Words] = (),
    ) -> None:
        self.name, self._language = name, language
        self.synonyms, self._find_everyday = synonyms, everyday
        self.values = tuple(synonyms)
        # Found like synonyms, but never sampled, so that no recogniser is primed with them.
        self._misheard = misheard or {}
        # Only the lexicon finds these, with its guards.
        self._learned = learned

    @cached_property
    def phrases(self) -> Mapping[Words, Sequence[str]]:
        """The values that each phrase names. A value's own spelling beats another's synonym."""
        own: dict[Words, list[str]] = defaultdict(list)
        borrowed: dict[Words, list[str]] = defaultdict(list)
        for value, synonyms in self.synonyms.items():
            own[self.words(value)].append(value)
            for phrase in dict.fromkeys(
                map(self.words, (*synonyms, *self._misheard.get(value, ())))
            ):
                borrowed[phrase].append(value)
        return {phrase: values for phrase, values in (borrowed | own).items() if phrase}

    @cached_property
    def usual_names(self) -> Mapping[Words, Sequence[str]]:
        """Its phrases and everyday names. A caller may use these, but no table or booking does."""
        return {**self._find_everyday(self.values, self._language), **self.phrases}

    @cached_property
    def names(self) -> Mapping[Words, Sequence[str]]:
        """All that are found. Only the usual ones are taught, or given to a recogniser."""
        return self.usual_names

    @cached_property
    def _index(self) -> PhraseIndex:
        return PhraseIndex((n for n in self.names if n not in self._learned), self._language)

    def exact(self, found: Iterable[Hit], sentence: Words) -> list[Match]:
        """The values of phrases that an index found. Only a span's best-fitting phrases count."""
        best: dict[tuple[int, int], float] = {}
        matches = []
        for start, end, phrase, weight in sorted(found, key=lambda hit: -hit.weight):
            if weight == best.setdefault((start, end), weight):
                matches += [Match(start, end, value, weight) for value in self.names[phrase]]
        return list(outermost(matches))

    def words(self, text: str) -> Words:
        return self._language.words(text)

    def spelled(self, text: str) -> str | None:
        """The one value of which this is the name or a synonym."""
        named = self.phrases.get(self.words(text), ())
        return named[0] if len(named) == 1 else None

    def find(self, words: Words, now: datetime) -> Iterable[Match]:
        return self.exact(self._index.find(words), words)

    def sample(self, random: Random, now: datetime) -> tuple[str, str]:
        value = random.choice(self.values)
        synonyms = [s for s in self.synonyms[value] if value in self.phrases.get(self.words(s), ())]
        return random.choice((value, *synonyms, *self._everyday.get(value, ()))), value

    @cached_property
    def _everyday(self) -> Mapping[str, Sequence[str]]:
        """The everyday names that can mean only one value."""
        sure = defaultdict(list)
        for name, (value, *rivals) in self.usual_names.items():
            if not rivals and name not in self.phrases:
                sure[value].append(" ".join(name))
        return sure

    def vocabulary(self) -> frozenset[str]:
        return frozenset(word for phrase in self.usual_names for word in phrase)
