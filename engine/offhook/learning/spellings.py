"""Which values a recogniser may misspell, and which of its spellings are safe to take for them.

A spelling is found like a `misheard` one: as it stands, by its parts and by its sound. So it may
hold no everyday word but the value's own, and one that sounds like such a word must match exactly.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import datetime
from functools import cache, cached_property
from itertools import pairwise

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from offhook.domain.model import Domain
from offhook.domain.shared import SHARED
from offhook.domain.values.listed import Listed
from offhook.domain.values.sound_index import SoundIndex, differing
from offhook.languages.language import Language
from offhook.languages.value_type import Words
from offhook.trained import Spellings

MOST_VALUES = 200
_MOST_SPELLINGS = 8
_MOST_WORDS, _MOST_LETTERS = 5, 50
_LEAST_LETTERS = 4
# So many of the everyday words that sound most like a spelling are tried against it.
_NEIGHBOURS = 40
_BRACKETED = re.compile(r"\(.*?\)")
_LETTERS = re.compile(r"[^\W\d_]+")
_ANY_DAY = datetime(2030, 1, 1)


def rare_values(domain: Domain, familiar: Collection[str]) -> dict[str, str]:
    """Each with its name as callers say it. `familiar` words are those that the recogniser has.

    Of too many, those with the longest rare words are taken.
    """
    language = domain.language
    found: dict[str, tuple[int, str]] = {}
    for value in (value for kind in _listed(domain) for value in kind.values):
        if len(value) > _MOST_LETTERS:
            continue
        words = language.words(name := " ".join(_BRACKETED.sub(" ", value).split()))
        rare = [len(word) for word in words if word.isalpha() and word not in familiar]
        if rare and len(words) <= _MOST_WORDS:
            found[value] = max(rare), name
    longest_first = sorted(found, key=lambda value: -found[value][0])
    return {value: found[value][1] for value in longest_first[:MOST_VALUES]}


def safe_spellings(
    domain: Domain, heard: Mapping[str, Sequence[str]], familiar: Collection[str]
) -> Spellings:
    """`heard` has each value's spellings, as often as they came. The commonest come first."""
    judge, words = _Judge(domain, familiar), domain.language.words
    counted = {value: Counter(map(words, spellings)) for value, spellings in heard.items()}
    # Without spaces, as they are looked up.
    owners = Counter(key for own in counted.values() for key in {"".join(each) for each in own})
    safe = {
        value: [
            spelling
            for spelling, _ in own.most_common()
            if owners["".join(spelling)] == 1 and judge.is_safe(spelling, value)
        ][:_MOST_SPELLINGS]
        for value, own in counted.items()
    }
    return Spellings(
        of_values={value: [*map(" ".join, own)] for value, own in safe.items() if own},
        exact_only=[" ".join(s) for v, own in safe.items() for s in own if judge.lets_in(s, v)],
    )


def still_free(domain: Domain, spellings: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    """Those that name nothing in a domain that has grown since they were learned."""
    kinds, words = _listed(domain), domain.language.words
    return {
        value: [each for each in own if not any(words(each) in kind.names for kind in kinds)]
        for value, own in spellings.items()
    }


def _listed(domain: Domain) -> list[Listed]:
    kinds = dict.fromkeys(slot.type for slot in domain.slots.values())
    return [kind for kind in kinds if isinstance(kind, Listed)]


@cache
def _shared_runs(language: Language) -> frozenset[Words]:
    """Each word of the language's shared files, and each two that stand together."""
    files = (SHARED / language.code).rglob("*")
    texts = (file.read_text("utf-8") for file in files if file.suffix in (".yaml", ".txt", ".lst"))
    words = _LETTERS.findall(" ".join(texts).lower())
    return frozenset((*zip(words), *pairwise(words)))


class _Judge:
    def __init__(self, domain: Domain, familiar: Collection[str]) -> None:
        self._domain, self._language, self._familiar = domain, domain.language, familiar

    def is_safe(self, spelling: Words, value: str) -> bool:
        name = self._name(value)
        wrong, right = differing(spelling, name)
        if not (wrong and right and all(self._is_strange(w) or w in name for w in wrong)):
            return False
        if set(wrong) <= set(name) or len("".join(spelling)) < _LEAST_LETTERS:
            return False
        # "Chai latte" holds a latte however it is spelled.
        return self._meanings(spelling) <= self._meanings(name) | {value}

    def lets_in(self, spelling: Words, value: str) -> bool:
        """Whether an everyday word would newly be taken for the value, by sounding like this."""
        wrong, _ = differing(spelling, self._name(value))
        alike = SoundIndex([spelling], (), self._language)
        return any(
            value not in self._meanings(said)
            for said in self._with_everyday_words(spelling, wrong)
            if any(alike.find(said, [False] * len(said)))
        )

    def _name(self, value: str) -> Words:
        return self._language.words(_BRACKETED.sub(" ", value))

    def _is_strange(self, word: str) -> bool:
        language = self._language
        stems = self._everyday.intersection(word[:end] for end in range(3, len(word)))
        forms = {f for s in stems for f in (*language.inflections(s), *language.visiting.forms(s))}
        is_known = word in forms or not self._everyday.isdisjoint(language.either_number(word))
        return word.isalpha() and len(word) > 2 and not is_known and word not in self._everyday

    def _meanings(self, words: Words) -> set[str]:
        """The listed values that the line finds in them already. Any word may be a name."""
        found = self._domain.lexicon.mentions(words, _ANY_DAY)
        return {mention.value for mention in found if mention.type in self._listed_types}

    def _with_everyday_words(self, spelling: Words, wrong: Words) -> Iterator[Words]:
        """The spelling, with the likest of them in place of its strange words."""
        start = next(at for at in range(len(spelling)) if spelling[at:][: len(wrong)] == wrong)
        sound = self._language.phonetics.sounds("".join(wrong))
        for pool in self._sounds:
            nearest = process.extract(sound, pool, scorer=Levenshtein.distance, limit=_NEIGHBOURS)
            for _, _, run in nearest:
                yield (*spelling[:start], *run, *spelling[start + len(wrong) :])

    @cached_property
    def _listed_types(self) -> set[str]:
        return {kind.name for kind in _listed(self._domain)}

    @cached_property
    def _everyday(self) -> frozenset[str]:
        """Every word of the recogniser's, of the language's shared files, and of the domain."""
        language, assent = self._language, self._language.assent
        own = self._domain.spec.model_dump_json(exclude={"misheard", "pronounce"})
        return language.common_words.union(
            self._familiar,
            (run[0] for run in _shared_runs(language)),
            _LETTERS.findall(own.lower()),
            *(kind.vocabulary() for kind in _listed(self._domain)),
            assent.assenting | assent.refusing | assent.wary | assent.like_no,
            language.hesitations,
            language.number_homophones,
        )

    @cached_property
    def _sounds(self) -> list[dict[Words, str]]:
        """Of everyday words, and of pairs of them: "quarter to" is like "quartardo"."""
        sounds = cache(self._language.phonetics.sounds)
        pairs = (run for run in _shared_runs(self._language) if run[1:])
        pools = zip(filter(str.isalpha, self._everyday)), pairs
        return [{run: "".join(map(sounds, run)) for run in sorted(pool)} for pool in pools]
