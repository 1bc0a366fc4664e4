"""Counts: "twenty one", "a couple", "me and my wife"."""

import re
from collections.abc import Iterable
from datetime import datetime
from random import Random

from offhook.acts import Problem
from offhook.languages.en import numerals
from offhook.languages.en.values.pieces import (
    CARDINAL,
    COUNTED,
    HOMOPHONES,
    SMALL,
    UNIT,
    EnglishGrammar,
    EnglishType,
)
from offhook.languages.grammar import Found, Meanings, any_of, word_set
from offhook.languages.value_type import Match, SlotLimits, Words

_ONE_PERSON = word_set(
    """wife husband partner spouse friend girlfriend boyfriend fiance fiancee colleague coworker
    boss son daughter child kid baby infant toddler mother mom mum father dad brother sister cousin
    aunt uncle niece nephew grandmother grandma grandfather grandpa adult senior student guest
    person other"""
)
_PEOPLE = word_set(
    """friends colleagues coworkers sons daughters children kids babies infants toddlers brothers
    sisters cousins boys girls adults seniors students guests people others more"""
)
_MEMBER = (
    rf"(?:(?:(?:my|our|his|her) )?{SMALL} (?:other |more |of my )?{any_of(_PEOPLE | _ONE_PERSON)}"
    rf"|(?:my|our|his|her|a|an|the) (?:little |best |other )?{any_of(_ONE_PERSON)}"
    r"|(?:my|our|his|her) (?:parents|twins)|myself|me|i)"
)
_MEMBERS = re.compile(rf"\b{_MEMBER}\b")
_PARTY = rf"(?:{_MEMBER} (?:and |plus )?){{0,5}}{_MEMBER} (?:and |plus |(?={UNIT} )){_MEMBER}"
# Each phrase's number, and its weight within a sentence.
_IDIOMS = {
    **dict.fromkeys(("just me", "only me", "just myself", "only myself"), (1, 1.0)),
    **dict.fromkeys(("just for me", "only for me", "by myself", "on my own"), (1, 0.8)),
    **dict.fromkeys(("alone", "solo", "myself", "a single", "an adult"), (1, 0.5)),
    **dict.fromkeys(("a couple", "a couple of", "a pair", "a pair of"), (2, 0.8)),
    **dict.fromkeys(("both of us", "us both", "me plus one"), (2, 1.0)),
    **dict.fromkeys(("half a dozen", "a half dozen"), (6, 1.0)),
    "none": (0, 0.3),
    "me": (1, 0.0),
}
# "One" after these is a pronoun, as in "the later one".
_POINTING = frozenset(numerals.ORDINALS) | word_set(
    """that this which the no any other another next last later earlier early late cheaper cheapest
    different same right wrong good new better"""
)
_AFTER_A_NOUN = ("", "please", "are", "from", "to", "on", "at")
_AMOUNT = re.compile(rf"-?\d{{1,{numerals.MAX_DIGITS}}}(?:\.\d{{1,{numerals.MAX_DIGITS}}})?")


def _cardinal(found: Found) -> Meanings:
    value = str(numerals.value_of(found["whole"]) * (-1 if found["minus"] else 1))
    if found["fraction"] or found["half"]:
        decimals = [str(numerals.value_of(word)) for word in found["fraction"].split()]
        return {f"{value}.{''.join(decimals) or '5'}": 1.0}
    if found.text == "one" and found.after not in COUNTED - {"way"}:
        idiom = found.before in _POINTING or found.after in ("way", "moment", "second", "sec")
        return {value: 0.1 if idiom else 1.0}
    return {value: 0.1 if found.after in ("am", "pm", "oclock") else 1.0}


def _party(found: Found) -> Meanings:
    members = _MEMBERS.findall(found.text)
    speakers = sum(member in ("me", "i", "myself") for member in members)
    # "I" may open the next clause: "two adults and I prefer", "for my wife and I need".
    counted = not found.text.startswith(("my ", "our ")) or found.before == "for"
    clause = members[-1] == "i" and counted and found.after not in _AFTER_A_NOUN
    if speakers > 1 or clause or found.after in COUNTED:
        return {}
    sizes = (
        2 if member.endswith(("parents", "twins")) else max(numerals.value_of(member), 1)
        for member in members
    )
    if found["with"]:
        return {str(sum(sizes) + (not speakers)): 0.6}
    return {str(sum(sizes)): 1.0}


def _idiom(found: Found) -> Meanings:
    number, weight = _IDIOMS[found.text]
    weight = 1.0 if found.alone else weight
    return {str(number): weight} if weight else {}


def _homophone(found: Found) -> Meanings:
    value = str(HOMOPHONES[found.text])
    if found.alone:
        return {value: 0.9}
    counts = found.after in COUNTED and (found.after.endswith("s") or found.after == "people")
    if counts or (found.before in ("for", "of") and found.after in ("", "please")):
        return {value: 0.3}
    return {}


_GRAMMAR = EnglishGrammar(
    (
        rf"(?P<minus>minus )?(?P<whole>{CARDINAL})"
        rf"(?: point(?P<fraction>(?: (?:{UNIT}|zero|oh)){{1,6}})|(?P<half> and a half))?",
        _cardinal,
    ),
    (r"\d{1,9}\.\d{1,6}", lambda found: {found.text.rstrip("0").rstrip(".") or "0": 0.5}),
    (rf"(?:a|{SMALL}) dozen", lambda found: {str(12 * numerals.value_of(found.text)): 1.0}),
    (_PARTY, _party),
    (rf"(?P<with>with) (?=my |our )(?:{_PARTY}|{_MEMBER})", _party),
    (any_of(_IDIOMS), _idiom),
    (any_of(HOMOPHONES), _homophone),
)


class Amount(EnglishType):
    """What numbers and money share: a scale, limits and the keypad."""

    def __init__(self, limits: SlotLimits) -> None:
        self._min = limits.min or 0
        self._max = limits.max
        self.max_keys = 6 if limits.max is None else len(str(limits.max))

    def problem(self, value: str, now: datetime) -> Problem | None:
        amount = self.position(value)
        if amount is None:
            return None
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
    _grammar = _GRAMMAR

    def find(self, words: Words, now: datetime) -> Iterable[Match]:
        for match in super().find(words, now):
            yield match
            span = words[match.start : match.end]
            if not (_PEOPLE | _ONE_PERSON).isdisjoint(span):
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
