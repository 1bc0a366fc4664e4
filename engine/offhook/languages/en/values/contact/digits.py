"""Codes and phone numbers, in which a leading zero counts: "double oh seven", "412-0471"."""

import re
from collections.abc import Iterable
from datetime import datetime
from random import Random

from offhook.acts import Problem
from offhook.languages.en import numerals
from offhook.languages.en.values.pieces import (
    HOMOPHONES,
    SMALL,
    TWO_DIGIT,
    UNIT,
    EnglishGrammar,
    EnglishType,
)
from offhook.languages.grammar import Found, Meanings, any_of
from offhook.languages.value_type import Match, SlotLimits, Words

REPEATS = {"double": 2, "triple": 3, "treble": 3}
_DIGIT = rf"(?:{UNIT}|zero|oh|o|nought)"
_HUNDREDS = rf"(?:a|{SMALL}) hundred(?: (?:and )?(?:{TWO_DIGIT}|{UNIT}))?"
GROUP = (
    rf"(?:(?:a|{SMALL}) thousand(?: (?:and )?(?:{_HUNDREDS}|{TWO_DIGIT}|{UNIT}))?|{_HUNDREDS}"
    rf"|(?:{any_of(REPEATS)} )?{_DIGIT}|{TWO_DIGIT}|\d[\d:./-]*)\b"
)
_HOMOPHONE = any_of(HOMOPHONES)
_GAP = r" (?:(?:uh|um|er|dash|hyphen|then|and then) )?"
# Atomic, since "twenty one" would otherwise be tried both whole and split.
_SOME = rf"(?>{GROUP}(?: {GROUP}){{0,15}})"
_GROUPS = re.compile(rf"\b(?:{GROUP}|{_HOMOPHONE}\b)")


def _digits(group: str, round_hundreds: bool) -> str:
    first, _, rest = group.partition(" ")
    if first in REPEATS:
        return str(numerals.value_of(rest)) * REPEATS[first]
    if group[0].isdigit() and not rest:
        return re.sub(r"\D", "", group)
    if round_hundreds and (parts := re.fullmatch(r"(.* (?:hundred|thousand)) (?!and)(.*)", group)):
        return f"{numerals.value_of(parts[1])}{numerals.value_of(parts[2])}"
    return str(HOMOPHONES.get(group) or numerals.value_of(group))


def read_digits(text: str, round_hundreds: bool = False) -> str:
    """The digits of a run of number words. "Eight hundred five" is 805, or else 800 and 5."""
    return "".join(_digits(group, round_hundreds) for group in _GROUPS.findall(text))


def in_groups(code: str) -> list[str]:
    """Threes, and a four at the end where one is left over: 412 555 0471."""
    if len(code) <= 4:
        return [code]
    size = 4 if len(code) % 4 == 0 and len(code) % 3 else 3
    return [code[:size], *in_groups(code[size:])]


class Digits(EnglishType):
    name = "digits"
    dictated = True
    _prefix = ""
    _usual_lengths: tuple[int, ...] = (1, 3, 4, 4, 5, 5, 6, 7)

    def __init__(self, limits: SlotLimits) -> None:
        self._limits = limits
        self.max_keys = limits.length or 16
        self._grammar = EnglishGrammar(
            (rf"{self._prefix}{GROUP}(?:{_GAP}{GROUP})*", self._run),
            (rf"{_SOME}(?: {_HOMOPHONE} {_SOME})+", self._with_homophones),
            (rf"{_HOMOPHONE}(?: {_SOME})?|{_SOME} {_HOMOPHONE}", self._answer),
        )

    def _run(self, found: Found) -> Meanings:
        if found.text in ("oh", "o"):
            return self._weighed({"0": 0.6}) if found.alone else {}
        sign = "+" if found["plus"] else ""
        whole, rounded = (sign + read_digits(found.text, choice) for choice in (False, True))
        # In a long code, "eight hundred" is most often a group of its own.
        meanings = {whole: 0.5, rounded: 1.0} if len(whole) > 5 else {rounded: 0.3, whole: 1.0}
        if found.start == 0 and found.text.startswith("oh ") and self.problem(whole, found.now):
            meanings[whole[1:]] = 0.7
        return self._weighed(meanings)

    def _with_homophones(self, found: Found) -> Meanings:
        return self._weighed({read_digits(found.text): 0.8 if found.alone else 0.5})

    def _answer(self, found: Found) -> Meanings:
        said = found.text.split()
        if not found.alone:
            return {}
        # "For two" may well mean just what it says.
        opens_with_preposition = len(said) > 1 and said[0] in ("for", "to")
        return self._weighed({read_digits(found.text): 0.4 if opens_with_preposition else 0.9})

    def _weighed(self, meanings: Meanings) -> Meanings:
        return {code: w if self._fits(code) else 0.25 * w for code, w in meanings.items()}

    def _fits(self, code: str) -> bool:
        return self._limits.length in (None, len(code))

    def sample(self, random: Random, now: datetime) -> tuple[str, str]:
        limits = self._limits
        length = limits.length or (1 if limits.max else random.choice(self._usual_lengths))
        low = limits.min or 0
        high = max(low, 10**length - 1) if limits.max is None else limits.max
        code = str(random.randint(low, high)).zfill(length)
        said = numerals.one_by_one(code)
        if len(code) > 1 and random.random() < 0.4:
            said = said.replace("zero", "oh")
        if random.random() < 0.3:
            said = re.sub(r"\b(\w+) \1\b", r"double \1", said)
        return said, code

    def problem(self, value: str, now: datetime) -> Problem | None:
        if not re.fullmatch(r"\+?[0-9]+", value):
            return None
        if not self._fits(value) or len(value.lstrip("+")) > max(self.max_keys, 32):
            return "length"
        if int(value) < (self._limits.min or 0):
            return "too_small"
        too_large = self._limits.max is not None and int(value) > self._limits.max
        return "too_large" if too_large else None

    def say(self, value: str, now: datetime) -> str:
        if not re.fullmatch(r"\+?[0-9]{1,64}", value):
            return value
        said = ", ".join(map(numerals.one_by_one, in_groups(value.lstrip("+"))))
        return f"plus {said}" if value.startswith("+") else said

    def from_keys(self, keys: str, now: datetime) -> str | None:
        return keys if re.fullmatch("[0-9]+", keys) else None


class Phone(Digits):
    name = "phone"
    _prefix = "(?P<plus>plus )?"
    _usual_lengths = (10,)

    def __init__(self, limits: SlotLimits) -> None:
        super().__init__(limits)
        self.max_keys = limits.length or 15

    def _fits(self, code: str) -> bool:
        # ITU-T E.164 allows 15 digits. The slot's length is that of a national number.
        if self._limits.length is None or code.startswith("+"):
            return 7 <= len(code.lstrip("+")) <= 15
        return super()._fits(code)

    def find(self, words: Words, now: datetime) -> Iterable[Match]:
        return [match for match in super().find(words, now) if len(match.value) >= 3]

    def write(self, value: str, now: datetime) -> str:
        return "-".join(in_groups(value)) if re.fullmatch("[0-9]{7}|[0-9]{10}", value) else value
