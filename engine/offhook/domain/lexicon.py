"""Finds every value that a sentence may hold."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache, partial

from offhook.domain.values.learned import LearnedSpellings
from offhook.domain.values.listed import Listed
from offhook.domain.values.phrase_index import Hit, PhraseIndex
from offhook.domain.values.sound_index import SoundIndex
from offhook.languages.grammar import SURE, outermost
from offhook.languages.language import Language
from offhook.languages.value_type import Match, ValueType, Words

# A shorter learned spelling sounds like too many people's names, and must match exactly.
_DISTINCT_LETTERS = 7

_Matches = dict[ValueType, list[Match]]


@dataclass(frozen=True, slots=True)
class Mention:
    """`words[start:end]` can give `value` to any one of `slots`."""

    start: int
    end: int
    type: str
    value: str
    slots: tuple[str, ...]
    # Below 1 for a less likely meaning, or for words that only sound like the value.
    weight: float = 1.0
    sounds_like: bool = False


class Lexicon:
    """All listed types share two indexes, so the time taken hardly depends on their number."""

    def __init__(
        self,
        types: Mapping[str, ValueType],
        language: Language,
        ordinary: Sequence[str] = (),
        learned: LearnedSpellings | None = None,
    ) -> None:
        """The `ordinary` words are those of the domain's own sentences: "fly" is not "Philly"."""
        self._slots: dict[ValueType, list[str]] = defaultdict(list)
        for slot, value_type in types.items():
            self._slots[value_type].append(slot)
        self._built_in = tuple(kind for kind in self._slots if not isinstance(kind, Listed))
        self._listing: dict[Words, list[Listed]] = defaultdict(list)
        for kind in self._slots:
            if isinstance(kind, Listed):
                for phrase in kind.names:
                    self._listing[phrase].append(kind)
        self._language, self._learned = language, learned or LearnedSpellings()
        written = [phrase for phrase in self._listing if phrase not in self._learned.phrases]
        self._spellings = PhraseIndex(written, language)
        self._sounds = SoundIndex(written, ordinary, language)
        # Apart, so that a value's many spellings crowd out no other value.
        heard = sorted(self._listing.keys() & self._learned.phrases)
        self._learned_spellings = PhraseIndex(heard, language)
        distinct = (phrase for phrase in heard if len("".join(phrase)) >= _DISTINCT_LETTERS)
        self._learned_sounds = SoundIndex(distinct, ordinary, language)
        # The rescorer and the parser ask about the same sentences.
        self._cached = lru_cache(maxsize=256)(partial(self._search, built_in=_built_in))

    def mentions(self, words: Words, now: datetime) -> tuple[Mention, ...]:
        """All of them, overlapping ones too: by start, then longest and likeliest first."""
        return self._cached(words, now)

    @contextmanager
    def remembering(self) -> Iterator[None]:
        """For training, where several models each read the same thousands of sentences."""
        search = partial(self._search, built_in=_remembered_built_in)
        usual, self._cached = self._cached, lru_cache(maxsize=100_000)(search)
        try:
            yield
        finally:
            self._cached = usual

    def _search(
        self, words: Words, now: datetime, built_in: Callable[..., _Matches]
    ) -> tuple[Mention, ...]:
        exact = self._listed(words) | built_in(self._built_in, words, now)
        mentions = [*self._merge(exact, False), *self._merge(self._alike(words, exact), True)]
        return tuple(sorted(mentions, key=lambda m: (m.start, -m.end, -m.weight)))

    def _by_type(self, hits: Iterable[Hit]) -> dict[Listed, list[Hit]]:
        by_type = defaultdict(list)
        for hit in hits:
            for kind in self._listing[hit.phrase]:
                by_type[kind].append(hit)
        return by_type

    def _trusted(self, hits: Iterator[Hit], words: Words) -> Iterable[Hit]:
        return self._learned.trusted(hits, words, self._language) if self._learned.phrases else ()

    def _listed(self, words: Words) -> _Matches:
        learned = self._trusted(self._learned_spellings.find(words), words)
        by_type = self._by_type((*self._spellings.find(words), *learned))
        return {kind: kind.exact(hits, words) for kind, hits in by_type.items()}

    def _alike(self, words: Words, exact: _Matches) -> _Matches:
        """Words that already name a value are taken at their word: Boston is never Austin."""
        known = [False] * len(words)
        for matches in exact.values():
            for match in matches:
                if match.weight >= SURE:
                    known[match.start : match.end] = [True] * (match.end - match.start)
        alike: _Matches = {}
        learned = self._trusted(self._learned_sounds.find(words, known), words)
        for kind, hits in self._by_type((*self._sounds.find(words, known), *learned)).items():
            near = [
                Match(hit.start, hit.end, value, hit.weight)
                for hit in hits
                for value in kind.names[hit.phrase]
            ]
            alike[kind] = list(outermost(_best_spans(near, exact.get(kind, []))))
        return alike

    def _merge(self, found: _Matches, sounds_like: bool) -> Iterator[Mention]:
        slots: dict[tuple[str, Match], list[str]] = defaultdict(list)
        for kind, matches in found.items():
            for match in matches:
                slots[kind.name, match] += self._slots[kind]
        for (name, m), names in slots.items():
            yield Mention(m.start, m.end, name, m.value, tuple(names), m.weight, sounds_like)


def _built_in(kinds: tuple[ValueType, ...], words: Words, now: datetime) -> _Matches:
    found = {kind: list(kind.find(words, now)) for kind in kinds}
    found = _without_parts(_with_postcodes_apart(found, words, now))
    return {kind: matches for kind, matches in found.items() if matches}


# It outlasts one training, since after an edit most of the sentences are the same.
_remembered_built_in = lru_cache(maxsize=40_000)(_built_in)


def _with_postcodes_apart(found: _Matches, words: Words, now: datetime) -> _Matches:
    """Where the postcode has a slot of its own, an address ends before it."""
    codes = (m for kind, matches in found.items() if kind.name == "postcode" for m in matches)
    code = max((m for m in codes if m.weight == 1 and m.start), key=lambda m: m.end, default=None)

    def apart(kind: ValueType, matches: list[Match]) -> list[Match]:
        if not (
            code and kind.name == "address" and any(m.start < code.start < m.end for m in matches)
        ):
            return matches
        return [*kind.find(words[: code.start], now)] or matches

    return {kind: apart(kind, matches) for kind, matches in found.items()}


def _without_parts(found: _Matches) -> _Matches:
    """The "fifty" of "seven fifteen, I mean fifty" counts nothing."""
    wholes = [
        match
        for kind, matches in found.items()
        for match in matches
        if match.composed and match.weight >= SURE and kind.name in ("date", "time")
    ]

    def is_part(match: Match) -> bool:
        around = (w for w in wholes if w.start <= match.start and match.end <= w.end)
        return any((whole.start, whole.end) != (match.start, match.end) for whole in around)

    return {
        kind: [m for m in matches if not is_part(m)] if kind.name == "number" else matches
        for kind, matches in found.items()
    }


def _best_spans(near: list[Match], exact: list[Match]) -> Iterator[Match]:
    """Each value once in each place, and not where it was also heard exactly."""
    taken = {(m.value, position) for m in exact for position in range(m.start, m.end)}
    for match in sorted(near, key=lambda m: (-m.weight, m.start - m.end)):
        places = {(match.value, position) for position in range(match.start, match.end)}
        if taken.isdisjoint(places):
            taken |= places
            yield match
