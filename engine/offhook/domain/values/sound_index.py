"""Finds the listed phrases that some words nearly sound like: "skin milk", "Bolston"."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from offhook.domain.values.phrase_index import Hit
from offhook.languages.language import Language
from offhook.languages.value_type import Words

# The weight of words that sound just the same.
_BEST_WEIGHT = 0.8
# The largest distance for each sound that may have been misheard. Where the phrase's other words
# were heard exactly they vouch for it, so more is forgiven.
_TOLERANCE = 0.22
_VOUCHED_TOLERANCE = 0.36
_MIN_SOUNDS = 4
_MAX_SOUNDS = 40
_MAX_WORDS = 6
_CANDIDATES = 4


def differing(heard: Words, meant: Words) -> tuple[Words, Words]:
    """Both, without the words that they share at either end."""
    while heard and meant and heard[0] == meant[0]:
        heard, meant = heard[1:], meant[1:]
    while heard and meant and heard[-1] == meant[-1]:
        heard, meant = heard[:-1], meant[:-1]
    return heard, meant


class SoundIndex:
    def __init__(
        self, phrases: Iterable[Words], ordinary: Iterable[str], language: Language
    ) -> None:
        self._phonetics, self._numbers = language.phonetics, language.number_words
        self._common, self._function = language.common_words, language.function_words
        self._ordinary = self._common.union(*map(language.either_number, ordinary))
        self._phrases: dict[str, list[Words]] = defaultdict(list)
        for phrase in phrases:
            text = "".join(phrase)
            if text.isascii() and text.isalpha() and len(text) <= _MAX_SOUNDS:
                self._phrases[self._sounded(phrase)].append(phrase)
        self._by_key: dict[str, list[str]] = defaultdict(list)
        for sounded in self._phrases:
            for key in self._keys(sounded):
                self._by_key[key].append(sounded)
        longest = max((len(p) for same in self._phrases.values() for p in same), default=0)
        # One word may be heard as three: "cap a chino".
        self._max_words = min(longest + 2, _MAX_WORDS)
        self._max_sounds = max(map(len, self._phrases), default=0) + 2
        # The hypotheses of an n-best list share most of their spans.
        self._near = lru_cache(maxsize=4096)(self._look_up)

    def find(self, words: Words, known: list[bool]) -> Iterator[Hit]:
        """Only in spans with a word that is not `known`."""
        suspect = [
            not k and word not in self._function for word, k in zip(words, known, strict=True)
        ]
        for start in range(len(words)):
            for end in range(start + 1, min(start + self._max_words, len(words)) + 1):
                if any(suspect[start:end]):
                    for phrase, weight in self._near(words[start:end]):
                        yield Hit(start, end, phrase, weight)

    def _look_up(self, heard: Words) -> tuple[tuple[Words, float], ...]:
        if sum(map(len, heard)) > 2 * self._max_sounds or self._common.issuperset(heard):
            return ()
        sounded = self._sounded(heard)
        if not _MIN_SOUNDS - 1 <= len(sounded) <= self._max_sounds:
            return ()
        # Sorted, since a set's order would break ties differently in each process.
        near = sorted({other for key in self._keys(sounded) for other in self._by_key.get(key, ())})
        if not near:
            return ()
        best = process.extract(
            sounded,
            near,
            scorer=Levenshtein.distance,
            limit=_CANDIDATES,
            score_cutoff=max(2, 2 * len(sounded) // 5),
        )
        weighed = (
            (p, self._weight(heard, p)) for other, _, _ in best for p in self._phrases[other]
        )
        return tuple((phrase, weight) for phrase, weight in weighed if weight)

    def _sounded(self, words: Words) -> str:
        joined = ""
        for word in words:
            more = self._phonetics.sounds(word)
            joined += more[1:] if joined[-1:] == more[:1] else more
        return joined

    def _keys(self, sounded: str) -> set[str]:
        """Two outlines within one edit of each other share a key (symmetric deletion)."""
        whole = self._phonetics.outline(sounded)
        return {whole, *(whole[:i] + whole[i + 1 :] for i in range(len(whole)) if len(whole) > 2)}

    def _weight(self, heard: Words, meant: Words) -> float:
        wrong, right = differing(heard, meant)
        vouched = not self._common.issuperset(set(meant) - set(right))
        # A missing or extra word, another number or an everyday word is another meaning.
        if (
            not wrong
            or not right
            or (self._function if vouched else self._ordinary).issuperset(wrong)
        ):
            return 0.0
        if self._numbers.issuperset(wrong) or any(word[0].isdigit() for word in wrong):
            return 0.0
        target = self._sounded(right)
        if len(target) < _MIN_SOUNDS and not vouched:
            return 0.0
        unheard = len(self._sounded(tuple(word for word in right if word not in wrong)))
        allowed = (_VOUCHED_TOLERANCE if vouched else _TOLERANCE) * min(max(unheard, 3), 10)
        sounded = self._sounded(wrong)
        cost = self._phonetics.distance(sounded, target)
        if self._phonetics.syllables(sounded) != self._phonetics.syllables(target) and not vouched:
            cost += 0.4
        if len(wrong) > len(right):
            # A neighbouring word must not be swallowed: "to Bolston".
            cost += 0.5 * sum(word in self._function for word in (wrong[0], wrong[-1]))
        fall = 0.6 if vouched else 0.8
        return _BEST_WEIGHT * (1 - fall * cost / allowed) if cost <= allowed else 0.0
