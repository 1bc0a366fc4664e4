"""The parts of listed names by which callers also call things."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, pairwise

from offhook.domain.shared import read_shared
from offhook.languages.language import Language
from offhook.languages.value_type import Words

_BETWEEN_PARTS = re.compile(r"[/(),]| [-\u2013] ")
# A word that ends so many of a list's names, and most of them, is its brand: "... Caltrain".
_BRANDED = 3
# Anything longer is a description, whose runs would be too many.
MOST_WORDS = 10


def runs(name: Words, language: Language) -> Iterator[Words]:
    """Each run of its words that could stand for it, the whole included."""
    # "All toppings" and "no milk" are not what their last words are.
    whole = len(name) == 2 and is_little(name[0], language)
    for start, end in () if whole else combinations(range(len(name) + 1), 2):
        if not (is_little(name[start], language) or is_little(name[end - 1], language)):
            yield name[start:end]


def is_little(word: str, language: Language) -> bool:
    return word in language.function_words and word not in language.number_words


def everyday_names(values: Sequence[str], language: Language) -> dict[Words, list[str]]:
    """What proper names are called in a sentence, and every value that each may be."""
    stations, kinds, sides = _generic(language)
    spelt = ((value, language.words(value)) for value in values if not value.islower())
    proper = {value: name for value, name in spelt if 0 < len(name) <= MOST_WORDS}
    bare = {value: _without(stations, name) for value, name in proper.items()}
    last_words = Counter(
        name[-1:] for value, name in bare.items() if name[1:] and name != proper[value]
    )
    brands = {w for w, count in last_words.items() if count >= _BRANDED and 2 * count > len(bare)}
    endings = (*stations, *brands)
    loose = kinds | {word for ending in endings for word in ending}

    whole: dict[Words, list[str]] = defaultdict(list)
    partial: dict[Words, set[str]] = defaultdict(set)
    sideless: dict[Words, set[str]] = defaultdict(set)
    holders: dict[Words, set[str]] = defaultdict(set)
    for value in proper:
        for name in {bare[value], _without(endings, bare[value])}:
            whole[name].append(value)
        for run in runs(proper[value], language):
            holders[run].add(value)
        parts = [language.words(part) for part in _BETWEEN_PARTS.split(value)]
        for found, droppable in ((partial, loose), (sideless, loose | sides)):
            for name in (name for part in parts for name in _trimmed(part, droppable, language)):
                if _is_telling(name, loose | sides, language):
                    found[name].add(value)
    # "El Cerrito" is as much "El Cerrito del Norte" as it is "El Cerrito Plaza".
    fitting = {name: sorted(meant | holders[name]) for name, meant in (partial | sideless).items()}
    short = {name: meant for name, meant in fitting.items() if name in partial or meant[1:]}
    telling = {n: meant for n, meant in whole.items() if _is_telling(n, frozenset(), language)}
    return dict(sorted((short | telling).items()))


@cache
def _generic(language: Language) -> tuple[tuple[Words, ...], frozenset[str], frozenset[str]]:
    listed = read_shared(language, "places.yaml")
    stations = tuple(map(language.words, listed.get("stations", ())))
    return stations, frozenset(listed.get("kinds", ())), frozenset(listed.get("sides", ()))


def _without(endings: Sequence[Words], name: Words) -> Words:
    lengths = (len(end) for end in endings if name[-len(end) :] == end and name[len(end) :])
    return name[: len(name) - max(lengths, default=0)]


def _trimmed(name: Words, droppable: frozenset[str], language: Language) -> Iterator[Words]:
    """It is cut only beside a word that can be dropped, so "San Jose" is never "San"."""
    inner = (at for at, pair in enumerate(pairwise(name), 1) if droppable.intersection(pair))
    for start, end in combinations((0, *inner, len(name)), 2):
        run = name[start:end]
        if run and (run == name or run in runs(name, language)):
            yield run
            # "Oakland Airport".
            if len(run) > 2 and droppable.issuperset(run[-2:]):
                yield (*run[:-2], run[-1])


def _is_telling(name: Words, generic: frozenset[str], language: Language) -> bool:
    """ "Sixteenth Street" is a name, but neither of its words is."""
    own = [word for word in name if word not in generic]
    numbered = [word for word in own if word in language.number_words or word[0].isdigit()]
    if numbered:
        return name[-1] not in numbered or any(
            word not in numbered and word not in language.common_words for word in own
        )
    return any(len(word) > 2 and word not in language.common_words for word in own)
