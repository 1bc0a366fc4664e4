"""Codes, in which a leading zero counts: "double oh seven", "412-0471"."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from random import Random

from offhook.acts import Problem
from offhook.languages.dictation import PLAIN, Attempt, Dictated, recombined
from offhook.languages.en import numerals
from offhook.languages.en.values.contact import letters
from offhook.languages.en.values.contact.answers import CORRECTING, answer_in
from offhook.languages.en.values.contact.letters import REPEATS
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

_DIGIT = rf"(?:{UNIT}|zero|oh|o|nought)"
_HUNDREDS = rf"(?:a|{SMALL}) hundred(?: (?:and )?(?:{TWO_DIGIT}|{UNIT}))?"
GROUP = (
    rf"(?:(?:a|{SMALL}) thousand(?: (?:and )?(?:{_HUNDREDS}|{TWO_DIGIT}|{UNIT}))?|{_HUNDREDS}"
    rf"|(?:{any_of(REPEATS)} )?{_DIGIT}|{TWO_DIGIT}|\d[\d:./-]*)\b"
)
_CODE = re.compile(r"\+?[0-9-]+")
# A recogniser that writes out three of one digit often writes a fourth.
_STUTTER, _FIGURE = re.compile(r"(\d)\1{3}"), re.compile(r"\d")
_SLIP, _PART = 0.02, 0.01
_MISHEARD = {d: {other: _SLIP for other in "0123456789" if other != d} for d in "0123456789"}
_HOMOPHONE = any_of(HOMOPHONES)
_GAP = r" (?:(?:uh|um|er|dash|hyphen|then|and then) )?"
# Atomic, since "twenty one" would otherwise be tried both whole and split.
_SOME = rf"(?>{GROUP}(?: {GROUP}){{0,15}})"
RUN = rf"(?>{GROUP}(?:{_GAP}{GROUP}){{0,31}})"
_ENDING = re.compile(
    rf"(?:(?:^|\b(?:it|number) )(?:ends|should end)(?: in| with)?|\bthe last (?:{UNIT} )?"
    rf"(?:digits? )?(?:are|is|should be)) (?P<digits>{RUN})(?: now| actually)?(?: not {RUN})?$"
)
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


def _overlaid(code: str, part: str) -> Iterator[tuple[str, float]]:
    """The code with the part in each place, last place first, and how alike the two are there."""
    for at in reversed(range(len(code))):
        old = code[at : at + len(part)]
        alike = sum(a == b for a, b in zip(old, part, strict=False)) / len(old)
        yield code[:at] + part + code[at + len(part) :], alike


def _ending(text: str) -> str:
    """The digits of "it ends in 0148"."""
    found = _ENDING.search(" ".join(answer_in(text)))
    return read_digits(found["digits"]) if found else ""


class Digits(EnglishType, Dictated):
    name = "digits"
    _prefix = ""
    _usual_lengths: tuple[int, ...] = (1, 3, 4, 4, 5, 5, 6, 7)

    def __init__(self, limits: SlotLimits) -> None:
        self._limits = limits
        self.max_keys = limits.length or 16
        self._grammar = EnglishGrammar(
            (rf"{self._prefix}{GROUP}(?:{_GAP}{GROUP})*", self._run),
            (rf"{_SOME}(?: {_HOMOPHONE} {_SOME})+", self._with_homophones),
            (rf"{_HOMOPHONE}(?: {_SOME})?|{_SOME} {_HOMOPHONE}", self._answer),
            (rf"(?P<wrong>{RUN}) {CORRECTING}(?P<right>{RUN})", self._corrected),
            *self._own_rules(),
        )

    def _own_rules(self) -> list[tuple[str, Callable[[Found], Meanings]]]:
        return []

    def _corrected(self, found: Found) -> Meanings:
        """ "412 555, no, 556 0147" goes back a group, and "0147, sorry, 48" mends the end."""
        wrong, right = read_digits(found["wrong"]), read_digits(found["right"])
        if self._is_whole(right):
            return {right: 1.0} if self._is_whole(wrong) or len(wrong) > 2 else {}
        mended = [pair for pair in _overlaid(wrong, right) if self._is_whole(pair[0])]
        mended = [pair for pair in mended if pair[0] != wrong]
        if not mended:
            return {}
        # One digit says nothing of its place, and is most likely the last.
        likeliest = max(mended, key=lambda pair: pair[1])[0]
        return {mended[0][0]: 0.3, likeliest: 1.0}

    def _is_whole(self, code: str) -> bool:
        """Nothing of it is missing, as far as a length can show."""
        return self._fits(code)

    def _run(self, found: Found) -> Meanings:
        if found.text in ("oh", "o"):
            return self._weighed({"0": 0.6}) if found.alone else {}
        sign = "+" if found["plus"] else ""
        whole, rounded = (sign + read_digits(found.text, choice) for choice in (False, True))
        steady = _STUTTER.sub(r"\1\1\1", whole, count=1)
        if not (self._fits(whole) or _FIGURE.search(found.text)) and self._fits(steady):
            return self._weighed({steady: 0.7})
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

    def _spelled(self, code: str) -> str:
        """The value that these digits are."""
        return code

    def amended(self, held: str, words: Words, now: datetime) -> Iterable[Match]:
        ending = _ending(" ".join(words))
        is_part = 0 < len(ending) < len(held)
        return [Match(0, len(words), held[: -len(ending)] + ending, composed=True)] * is_part

    def as_answer(self, text: str, now: datetime) -> float:
        """A whole code is left to the grammar."""
        return PLAIN if _ending(text) else 0.0

    def candidates(self, attempts: Sequence[Attempt], now: datetime) -> Mapping[str, float]:
        last = attempts[-1][0].text
        given = [attempt for attempt in attempts if _CODE.fullmatch(attempt[0].text)]
        if ending := _ending(last):
            held = (text for attempt in given[-1:] for text, _ in attempt)
            return {code[: -len(ending)] + ending: 1.0 for code in held if len(ending) < len(code)}
        codes = dict.fromkeys(recombined(given), 1.0)
        before = given[-2][0].text if len(given) > 1 else "?"
        if not self._is_whole(last) and f"{before}{last}".isdecimal():
            # The rest of a code that broke off, or the group of it that was wrong.
            mended = [c for c, alike in _overlaid(before, last) if alike >= 0.5 and len(last) > 1]
            whole = filter(self._is_whole, (before + last, *mended))
            codes |= dict.fromkeys(map(self._spelled, whole), 1.0)
            codes[last] = _PART
        return codes

    def likelihood(self, text: str, value: str, now: datetime) -> float:
        if not _CODE.fullmatch(text):
            return float(value.endswith(_ending(text) or "?"))
        if len(text) > 1 and text in value and not self._is_whole(text):
            return 1.0
        marks = [{digit: 1.0, "": _SLIP} | _MISHEARD.get(digit, {}) for digit in text]
        return letters.likelihood(marks, [value])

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
        return self._spelled(keys) if re.fullmatch("[0-9]+", keys) else None
