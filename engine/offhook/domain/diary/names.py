"""What callers call a diary's services and staff: "highlights", "a men's haircut", "Amy"."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import chain, combinations, islice, permutations, product

from offhook.domain.menus.names import alternatives
from offhook.domain.shared import read_shared
from offhook.domain.values.listed import Listed, Synonyms
from offhook.domain.values.name_parts import everyday_names, is_little
from offhook.domain.values.phrase_index import Hit
from offhook.languages.grammar import SURE
from offhook.languages.language import Language
from offhook.languages.value_type import Match, Words

_BRACKETED = re.compile(r"\(([^()]*)\)")
_BETWEEN_PARTS = re.compile(r"(?i)[&+,:]| [-\u2013] |\b(?:and|with|for|inc|incl|including)\b")
_BETWEEN_PAIR = re.compile(r"(?i) (?:&|\+|and) ")
# A longer part is a description, and has too many shorter forms.
_MOST_WORDS = 6
_MOST_WORDINGS = 40
_LONGEST_ANSWER = 5


class Services(Listed):
    def __init__(
        self,
        name: str,
        synonyms: Synonyms,
        language: Language,
        misheard: Synonyms,
        learned: Container[Words] = (),
    ) -> None:
        super().__init__(name, synonyms, language, misheard, service_names, learned)

    @cached_property
    def names(self) -> Mapping[Words, Sequence[str]]:
        """In any form of their last word: "neutered", "wheels aligned"."""
        language, vague = self._language, _shared(self._language)[1]
        found: dict[Words, dict[str, None]] = defaultdict(dict)
        for (*before, last), meant in self.usual_names.items():
            for form in language.visiting.forms(last):
                if before or not (form in language.common_words or form in vague):
                    found[*before, form] |= dict.fromkeys(meant)
        return {name: list(meant) for name, meant in found.items()} | dict(self.usual_names)

    def exact(self, found: Iterable[Hit], sentence: Words) -> list[Match]:
        """Its kind, or whom it is for, may stand anywhere: "my dog needs his booster"."""
        found = self._beside_lengths([*found], sentence)
        matches = [m for m in super().exact(found, sentence) if self.suits(m.value, sentence)]
        sentence = self._without_delays(sentence)
        matched = {at for match in matches for at in range(match.start, match.end)}
        rest = tuple(word for at, word in enumerate(sentence) if at not in matched)
        pieces = _in_other_words(rest, self._language) if matches[1:] else ()
        said = set[str]().union(*(words for _, words in pieces))

        def is_named_further(value: str) -> bool:
            own = (word for word in self.words(value) if not is_little(word, self._language))
            places = {(m.start, m.end) for m in matches if m.value == value}
            rivals = [self.words(m.value) for m in matches if (m.start, m.end) in places]
            shared = (word for word in own if not all(word in rival for rival in rivals))
            return not said.isdisjoint(shared)

        def is_of_their_kind(value: str) -> bool:
            kind = self.words(" ".join(_BRACKETED.findall(value)))
            return bool(kind) and said.union(sentence).issuperset(kind)

        matches = [m for m in matches if not self._is_only_people(m, sentence)]
        # The "vaccine" of "kennel cough vaccine" is no second service.
        ends = {match.end for match in matches if match.weight >= SURE}
        starts = Counter(match.start for match in matches)
        matches = [m for m in matches if m.start not in ends or starts[m.start] == 1]
        for fits in (is_of_their_kind, is_named_further):
            narrowed = {(match.start, match.end) for match in matches if fits(match.value)}
            matches = [m for m in matches if fits(m.value) or (m.start, m.end) not in narrowed]
        return matches

    def _beside_lengths(self, hits: list[Hit], sentence: Words) -> list[Hit]:
        """ "An hour from now" is no part of a name, and "a massage, an hour" no second service."""
        lengths = self._language.visiting.lengths_in(sentence) if hits else {}
        for span, tells_when in lengths.items():
            apart = [hit for hit in hits if hit.end <= span.start or span.stop <= hit.start]
            beyond = [hit for hit in hits if hit.start < span.start or span.stop < hit.end]
            hits = apart if tells_when else beyond or hits
        return hits

    def _without_delays(self, sentence: Words) -> Words:
        """With as many words, but none of a length that tells when."""
        lengths = self._language.visiting.lengths_in(sentence)
        blank = {at for span, tells_when in lengths.items() if tells_when for at in span}
        return tuple("_" if at in blank else word for at, word in enumerate(sentence))

    def _is_only_people(self, match: Match, sentence: Words) -> bool:
        """ "I'll have the kids with me" asks for no kid's cut."""
        said = sentence[match.start : match.end]
        is_bare = not said[1:] and said not in self.phrases and len(sentence) > _LONGEST_ANSWER
        forms = self._language.either_number(said[0])
        return is_bare and self.audience_of(" ".join(forms)) == "child"

    def suits(self, value: str, sentence: Words) -> bool:
        """It is not for another kind of animal than the sentence has."""
        meant, said = self._subjects(self.words(value)), self._subjects(sentence)
        return not (said and meant) or not meant.isdisjoint(said)

    def for_audiences(self, values: Sequence[str], audiences: Mapping[str, bool]) -> list[str]:
        """As they are listed for whom they are for. Where that is unsure, both ways."""
        for audience in sorted(audiences, key=lambda name: not audiences[name]):
            marks = _audiences(self._language).get(audience, frozenset())
            for other in (other for other in self.values if self.audience_of(other) == audience):
                rest = tuple(word for word in self.words(other) if word not in marks)
                if not {*values}.isdisjoint(self.names.get(rest, ())):
                    return [other] if audiences[audience] else list(dict.fromkeys((*values, other)))
        return list(values)

    def audience_of(self, text: str) -> str | None:
        """That which it has a word for."""
        words, groups = self.words(text), _audiences(self._language).items()
        return next((name for name, marks in groups if not marks.isdisjoint(words)), None)

    def without_subjects(self, sentence: Words) -> Words:
        """A word stays that sets one service apart: the "puppy" of "Puppy Party"."""
        return tuple(w for w in sentence if w in self._set_apart or not self._subjects((w,)))

    def without_own_subjects(self, sentence: Words) -> Words:
        """Those that the list names."""
        own = self._subjects(self.words(" ".join(self.values)))
        return tuple(word for word in sentence if own.isdisjoint(self._subjects((word,))))

    @cached_property
    def _set_apart(self) -> set[str]:
        young = read_shared(self._language, "services.yaml").get("young", ())
        forms = ({*self._language.words(" ".join(group))} for group in young)
        return {word for group in forms if group & self.vocabulary() for word in group}

    def told_apart(self, values: Sequence[str], sentence: Words) -> dict[str, set[str]]:
        """Those that the sentence has a word for which fits none of the others, with the words."""
        forms = self._language.either_number
        own = {value: {f for word in self.words(value) for f in forms(word)} for value in values}
        names = [self.words(value) for value in values]
        shared = [word for word in names[0] if all(word in name for name in names)] if names else []
        sentence = self._language.visiting.with_noun(
            self._without_delays(sentence), tuple(shared[-1:])
        )
        found: dict[str, set[str]] = defaultdict(set)
        for piece, like in _in_other_words(sentence, self._language):
            if not (telling := {word for word in piece if not is_little(word, self._language)}):
                continue
            like = like.union(*(group for group in _subjects(self._language) if group & telling))
            for words in (telling, like):
                apart = {w for w in words if sum(w in own[value] for value in own) == 1}
                if len(fitting := [value for value in own if apart & own[value]]) == 1:
                    found[fitting[0]] |= telling
                    break
        return found

    def _subjects(self, words: Words) -> set[int]:
        forms = {form for word in words for form in self._language.either_number(word)}
        return {at for at, names in enumerate(_subjects(self._language)) if names & forms}


