"""Amounts of the domain's currency: "$4.50", "four dollars fifty", "ninety cents"."""

from datetime import datetime
from decimal import Decimal
from random import Random
from typing import NamedTuple

from offhook.languages.composition import by_span
from offhook.languages.en import numerals
from offhook.languages.en.values import amounts
from offhook.languages.en.values.amounts import FRACTION
from offhook.languages.en.values.number import Amount
from offhook.languages.en.values.pieces import (
    CARDINAL,
    COUNTED,
    SMALL,
    TWO_DIGIT,
    EnglishComposition,
    EnglishGrammar,
    corrections,
)
from offhook.languages.grammar import Found, Meanings, any_of
from offhook.languages.value_type import UNFINISHED, SlotLimits


class _Currency(NamedTuple):
    sign: str
    # Singular, plural, then any other names.
    major: tuple[str, ...]
    minor: tuple[str, ...] = ("cent", "cents")


_CURRENCIES = {
    **dict.fromkeys(
        ("USD", "CAD", "AUD", "NZD", "SGD"), _Currency("$", ("dollar", "dollars", "buck", "bucks"))
    ),
    "EUR": _Currency("€", ("euro", "euros")),
    "GBP": _Currency("£", ("pound", "pounds", "quid"), ("penny", "pence", "p")),
    "INR": _Currency("₹", ("rupee", "rupees"), ("paisa", "paise")),
    "JPY": _Currency("¥", ("yen", "yen")),
}
_OTHER_UNITS = COUNTED | {name for currency in _CURRENCIES.values() for name in currency.major}


def _value(cents: int) -> str:
    whole, part = divmod(cents, 100)
    return f"{whole}.{part:02}" if part else str(whole)


def _named(found: Found) -> Meanings:
    whole = Decimal(found["decimal"] or numerals.value_of(found["whole"]))
    return {_value(round(100 * whole) + numerals.value_of(found["cents"])): 1.0}


def _bare(found: Found) -> Meanings:
    if found.after in _OTHER_UNITS:
        return {}
    weight = 1.0 if found.alone or found["decimal"] else 0.5
    meanings = dict.fromkeys(_named(found), weight)
    if found["cents"]:
        # "Four fifty" is a coffee or a flight.
        hundreds = 100 * numerals.value_of(found["whole"]) + numerals.value_of(found["cents"])
        meanings[str(hundreds)] = 0.8 * weight
    return meanings


def _scaled(found: Found) -> Meanings:
    amount = amounts.scaled(found)
    if amount is None or found["scale"] == "dozen" or found.after in _OTHER_UNITS:
        return {}
    # "Two hundred" may count anything, where "two grand" is money.
    bare = found.text.split()[-1] in numerals.SCALES and not found["sign"]
    return {_value(round(100 * amount)): 0.5 if bare and not found.alone else 1.0}


def _with_fraction(found: Found) -> Meanings:
    amount = amounts.quantity(f"{found['whole']} {found['fraction']}".strip())
    return {_value(round(100 * amount)): 1.0}


def _note(found: Found) -> Meanings:
    return {str(numerals.value_of(found["count"]) * (5 if "fiver" in found.text else 10)): 1.0}


class Money(Amount):
    name = "money"

    def __init__(self, limits: SlotLimits) -> None:
        super().__init__(limits)
        code = limits.currency.upper()
        self._currency = _CURRENCIES.get(code) or _Currency(f"{code} ", (code, code))
        major = any_of(name.lower() for name in self._currency.major if name.isalpha())
        minor = any_of(self._currency.minor)
        amount = rf"(?:(?P<decimal>\d{{1,9}}\.\d\d?)|(?P<whole>{CARDINAL}|a(?= {major} )))"
        self._grammar = EnglishGrammar(
            (rf"{amount} {major} (?:and )?(?P<cents>{SMALL}) {minor}", _named),
            (rf"{amount} {major}(?: (?P<cents>{TWO_DIGIT})(?! {any_of(COUNTED)} ))?", _named),
            (rf"(?P<cents>{SMALL}) {minor}", _named),
            (rf"{amount}(?: (?P<cents>{TWO_DIGIT}))?", _bare),
            (rf"{amounts.SCALED}(?: {major})?", _scaled),
            (rf"{amounts.LOOSE}(?: {major})?", lambda _: {UNFINISHED: 1.0}),
            (rf"(?P<whole>{CARDINAL}) and (?P<fraction>{FRACTION}) {major}", _with_fraction),
            (rf"(?P<whole>{CARDINAL}|a) {major} and (?P<fraction>{FRACTION})", _with_fraction),
            (rf"(?P<fraction>half|a couple of|a couple) (?:a )?{major}", _with_fraction),
            (rf"(?P<fraction>{SMALL} point{amounts.DECIMALS}) {major}", _with_fraction),
            (rf"(?P<count>a|{SMALL}) (?:fivers|fiver|tenners|tenner)", _note),
        )
        self._composition = EnglishComposition(*corrections([(amounts.PART, self._corrected)]))

    def _corrected(self, found: Found) -> Meanings:
        meant = tuple((amounts.with_part(found) or "").split())
        return by_span(self._grammar.find(meant, found.now)).get((0, len(meant)), {})

    def sample(self, random: Random, now: datetime) -> tuple[str, str]:
        cents = 100 * self._draw(random, usual_spread=60)
        if cents != 100 * (self._max or 0):
            cents += random.choice((0, 0, 0, 25, 50, 99))
        return self.say(_value(cents), now), _value(cents)

    def position(self, value: str) -> float | None:
        # A table may write its prices as "$1,200".
        return super().position(value.removeprefix(self._currency.sign).replace(",", ""))

    def write(self, value: str, now: datetime) -> str:
        amount = self.position(value)
        if amount is None:
            return value
        written = f"{abs(amount):,.2f}".removesuffix(".00")
        return f"{'-' if amount < 0 else ''}{self._currency.sign}{written}"

    def say(self, value: str, now: datetime) -> str:
        amount = self.position(value)
        if amount is None:
            return value
        whole, cents = divmod(round(100 * abs(amount)), 100)
        major = f"{numerals.cardinal(whole)} {self._currency.major[whole != 1]}"
        minor = f"{numerals.cardinal(cents)} {self._currency.minor[cents != 1]}"
        said = f"{major} and {minor}" if whole and cents else minor if cents else major
        return f"minus {said}" if amount < 0 else said
