"""Which values a recogniser may misspell, and which of its spellings are safe to take for them."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from functools import cache

from offhook.domain.model import Domain
from offhook.domain.shared import SHARED
from offhook.domain.values.learned import LearnedSpellings
from offhook.domain.values.listed import Listed
from offhook.domain.values.sound_index import differing
from offhook.languages.language import Language
from offhook.languages.value_type import Words
from offhook.trained import Spellings

MOST_VALUES = 200
_MOST_SPELLINGS = 8
_MOST_WORDS, _MOST_LETTERS = 5, 50
_LEAST_LETTERS = 4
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
    everyday = f" {' '.join(sorted(_everyday_words(domain, familiar)))} "
    known, words = LearnedSpellings(everyday_words=everyday), domain.language.words
    counted = {value: Counter(map(words, spellings)) for value, spellings in heard.items()}
    # Without spaces, as they are looked up.
    owners = Counter(key for own in counted.values() for key in {"".join(each) for each in own})
    safe = {
        value: [
            spelling
            for spelling, _ in own.most_common()
            if owners["".join(spelling)] == 1 and _is_safe(spelling, value, domain, known)
        ][:_MOST_SPELLINGS]
        for value, own in counted.items()
    }
    of_values = {value: [*map(" ".join, own)] for value, own in safe.items() if own}
    return Spellings(of_values=of_values, everyday_words=everyday) if of_values else Spellings()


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


def _is_safe(spelling: Words, value: str, domain: Domain, known: LearnedSpellings) -> bool:
    name = domain.language.words(_BRACKETED.sub(" ", value))
    wrong, right = differing(spelling, name)
    new = set(wrong) - set(name)
    if not (new and right and len("".join(spelling)) >= _LEAST_LETTERS):
        return False
    if not all(known.is_strange(word, domain.language) for word in new):
        return False
    # "Chai latte" holds a latte however it is spelled.
    return _values_in(spelling, domain) <= _values_in(name, domain) | {value}


def _values_in(words: Words, domain: Domain) -> set[str]:
    """The listed ones that the line finds already, also by their sound."""
    listed = {kind.name for kind in _listed(domain)}
    return {each.value for each in domain.lexicon.mentions(words, _ANY_DAY) if each.type in listed}


def _everyday_words(domain: Domain, familiar: Collection[str]) -> frozenset[str]:
    """Every word of the recogniser's, of the language's, and of the domain's."""
    language, assent = domain.language, domain.language.assent
    own = domain.spec.model_dump_json(exclude={"misheard", "pronounce"})
    return language.common_words.union(
        familiar,
        _shared_words(language),
        _LETTERS.findall(own.lower()),
        *(kind.vocabulary() for kind in _listed(domain)),
        assent.assenting | assent.refusing | assent.wary | assent.like_no,
        language.hesitations,
        language.number_homophones,
    )


@cache
def _shared_words(language: Language) -> frozenset[str]:
    files = (SHARED / language.code).rglob("*")
    texts = (file.read_text("utf-8") for file in files if file.suffix in (".yaml", ".txt", ".lst"))
    return frozenset(_LETTERS.findall(" ".join(texts).lower()))
