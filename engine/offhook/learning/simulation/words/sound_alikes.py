"""What a word may be heard as, by its language's phonetics."""

from functools import lru_cache
from math import exp
from random import Random
from string import ascii_lowercase
from typing import Literal

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from offhook.domain.model import Domain
from offhook.domain.values.listed import Listed
from offhook.learning.simulation.words.phrasebook import phrasebook

_SHORTLIST, _KEPT = 24, 6
# A likeness is e times less probable for this much more distance.
_SPREAD = 0.35
# A recogniser expects a numeral among numerals, and is primed with the domain's values.
_OF_ITS_KIND = 0.6

# A name is one that the recogniser does not know.
Sort = Literal["word", "letter", "name"]
Likenesses = tuple[tuple[str, ...], tuple[float, ...]]


class SoundAlikes:
    def __init__(self, domain: Domain) -> None:
        language = domain.language
        self._phonetics, self._letters = language.phonetics, phrasebook(language).letters
        kinds = [slot.type for slot in domain.slots.values()]
        self._families = [language.number_words] + [
            frozenset(word for value in kind.values for word in language.words(value))
            for kind in kinds
            if isinstance(kind, Listed)
        ]
        calendar = (kind.vocabulary() for kind in kinds if kind.name in ("date", "time"))
        known = language.common_words.union(*self._families, *calendar)
        self._sounds = {w: self._phonetics.sounds(w) for w in sorted(known) if w.isalpha()}
        self._of = lru_cache(maxsize=4096)(self._likenesses)

    def is_known(self, word: str) -> bool:
        return word in self._sounds

    def draw(self, word: str, sort: Sort, random: Random) -> str:
        return random.choices(*self._of(word, sort))[0]

    def _likenesses(self, word: str, sort: Sort) -> Likenesses:
        sounds, distance = self._phonetics.sounds, self._phonetics.distance
        if sort == "letter" and word in self._letters:
            said = sounds(self._letters[word])
            costs = {other: distance(sounds(name), said) for other, name in self._letters.items()}
        elif sort != "name":
            said = sounds(word)
            kin = {other for family in self._families if word in family for other in family}
            near = process.extract(
                said, self._sounds, scorer=Levenshtein.distance, limit=_SHORTLIST
            )
            costs = {
                other: distance(sounded, said) - _OF_ITS_KIND * (other in kin)
                for sounded, _, other in near
            }
        else:
            said = sounds(word)
            costs = {other: distance(sounds(other), said) for other in _respellings(word)}
        best = sorted(costs.keys() - {word}, key=lambda other: (costs[other], other))[:_KEPT]
        return tuple(best), tuple(exp(-costs[other] / _SPREAD) for other in best)


def _respellings(word: str) -> set[str]:
    """With one letter changed or lost."""
    cuts = [(word[:at], word[at + 1 :]) for at in range(len(word))]
    return {start + letter + end for start, end in cuts for letter in ("", *ascii_lowercase)} - {""}
