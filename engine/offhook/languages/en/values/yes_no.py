"""A slot whose value is "yes" or "no"."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from random import Random

from offhook.languages.en.values.pieces import (
    EnglishGrammar,
    EnglishType,
)
from offhook.languages.en.words import words
from offhook.languages.grammar import Found, Meanings, any_of

_PHRASES = {
    "yes": ("yes", "yeah", "yep", "yup", "sure", "of course", "absolutely", "definitely"),
    "no": ("no", "nope", "nah", "not really", "of course not", "absolutely not", "definitely not"),
}
# These answer a question only when nothing else is said.
_SHORT_ANSWERS = {
    "yes": ("I do", "I am", "I have", "I would", "it is", "we do", "we are", "correct", "why not"),
    "no": ("I don't", "I do not", "I'm not", "I am not", "I haven't", "it isn't", "we don't"),
}


def _by_phrase(phrases: Mapping[str, Iterable[str]]) -> dict[str, str]:
    return {" ".join(words(phrase)): value for value, said in phrases.items() for phrase in said}


_ANYWHERE = _by_phrase(_PHRASES)
_ALONE = _by_phrase(_SHORT_ANSWERS)


def _answer(found: Found) -> Meanings:
    if found.text in _ALONE:
        return {_ALONE[found.text]: 1.0} if found.alone else {}
    if found.before == "not" or (found.text == "no" and found.after in ("idea", "problem")):
        return {}
    return {_ANYWHERE[found.text]: 1.0}


class YesNo(EnglishType):
    name = "yes_no"
    max_keys = 1
    _grammar = EnglishGrammar((any_of((*_ANYWHERE, *_ALONE)), _answer))

    def sample(self, random: Random, now: datetime) -> tuple[str, str]:
        value = random.choice(tuple(_PHRASES))
        return random.choice((value, random.choice(_PHRASES[value]))), value

    def from_keys(self, keys: str, now: datetime) -> str | None:
        return {"1": "yes", "2": "no"}.get(keys)
