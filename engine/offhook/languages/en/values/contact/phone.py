"""Phone numbers, as they are dialled where the line is: 4125550147, 07700900123, +33199001234."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from random import Random

import phonenumbers
from phonenumbers import PhoneNumber, PhoneNumberFormat, ValidationResult

from offhook.languages.dictation import Attempt, PhoneType
from offhook.languages.en import numerals
from offhook.languages.en.values.contact.digits import RUN, Digits, in_groups, read_digits
from offhook.languages.en.words import words
from offhook.languages.grammar import Found, Meanings, outermost
from offhook.languages.value_type import Match, SlotLimits, Words

_AREA = (
    r"(?:(?:and|with|in) )?(?:(?:thats|its|that is) )?"
    r"(?:the )?(?:area|dialling|dialing) codes?(?: is)?"
)
_AHEAD = r"(?:in front|(?:at|on) the (?:front|start|beginning)|before (?:that|it))"
_NEW_AREA = re.compile(
    rf"\b(?:(?:area|dialling|dialing) codes?(?: (?!not)\w+){{0,3}}?|(?:starts?|begins?) with)"
    rf" (?P<area>{RUN})|(?<!not )(?<!not a )\b(?P<first>{RUN}) (?:area code|{_AHEAD})"
)
_EXTENSION = r"(?:(?:at|on|and) )?(?:extension|ext|x)(?: number)?"
_THIS_NUMBER = re.compile(
    r"\b(?:(?:this|my current) (?:phone number|number|phone|mobile|cell|line)"
    r"|(?:number|one|phone) (?:that )?(?:im|i am|were|we are) (?:(?:calling|ringing|phoning)"
    r"(?: you)? (?:from|on|with)|on|using)|number (?:youre|you are|you can) see(?:ing)?"
    r"|(?:my|the) caller id)\b"
)
_THIS_ONE = re.compile(r"\b(?:this one|(?:the )?same (?:number|one))\b")
_NOT_THIS = re.compile(r"\b(?:not|dont|cant|isnt|never|different|another|other|wrong|what|why)\b")
_LOCAL_DIGITS = 7
# Of a British number with its area.
_DIALLED = 11
# Of a number that the region's plan has no place for.
_UNASSIGNED = 0.3


class Phone(Digits, PhoneType):
    name = "phone"
    _prefix = "(?P<plus>plus )?"
    _usual_lengths = (10,)

    def __init__(self, limits: SlotLimits, region: str = "US") -> None:
        super().__init__(limits)
        self._region = region
        self._country = phonenumbers.country_code_for_region(region)
        self.max_keys = limits.length or 15

    def _own_rules(self) -> list[tuple[str, Callable[[Found], Meanings]]]:
        return [
            (rf"(?P<local>{RUN}) {_AREA} (?P<area>{RUN})", self._with_area),
            (
                rf"(?P<local>{RUN}) (?:(?:and|with|its|thats|theres|a|put|oh|sorry) )+"
                rf"(?P<area>{RUN}) {_AHEAD}",
                self._with_area,
            ),
            (
                rf"(?P<area>{RUN}) (?:and )?(?:the )?number(?: is|s) (?P<local>{RUN})",
                self._with_area,
            ),
            (
                rf"{self._prefix}(?P<local>{RUN}) (?:{_EXTENSION} {RUN}|(?:x|ext)\d+)",
                self._with_area,
            ),
        ]

    def _with_area(self, found: Found) -> Meanings:
        """An extension is taken in, so that it is read as nothing else, and is left out."""
        area, local = read_digits(found["area"]), read_digits(found["local"])
        number = "+" * bool(found["plus"]) + ("" if self._is_whole(local) else area) + local
        return {number: 1.0} if self._fits(number) else {}

    def _fits(self, code: str) -> bool:
        return self._has_length(self._spelled(code))

    def _has_length(self, code: str) -> bool:
        # ITU-T E.164 allows 15 digits. The slot's length is that of a national number.
        if self._limits.length is None and self._country != 1 and code.startswith("0"):
            # A few areas have shorter numbers than the rest; any other has lost a digit.
            number = self._parsed(code)
            return bool(number and (len(code) >= _DIALLED or phonenumbers.is_valid_number(number)))
        if self._limits.length is None or code.startswith("+"):
            return _LOCAL_DIGITS <= len(code.lstrip("+")) <= 15
        return len(code) == self._limits.length

    def _is_whole(self, code: str) -> bool:
        return self._fits(code) and bool(self._limits.length or self._parsed(code))

    def _parsed(self, code: str) -> PhoneNumber | None:
        """None unless it could be dialled from anywhere in the region."""
        if not re.fullmatch(r"\+?[0-9]{7,17}", code):
            return None
        try:
            number = phonenumbers.parse(code, self._region)
        except phonenumbers.NumberParseException:
            return None
        possible = phonenumbers.is_possible_number_with_reason(number)
        long_enough = len(str(number.national_number)) > _LOCAL_DIGITS or code.startswith("+")
        return number if possible == ValidationResult.IS_POSSIBLE and long_enough else None

    def _spelled(self, code: str) -> str:
        """As it is dialled at home, unless the slot's length asks for it as it was given."""
        dialled = self.identity(code)
        return dialled if self._has_length(dialled) else code

    def identity(self, value: str) -> str:
        number = self._parsed(value)
        if number is None:
            return value
        if number.country_code != self._country:
            return phonenumbers.format_number(number, PhoneNumberFormat.E164)
        national = phonenumbers.format_number(number, PhoneNumberFormat.NATIONAL)
        return phonenumbers.normalize_digits_only(national)

    def fragment(self, value: str) -> str:
        return value[-_LOCAL_DIGITS:]

    def find(self, words: Words, now: datetime) -> Iterable[Match]:
        found = (match for match in super().find(words, now) if len(match.value) >= 3)
        return list(outermost(replace(m, value=self._spelled(m.value)) for m in found))

    def amended(self, held: str, words: Words, now: datetime) -> Iterable[Match]:
        """ "The area code is 724" keeps the rest."""
        found = _NEW_AREA.search(" ".join(words))
        area = read_digits(found["area"] or found["first"]) if found else ""
        number = area + held[len(area) :]
        is_new = 2 < len(area) < _LOCAL_DIGITS and number != held and self._is_whole(number)
        is_part = is_new and not any(self._is_whole(each.value) for each in self.find(words, now))
        if is_part:
            return [Match(0, len(words), number, composed=True)]
        return super().amended(held, words, now)

    def candidates(self, attempts: Sequence[Attempt], now: datetime) -> Mapping[str, float]:
        def prior(code: str) -> float:
            number = self._parsed(code)
            return 1.0 if number and phonenumbers.is_valid_number(number) else _UNASSIGNED

        return {c: w * prior(c) for c, w in super().candidates(attempts, now).items()}

    def of_caller(self, caller: str) -> str | None:
        # Some networks leave out the plus of a foreign number.
        given = re.sub(r"[ ().-]", "", caller)
        number = next((code for code in (given, f"+{given}") if self._parsed(code)), None)
        return self._spelled(number) if number and self._fits(number) else None

    def means_calling_number(self, text: str, is_asked: bool) -> bool:
        said = " ".join(words(text))
        meant = _THIS_NUMBER.search(said) or (is_asked and _THIS_ONE.search(said))
        return bool(meant) and not _NOT_THIS.search(said)

    def sample(self, random: Random, now: datetime) -> tuple[str, str]:
        if self._country == 1 or self._limits.length not in (None, _DIALLED):
            said, code = super().sample(random, now)
            return said, self._spelled(code)
        code = f"0{random.choice('1277')}{random.randrange(10**9):09}"
        return numerals.one_by_one(code).replace("zero", random.choice(("oh", "zero"))), code

    def write(self, value: str, now: datetime) -> str:
        number = self._parsed(value)
        if number and value.startswith("+"):
            return phonenumbers.format_number(number, PhoneNumberFormat.INTERNATIONAL)
        if number and self._country != 1 and value == self.identity(value):
            return phonenumbers.format_number(number, PhoneNumberFormat.NATIONAL)
        return "-".join(in_groups(value)) if re.fullmatch("[0-9]{7}|[0-9]{10}", value) else value

    def say(self, value: str, now: datetime) -> str:
        """In the groups in which it is written."""
        if not self._parsed(value):
            return super().say(value, now)
        written = re.findall("[0-9]+", self.write(value, now))
        groups = (each for g in written for each in ([g] if len(g) <= 5 else in_groups(g)))
        return "plus " * value.startswith("+") + ", ".join(map(numerals.one_by_one, groups))
