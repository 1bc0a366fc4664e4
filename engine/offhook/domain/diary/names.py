"""What callers call the services of a price list: "highlights", "a men's haircut"."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import chain, combinations, islice, product

from offhook.domain.menus.names import alternatives
from offhook.domain.shared import read_shared
from offhook.domain.values.name_parts import is_little
from offhook.languages.language import Language
from offhook.languages.value_type import Words

_BRACKETED = re.compile(r"\(([^()]*)\)")
_BETWEEN_PARTS = re.compile(r"(?i)[&+,:]| [-\u2013] |\b(?:and|with|for|inc|incl|including)\b")
# A longer part is a description, and has too many shorter forms.
_MOST_WORDS = 6
_MOST_WORDINGS = 40


def service_names(values: Iterable[str], language: Language) -> dict[Words, list[str]]:
    """Every service that each may be. A whole name in other words beats a part of another."""
    whole: dict[Words, dict[str, None]] = defaultdict(dict)
    partial: dict[Words, dict[str, None]] = defaultdict(dict)
    vague = _shared(language)[1]
    for value in values:
        plain = _BRACKETED.sub("", value)
        # "Massage (60 min)" is also "a 60 min massage".
        turned = (f"{inside} {plain}" for inside in _BRACKETED.findall(value))
        for text in (plain, *turned, *alternatives(value).values()):
            for name in _reworded(language.words(text), language):
                whole[name][value] = None
                whole[tuple(w for w in name if not is_little(w, language))][value] = None
        for part in filter(None, map(language.words, _BETWEEN_PARTS.split(plain))):
            for name in _shortened(part, language):
                partial[name][value] = None

    def is_telling(word: str) -> bool:
        plain = word in vague or word in language.number_words or word[0].isdigit()
        return not (plain or is_little(word, language))

    def is_name(name: Words) -> bool:
        if not name or is_little(name[0], language):
            return False
        # "Blow dry" is one, though neither of its words is.
        return any(map(is_telling, name)) or name in _shared(language)[0]

    found = {name: meant for name, meant in partial.items() if is_name(name)}
    found |= {name: meant for name, meant in whole.items() if is_name(name) or name[1:]}
    return {name: list(meant) for name, meant in sorted(found.items())}


def _shortened(part: Words, language: Language) -> Iterator[Words]:
    if len(part) > _MOST_WORDS:
        return
    *before, last = part
    for count in range(len(part)):
        for kept in combinations(before, count):
            yield from _reworded((*kept, last), language)
    yield from (part[:end] for end in range(2, len(part)))
    yield from ((word,) for word in before)


def _reworded(name: Words, language: Language) -> Iterator[Words]:
    """Itself first, and then with like words in place of its own."""
    alike, pieces = _shared(language)[0], []
    while name:
        end = next((end for end in range(len(name), 0, -1) if name[:end] in alike), 1)
        pieces.append((name[:end], *alike.get(name[:end], ())))
        name = name[end:]
    return (tuple(chain(*way)) for way in islice(product(*pieces), _MOST_WORDINGS))


@cache
def _shared(language: Language) -> tuple[Mapping[Words, tuple[Words, ...]], frozenset[str]]:
    shared = read_shared(language, "services.yaml")
    groups = (dict.fromkeys(map(language.words, group)) for group in shared.get("alike", ()))
    alike = {one: tuple(o for o in group if o != one) for group in groups for one in group}
    return alike, frozenset(shared.get("vague", ()))