def staff_names(values: Sequence[str], language: Language) -> dict[Words, list[str]]:
    """With any spelling of a title or none, and by the first name."""
    titles = _titles(language)
    found: dict[Words, dict[str, None]] = defaultdict(dict)
    for value in values:
        name = language.words(_BRACKETED.sub("", value))
        if not name or not all(word[0].isalpha() for word in name):
            continue
        spellings = titles.get(name[0], ()) if name[1:] else ()
        bare = name[1:] if spellings else name
        titled = [(title, *part) for title in spellings for part in (bare, bare[:1], bare[-1:])]
        plain = [part for part in (bare, bare[:1]) if not language.common_words.issuperset(part)]
        for each in (*titled, *plain):
            found[each][value] = None
    return everyday_names(values, language) | {name: list(meant) for name, meant in found.items()}


def service_names(values: Sequence[str], language: Language) -> dict[Words, list[str]]:
    """Every service that each may be. A whole name in other words beats a part of another."""
    whole: dict[Words, dict[str, None]] = defaultdict(dict)
    partial: dict[Words, dict[str, None]] = defaultdict(dict)
    vague = _shared(language)[1]
    for value in values:
        plain = _BRACKETED.sub("", value)
        # "Massage (60 min)" is also "a 60 min massage".
        turned = (f"{inside} {plain}" for inside in _BRACKETED.findall(value))
        for text in (plain, *turned, *_as_a_pair(plain, language), *alternatives(value).values()):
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
        return any(map(is_telling, name)) or (len(name) > 1 and name in _shared(language)[0])

    def is_package(value: str) -> bool:
        """ "MOT & Service" is not meant by "a service", where each can be had alone."""
        parts = [language.words(part) for part in _BETWEEN_PAIR.split(value)]
        return len(parts) > 1 and all(
            {*partial.get(p, ()), *whole.get(p, ())} - {value} for p in parts
        )

    packages = {*filter(is_package, values)}
    found = {
        name: dict.fromkeys(v for v in meant if v not in packages) or meant
        for name, meant in partial.items()
        if is_name(name)
    }
    found |= {name: meant for name, meant in whole.items() if is_name(name) or name[1:]}
    return {name: list(meant) for name, meant in sorted(found.items())}


