"""Mishears a sentence, as the short scored list that a recogniser would give.

benchmarks/word_errors.py sets these lists beside a real recogniser's.
"""

import re
from datetime import datetime
from math import exp
from random import Random
from typing import NamedTuple

from offhook.acts import Hypothesis, NBest
from offhook.domain.model import Domain
from offhook.learning.simulation.typical import noise_for, typical_turns
from offhook.learning.simulation.words.mouth import Mouth
from offhook.learning.simulation.words.phrasebook import phrasebook
from offhook.learning.simulation.words.sound_alikes import Sort, SoundAlikes
from offhook.nbest import best_first

# How readily a word slips, beside an ordinary one.
_NAME, _LETTER, _FUNCTION, _NUMERAL = 4.0, 0.6, 0.6, 0.6
# The share of slips that change the best reading: understanding mends or ignores the rest.
_HARMFUL = 0.45
_DROPPED, _INSERTED = 0.15, 0.1
# How often a word fares as it always does from this caller.
_AS_USUAL = 0.5
# How often the word that was said is anywhere in the list, once it has slipped.
_RECOVERED = 0.55
# Gamma distributions of how far a hearing is behind the best: one that mends a slip, and any other.
_BEHIND_IF_RIGHT, _BEHIND_IF_WRONG = (1.2, 1.3), (2.2, 1.8)
_RIVALS, _MOST_HEARINGS = 3, 4
_TYPICAL_CALLS = 20

_WORD = re.compile(r"([^\W\d_]+(?:'[^\W\d_]+)?)")


class _Word(NamedTuple):
    plain: str
    sort: Sort
    risk: float


class WordErrors:
    def __init__(self, domain: Domain, now: datetime) -> None:
        self._language, self._alikes = domain.language, SoundAlikes(domain)
        self._strays = phrasebook(domain.language).strays
        mouth, random = Mouth(domain, now), Random(0)
        typical = (
            mouth.sentence(acts, intent, (), random)
            for _ in range(_TYPICAL_CALLS)
            for acts, intent in typical_turns(domain, random, now)
        )
        self._exposures = [
            _HARMFUL * sum(word.risk for word in self._words(_WORD.split(text)).values())
            for text in typical
        ]

    def noise_for(self, error_rate: float) -> float:
        """At which about this share of typical turns get a wrong best reading."""
        return noise_for(error_rate, self._exposures)

    def hear(self, text: str, noise: float, caller: str, random: Random) -> NBest:
        """`caller` is any name for the voice, whose words tend to fare alike each time."""
        if not noise:
            return (Hypothesis(text),)
        said = _WORD.split(text)
        best, words = list(said), self._words(said)
        for at, word in words.items():
            luck = Random(f"{caller} {word.plain}") if random.random() < _AS_USUAL else random
            if luck.random() >= exp(-noise * word.risk):
                best[at] = self._slip(said[at], word, luck)
        slipped = [at for at in words if best[at] != said[at]]
        rivals = [
            (at, said[at], _BEHIND_IF_RIGHT) for at in slipped if random.random() < _RECOVERED
        ]
        # A recogniser is least sure where it has gone wrong.
        doubts = [word.risk * (1 + 3 * (at in slipped)) for at, word in words.items()]
        for at in random.choices(list(words), doubts, k=_RIVALS) if words else ():
            rivals.append((at, self._slip(said[at], words[at], random), _BEHIND_IF_WRONG))
        scores = {_written(best): 0.0}
        for at, other, behind in rivals:
            hearing = _written([*best[:at], other, *best[at + 1 :]])
            scores.setdefault(hearing, -random.gammavariate(*behind))
        return best_first(Hypothesis(*pair) for pair in scores.items())[:_MOST_HEARINGS]

    def _words(self, pieces: list[str]) -> dict[int, _Word]:
        """By their places: every other piece is what lies between two words."""
        return {
            at: self._word(pieces[at], hyphened="-" in (pieces[at - 1], pieces[at + 1]))
            for at in range(1, len(pieces), 2)
        }

    def _word(self, written: str, hyphened: bool) -> _Word:
        plain = written.lower().replace("'", "")
        if len(plain) == 1 and hyphened:
            return _Word(plain, "letter", _LETTER)
        if plain in self._language.number_words:
            return _Word(plain, "word", _NUMERAL)
        if plain in self._language.function_words or len(plain) == 1:
            return _Word(plain, "word", _FUNCTION)
        if written.istitle() and not self._alikes.is_known(plain):
            return _Word(plain, "name", _NAME)
        return _Word(plain, "word", 1.0)

    def _slip(self, written: str, word: _Word, random: Random) -> str:
        way = random.random()
        if word.sort != "name" and way < _DROPPED:
            return ""
        if word.sort == "word" and way < _DROPPED + _INSERTED:
            return f"{random.choice(self._strays)} {written}"
        other = self._alikes.draw(word.plain, word.sort, random)
        return other.capitalize() if written[0].isupper() else other


def _written(pieces: list[str]) -> str:
    text = re.sub(r"([ ,-])\1+| (?=[,.])", r"\1", "".join(pieces)).lstrip(" ,-")
    return text if any(map(str.isalnum, text)) else ""
