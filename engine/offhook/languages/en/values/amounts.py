"""Amounts with a fraction or in slang: "half a million", "two and a half grand", "1.5k"."""

import re
from decimal import Decimal

from offhook.languages.en.numerals import SCALES, value_of
from offhook.languages.en.values.pieces import (
    AFTER_A_NUMBER,
    CARDINAL,
    SMALL,
    TWO_DIGIT,
    UNIT,
)
from offhook.languages.grammar import Found, any_of, word_set

# These are other words too, as in "two Grand Central" or a spelled code.
_SLANG = {"grand": 1000, "k": 1000, "mil": 1_000_000}
_WORTH = SCALES | _SLANG | {"dozen": 12, "billion": 1_000_000_000}
_FRACTIONS = {"half": Decimal("0.5"), "quarters": Decimal("0.75"), "quarter": Decimal("0.25")}
_AFTER_AN_AMOUNT = AFTER_A_NUMBER | word_set("of max tops total dollars pounds euros bucks quid")

FRACTION = "(?:a half|a quarter|three quarters)"
DECIMALS = rf"(?: (?:{UNIT}|zero|oh)){{1,6}}"
_FACTOR = (
    rf"(?:(?:{CARDINAL}|a) and {FRACTION}|{SMALL} point{DECIMALS}|\d{{1,3}}\.\d{{1,3}}"
    rf"|(?:(?:a )?half|(?:a )?quarter|three quarters)(?: of a| a)?"
    rf"|a couple of|a couple|{CARDINAL}|a)"
)
# "$1.5 million" is spelled "1.5 dollars million".
SCALED = (
    rf"(?:(?P<factor>{_FACTOR}) (?P<sign>(?:dollars|pounds|euros|rupees|yen) )?"
    rf"(?P<scale>{any_of(_WORTH)})(?: and (?P<more>{FRACTION}))?|(?P<thousands>\d{{1,4}})k)"
)
LOOSE = (
    rf"(?:(?:a few|several) {any_of((*SCALES, 'grand', 'dozen'))}"
    rf"|{CARDINAL} and (?:something|a bit|change))"
)
# What may put right the end of an amount: "two hundred fifty, I mean sixty".
PART = rf"(?P<part>{SMALL})"


def quantity(phrase: str) -> Decimal:
    """Of "two and a quarter", "half a", "one point five" or "a couple of"."""
    if "couple" in phrase:
        return Decimal(2)
    if "." in phrase:
        return Decimal(phrase)
    if parts := re.fullmatch(r"(.*?)(?:a |three )?(half|quarters|quarter)\b.*", phrase):
        return value_of(parts[1]) + _FRACTIONS[parts[2]]
    whole, _, decimals = phrase.partition(" point ")
    digits = "".join(str(value_of(word)) for word in decimals.split())
    return Decimal(f"{value_of(whole)}.{digits}")


def scaled(found: Found) -> Decimal | None:
    """The amount in a match of `SCALED`; None where its words mean something else."""
    if found["thousands"]:
        return 1000 * Decimal(found["thousands"])
    if found.text.split()[-1] in _SLANG and found.after not in _AFTER_AN_AMOUNT:
        return None
    more = quantity(found["more"]) if found["more"] else 0
    return (quantity(found["factor"]) + more) * _WORTH[found["scale"]]


def with_part(found: Found) -> str | None:
    """The words of the amount as the caller meant them, if a `PART` can stand for one of them."""
    said, part = " ".join(found.inner), found["part"]
    if found.after not in _AFTER_AN_AMOUNT:
        return None
    if ends := re.fullmatch(rf"(.+?) {TWO_DIGIT}", said):
        return f"{ends[1]} {part}" if value_of(part) >= 10 else None
    ends = re.fullmatch(rf"(?:a|{SMALL})( {any_of(_WORTH)}(?: \w+)?)", said)
    return part + ends[1] if ends else None


def plainly(amount: Decimal) -> str:
    return f"{amount.normalize():f}"