def _as_a_pair(name: str, language: Language) -> Iterator[str]:
    """ "MOT & Service" is also "a service and an MOT"."""
    parts = _BETWEEN_PAIR.split(name)
    for first, second in permutations(parts) if len(parts) == 2 else ():
        yield from (language.both((first, each)) for each in (second, language.one(second)))


def _in_other_words(sentence: Words, language: Language) -> Iterator[tuple[Words, set[str]]]:
    """Each piece of it, with the words that a list may have for that."""
    alike = _shared(language)[0]
    for piece in _pieces(sentence, language):
        forms = {form for word in piece for form in language.either_number(word)}
        yield piece, forms.union(*alike.get(piece, ()))


def _pieces(name: Words, language: Language) -> Iterator[Words]:
    """The longest runs that have like words, and the single words between them."""
    alike = _shared(language)[0]
    while name:
        ends = range(min(len(name), _MOST_WORDS), 0, -1)
        end = next((end for end in ends if name[:end] in alike), 1)
        yield name[:end]
        name = name[end:]


def _shortened(part: Words, language: Language) -> Iterator[Words]:
    if len(part) > _MOST_WORDS:
        return
    *before, last = part
    for count in range(len(part)):
        for kept in combinations(before, count):
            yield from _reworded((*kept, last), language)
    yield from (name for end in range(2, len(part)) for name in _reworded(part[:end], language))
    # "Claws" is as much a nail clip as "nails" is.
    same = _shared(language)[0]
    yield from ((word,) for word in before)
    whom = frozenset[str]().union(*_audiences(language).values())
    yield from (name for word in before if word not in whom for name in same.get((word,), ()))


def _reworded(name: Words, language: Language) -> Iterator[Words]:
    """Itself first, and then with like words in place of its own."""
    alike = _shared(language)[0]
    pieces = [(piece, *alike.get(piece, ())) for piece in _pieces(name, language)]
    return (tuple(chain(*way)) for way in islice(product(*pieces), _MOST_WORDINGS))


@cache
def _shared(language: Language) -> tuple[Mapping[Words, tuple[Words, ...]], frozenset[str]]:
    shared = read_shared(language, "services.yaml")
    groups = (dict.fromkeys(map(language.words, group)) for group in shared.get("alike", ()))
    alike = {one: tuple(o for o in group if o != one) for group in groups for one in group}
    equal = dict(alike)
    for narrow, broad in shared.get("kinds", ()):
        own, wider = language.words(narrow), language.words(broad)
        alike[own] = (*alike.get(own, ()), wider, *equal.get(wider, ()))
    return alike, frozenset(shared.get("vague", ())).union(*_subjects(language))


@cache
def _subjects(language: Language) -> tuple[frozenset[str], ...]:
    groups = read_shared(language, "services.yaml").get("subjects", ())
    return tuple(frozenset(language.words(" ".join(group))) for group in groups)


@cache
def _audiences(language: Language) -> Mapping[str, frozenset[str]]:
    groups = read_shared(language, "services.yaml").get("audiences", {})
    return {name: frozenset(language.words(" ".join(group))) for name, group in groups.items()}


@cache
def _titles(language: Language) -> Mapping[str, Words]:
    groups = read_shared(language, "services.yaml").get("titles", ())
    return {title: tuple(group) for group in groups for title in group}
