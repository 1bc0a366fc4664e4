"""Counts: "twenty one", "a couple", "me and my wife"."""

import re
from collections.abc import Iterable
from datetime import datetime
from functools import cache
from random import Random

from offhook.acts import Problem
from offhook.languages.composition import Composition, by_span, marked
from offhook.languages.en import numerals
from offhook.languages.en.fluency import is_figure
from offhook.languages.en.values import amounts, party
from offhook.languages.en.values.pieces import (
    CARDINAL,
    COUNTED,
    HOMOPHONES,
    EnglishComposition,
    EnglishGrammar,
    EnglishType,
    corrections,
)
from offhook.languages.grammar import Found, Grammar, Meanings, Rule, any_of, word_set
from offhook.languages.value_type import UNFINISHED, Match, SlotLimits, Words

_ONE_PERSON = ("her", "him", "hers", "his", "mine", "for her", "for him", "herself", "himself")
_NOBODY = ("nobodys", "nobody is", "no ones", "no one is", "nobody")
# Each phrase's number, and its weight within a sentence.
_IDIOMS = {
    **dict.fromkeys(("just me", "only me", "just myself", "only myself", "yours truly"), (1, 1.0)),
    **dict.fromkeys(("both of us", "both of them", "us both", "the pair of us"), (2, 1.0)),
    **dict.fromkeys(("nobody but me", "no one but me", "me myself and i"), (1, 1.0)),
    **dict.fromkeys(("just for me", "only for me", "only i", "by myself", "on my own"), (1, 0.8)),
    **dict.fromkeys(("alone", "solo", "myself", "a single", "an adult"), (1, 0.5)),
    **dict.fromkeys(("a couple", "a couple of", "a pair", "a pair of"), (2, 0.8)),
    **dict.fromkeys(("just meself", "only meself", "just for meself", "on me own"), (1, 1.0)),
    **{f"{only} {whose}": (1, 0.0) for only in ("just", "only") for whose in _ONE_PERSON},
    **{f"its {only} {whom}": (1, 1.0) for only in ("just", "only") for whom in ("her", "him")},
    **dict.fromkeys(("nobody else", "no one else"), (1, 0.0)),
    **{f"{none} {how} with me": (1, 1.0) for none in _NOBODY for how in ("coming", "going")},
    **dict.fromkeys(("by herself", "by himself", "on her own", "on his own"), (1, 0.8)),
    "meself": (1, 0.5),
    "none": (0, 0.3),
    "me": (1, 0.0),
}
# "One" after these is a pronoun, as in "the later one".
_POINTING = frozenset(numerals.ORDINALS) | word_set(
    """that this which the no any other another next last later earlier early late cheaper cheapest
    different same right wrong good new better morning afternoon evening night"""
)
_NO_UNIT_OF_ONE = word_set("way moment second sec minute tick")
# These come with a party, and are not of it.
_SEATING = re.compile(
    r"(?:(?:high|baby|booster|car) (?:chair|seat)|highchair|booster|stroller|pram|pushchair"
    r"|wheelchair|crib|cot)s?\b"
)
_BELONGINGS = re.compile(r"(?:dog|cat|pet|bag|suitcase|bike|bicycle)s?\b")
_COURTESY = "(?:ta|cheers|love|dear|mate|pet|maam|sir)"
# Before these, "just the one" points at something: "just the one at nine".
_DESCRIBING = word_set(
    """at around about after before in on with by near that thats which who where you youve leaving
    going arriving departing way time thing question more"""
)
_AMOUNT = re.compile(rf"-?\d{{1,{numerals.MAX_DIGITS}}}(?:\.\d{{1,{numerals.MAX_DIGITS}}})?")


def _cardinal(found: Found) -> Meanings:
    if re.search(r"(?:hundred|thousand|million) and (?:a|three) (?:half|quarter)", found.text):
        # "A million and a half" has half of a million, not of one.
        return {}
    amount = amounts.quantity(found.text.removeprefix("minus "))
    value = amounts.plainly(-amount if found["minus"] else amount)
    following = " ".join(found.words[found.end : found.end + 2])
    brought = found.before in ("and", "with", "plus") and _BELONGINGS.match(following)
    if brought or _SEATING.match(following):
        return {value: 0.1}
    if found.text == "one" and found.after not in COUNTED - _NO_UNIT_OF_ONE:
        idiom = found.before in _POINTING or found.after in _NO_UNIT_OF_ONE
        return {value: 0.1 if idiom else 1.0}
    return {value: 0.1 if found.after in ("am", "pm", "oclock") else 1.0}


def _scaled(found: Found) -> Meanings:
    amount = amounts.scaled(found)
    return {} if amount is None else {amounts.plainly(amount): 1.0}


