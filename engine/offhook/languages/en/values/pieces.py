"""What the English value types share."""

from collections.abc import Iterable
from datetime import datetime

from offhook.languages.en import numerals
from offhook.languages.en.words import words
from offhook.languages.grammar import Grammar, any_of, word_set
from offhook.languages.value_type import Match, ValueType, Words

FILLERS = word_set("uh um er erm ah hmm well please thanks okay so its just")
# What recognisers write for a number said on its own.
HOMOPHONES = {"won": 1, "to": 2, "too": 2, "tree": 3, "for": 4, "fore": 4, "ate": 8}
# After a number, these show that it counts something, and so is no hour or year.
COUNTED = word_set(
    """people person persons passenger passengers adult adults child children kid kids guest guests
    traveler travelers ticket tickets seat seats bag bags room rooms minute minutes day days week
    weeks nights month months year years dollar dollars pounds euros ounce ounces percent way"""
)

UNIT = any_of(numerals.UNITS)
_UNIT_ORDINAL = any_of(word for word, n in numerals.ORDINALS.items() if n < 10)
_TENS = any_of(numerals.TENS)
TWO_DIGIT = rf"(?:{_TENS}(?: {UNIT}\b|\b(?! {_UNIT_ORDINAL}\b))|{any_of(numerals.TEENS)})"
SMALL = rf"(?:{TWO_DIGIT}|{UNIT}|\d\d?)"
ORDINAL = rf"(?:{_TENS} {_UNIT_ORDINAL}|{any_of(numerals.ORDINALS)})"
_HUNDREDS = rf"(?:(?:a|{SMALL}) hundred(?: (?:and )?{SMALL})?|\d{{3}}|{SMALL})"
CARDINAL = (
    rf"(?:(?:(?:a|{_HUNDREDS}) (?:million|thousand)(?: and)? ){{0,2}}"
    rf"(?:(?:a|{_HUNDREDS}) (?:million|thousand)|{_HUNDREDS})|\d{{1,{numerals.MAX_DIGITS}}}|zero)"
)


class EnglishGrammar(Grammar):
    fillers = FILLERS


class EnglishType(ValueType):
    words = staticmethod(words)
    _grammar: Grammar

    def find(self, words: Words, now: datetime) -> Iterable[Match]:
        return self._grammar.find(words, now)

    def vocabulary(self) -> frozenset[str]:
        return self._grammar.vocabulary
