"""The parts of a menu's names by which callers also call things: "a korma", "with mayo"."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import chain

from offhook.domain.item_phrases import item_phrases, item_specs
from offhook.domain.model import Domain
from offhook.domain.values.listed import Listed
from offhook.domain.values.name_parts import is_little, runs
from offhook.languages.language import Language
from offhook.languages.value_type import Words

# A word is clipped to no fewer letters than this, and loses at least as many.
_CLIPPED = 4
# "How much is a korma?" is answered for each of so many.
MOST_ASKED_ABOUT = 3


def short_names(domain: Domain, slot: str) -> Mapping[Words, tuple[str, ...]]:
    """The values that each run of words may be short for, in the menu's order."""
    found: dict[Words, dict[str, None]] = defaultdict(dict)
    sides = _sides(domain, slot)
    for value, name in _names(domain, slot):
        for short in (s for s in _shortened(name, domain.language) if (value, s) not in sides):
            if short == name or not _is_a_count(short, name, domain, slot):
                found[short][value] = None
    if menu := domain.menus.get(slot):
        for words, category in menu.category_names.items():
            found[words] = dict.fromkeys(menu.categories[category]) | found[words]
        for number, dishes in menu.numbers.items():
            found[domain.language.words(numbered(number))] = dict.fromkeys(dishes)
    return {words: tuple(values) for words, values in found.items()}


def _sides(domain: Domain, slot: str) -> set[tuple[str, Words]]:
    """ "Fried rice" is a dish of its own, so it is no name for the "Duck with Fried Rice"."""
    names, language = [*_names(domain, slot)], domain.language
    whole, cues = {name for _, name in names}, item_phrases(language).kinds(language)
    return {
        (value, short)
        for value, name in names
        for at in range(1, len(name))
        if cues.get(name[at : at + 1]) == "with" and name[at + 1 :] in whole
        for short in _shortened(name[at + 1 :], language)
    }


def _is_a_count(short: Words, name: Words, domain: Domain, slot: str) -> bool:
    """The "two" of "Meal for Two", or any figure where the dishes have numbers of their own."""
    language, menu = domain.language, domain.menus.get(slot)
    if not all(word in language.number_words or word.isdecimal() for word in short):
        return False
    before = name[: name.index(short[0])] if short[0] in name else name[:-1]
    return bool(menu and menu.numbers) or (bool(before) and is_little(before[-1], language))


def numbered(number: str) -> str:
    return f"#{number}" if number[0].isdigit() else number


def called(names: Mapping[Words, tuple[str, ...]], said: Words) -> tuple[str, ...]:
    """By `short_names`, or by several in a row that all fit: "lamb curry"."""
    if said in names or not said[1:]:
        return names.get(said, ())
    for cut in range(len(said) - 1, 0, -1):
        if said[:cut] in names:
            rest = called(names, said[cut:])
            return tuple(name for name in names[said[:cut]] if name in rest)
    return ()


def spoken_of(
    names: Mapping[Words, tuple[str, ...]], said: Words, language: Language
) -> tuple[range, tuple[str, ...]]:
    """The last name after an article that fits only a few dishes: "the korma"."""
    cues = item_phrases(language).cues
    articles = {*cues.get("a", ()), *cues.get("the", ())}
    for at in (at for at in reversed(range(1, len(said))) if said[at - 1] in articles):
        end = next((n for n in range(len(said), at, -1) if said[at:n] in names), at)
        if 0 < len(meant := names.get(said[at:end], ())) <= MOST_ASKED_ABOUT:
            return range(at, end), meant
    return range(0), ()


def general_names(domain: Domain, head: str) -> Mapping[Words, set[str]]:
    """Words that several names have, or that the menu gives as several items' kind."""
    found: dict[Words, set[str]] = defaultdict(set)
    for words, names in short_names(domain, head).items():
        found[words].update(names)
    tables = (domain.tables.get(spec.table or "", ()) for spec in item_specs(domain))
    for row in chain.from_iterable(tables):
        cells = (words for words in map(domain.language.words, row.values()) if len(words) == 1)
        for (word,) in cells:
            for form in (word, *domain.language.inflections(word)):
                found[(form,)].add(row.get(head, ""))
    return {words: names for words, names in found.items() if len(names) > 1}


def loose_names(domain: Domain, slot: str) -> Mapping[Words, str]:
    """Names whose little word is left out or misplaced: "bacon lettuce tomato"."""
    found = {}
    for value, name in _names(domain, slot):
        little = [word for word in name[1:-1] if is_little(word, domain.language)]
        rest = tuple(word for word in name if word not in little)
        if len(little) == 1 and rest[2:]:
            found[rest] = value
            found |= {(*rest[:at], *little, *rest[at:]): value for at in range(1, len(rest))}
    return found


def _names(domain: Domain, slot: str) -> Iterator[tuple[str, Words]]:
    listed = domain.types[slot]
    for value, synonyms in listed.synonyms.items() if isinstance(listed, Listed) else ():
        yield from ((value, domain.language.words(name)) for name in (value, *synonyms))


def _shortened(name: Words, language: Language) -> Iterator[Words]:
    for *first, last in runs(name, language):
        clipped = (last[:length] for length in range(_CLIPPED, len(last) - _CLIPPED + 1))
        rare = (form for form in clipped if form not in language.common_words)
        yield from ((*first, form) for form in (last, *language.inflections(last), *rare))