def _corrected(found: Found) -> Meanings:
    meant = tuple((amounts.with_part(found) or "").split())
    # "Seven fifteen" is no one number, and "two hundred fifty" is.
    return by_span(_grammars()[0].find(meant, found.now)).get((0, len(meant)), {})


def _idiom(found: Found) -> Meanings:
    number, weight = _IDIOMS[found.text]
    if found.text.endswith(" her") and found.after not in ("", "im", "i", "please", "going"):
        # "It's just her sisters".
        return {}
    weight = 1.0 if found.alone else weight
    return {str(number): weight} if weight else {}


def _the_one(found: Found) -> Meanings:
    return {} if found.after in _DESCRIBING or is_figure(found.after) else {"1": 1.0}


def _homophone(found: Found) -> Meanings:
    value = str(HOMOPHONES[found.text])
    if found.alone:
        return {value: 0.9}
    counts = found.after in COUNTED and (found.after.endswith("s") or found.after == "people")
    if counts or (found.before in ("for", "of") and found.after in ("", "please")):
        return {value: 0.3}
    return {}


_RULES: tuple[Rule, ...] = (
    (
        rf"(?P<minus>minus )?{CARDINAL}(?: point{amounts.DECIMALS}| and {amounts.FRACTION})?",
        _cardinal,
    ),
    (r"\d{1,9}\.\d{1,6}", lambda found: {found.text.rstrip("0").rstrip(".") or "0": 0.5}),
    (amounts.SCALED, _scaled),
    (amounts.LOOSE, lambda _: {UNFINISHED: 1.0}),
    (rf"(?:(?<=just the )|(?<=only the ))one(?: {_COURTESY})?", _the_one),
    (any_of(_IDIOMS), _idiom),
    (any_of(HOMOPHONES), _homophone),
)


@cache
def _grammars() -> tuple[Grammar, Composition]:
    """Compiled only for a line that counts something."""
    built = corrections([(amounts.PART, _corrected)])
    return EnglishGrammar(*_RULES), EnglishComposition(*built)


class Amount(EnglishType):
    """What numbers and money share: a scale, limits and the keypad."""

    def __init__(self, limits: SlotLimits) -> None:
        self._min = limits.min or 0
        self._max = limits.max
        self.max_keys = 6 if limits.max is None else len(str(limits.max))

    def problem(self, value: str, now: datetime) -> Problem | None:
        amount = self.position(value)
        if amount is None:
            return "vague" if value == UNFINISHED else None
        if amount < self._min:
            return "too_small"
        return "too_large" if self._max is not None and amount > self._max else None

    def position(self, value: str) -> float | None:
        return float(value) if _AMOUNT.fullmatch(value) else None

    def from_keys(self, keys: str, now: datetime) -> str | None:
        return str(int(keys)) if re.fullmatch(r"[0-9]{1,12}", keys) else None

    def _draw(self, random: Random, usual_spread: int) -> int:
        """An allowed whole amount, most often a small one."""
        high = self._min + 10 * usual_spread if self._max is None else self._max
        low = min(self._min or 1, high)
        return random.randint(low, min(high, low + usual_spread) if random.random() < 0.8 else high)


class Number(Amount):
    name = "number"

    def __init__(self, limits: SlotLimits) -> None:
        super().__init__(limits)
        self._grammar, self._composition = _grammars()

    def vocabulary(self) -> frozenset[str]:
        return super().vocabulary() | party.VOCABULARY

    def _find(self, words: Words, now: datetime) -> list[Match]:
        plain = party.with_parties(self._grammar.find(words, now), words)
        return marked(self._composed(plain, words, now), plain)

    def find(self, words: Words, now: datetime) -> Iterable[Match]:
        for match in super().find(words, now):
            yield match
            span = words[match.start : match.end]
            if not party.PEOPLE.isdisjoint(span):
                # A domain may count adults and children apart.
                for index, word in enumerate(span, match.start):
                    if word in numerals.UNITS or word in ("a", "an"):
                        yield Match(index, index + 1, str(numerals.value_of(word)), 0.2)

    def sample(self, random: Random, now: datetime) -> tuple[str, str]:
        # Only plain numbers, since a phrase must fit where "{count} tickets" puts it.
        number = self._draw(random, usual_spread=8)
        return numerals.cardinal(number), str(number)

    def problem(self, value: str, now: datetime) -> Problem | None:
        amount = self.position(value)
        return "vague" if amount and amount % 1 else super().problem(value, now)

    def say(self, value: str, now: datetime) -> str:
        if self.position(value) is None:
            return value
        whole, _, fraction = value.partition(".")
        decimals = f" point {numerals.one_by_one(fraction)}" if fraction else ""
        return numerals.cardinal(int(whole)) + decimals
