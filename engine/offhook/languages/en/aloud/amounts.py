"""Prices, measures, ranges, fractions and ordinals."""

import re

from offhook.languages.en import numerals
from offhook.languages.en.aloud.context import (
    DASH,
    END,
    NUMBER,
    START,
    Found,
    after,
    before,
    number,
    rule,
    towards,
    with_stop,
    word_after,
    word_before,
)
from offhook.languages.en.common_words import FUNCTION
from offhook.languages.grammar import word_set

_DOLLARS = ("dollar", "dollars", "cent", "cents")
_CURRENCIES = {
    **dict.fromkeys(("$", "US$", "USD", "CAD", "AUD", "NZD"), _DOLLARS),
    **dict.fromkeys(("£", "GBP"), ("pound", "pounds", "penny", "pence")),
    **dict.fromkeys(("€", "EUR"), ("euro", "euros", "cent", "cents")),
    **dict.fromkeys(("₹", "INR"), ("rupee", "rupees", "paisa", "paise")),
    **dict.fromkeys(("¥", "JPY"), ("yen", "yen", "sen", "sen")),
}
_SCALES = {"k": "thousand", "m": "million", "bn": "billion"}
_UNITS = {
    "%": "percent/percent", "p": "penny/pence", "¢": "cent/cents",
    "min": "minute/minutes", "mins": "minute/minutes", "sec": "second/seconds",
    "secs": "second/seconds", "h": "hour/hours", "hr": "hour/hours", "hrs": "hour/hours",
    "wk": "week/weeks", "wks": "week/weeks", "mo": "month/months", "yr": "year/years",
    "yrs": "year/years", "oz": "ounce/ounces", "fl oz": "fluid ounce/fluid ounces",
    "lb": "pound/pounds", "lbs": "pound/pounds", "g": "gram/grams", "kg": "kilo/kilos",
    "mg": "milligram/milligrams", "ml": "milliliter/milliliters", "cl": "centiliter/centiliters",
    "l": "liter/liters", "L": "liter/liters", "km": "kilometer/kilometers", "mi": "mile/miles",
    "cm": "centimeter/centimeters", "mm": "millimeter/millimeters", "ft": "foot/feet",
    "sq ft": "square foot/square feet", "mph": "mile an hour/miles an hour", '"': "inch/inch",
    "kcal": "calorie/calories", "pc": "piece/pieces", "pcs": "piece/pieces",
    "°C": "degree Celsius/degrees Celsius", "°F": "degree Fahrenheit/degrees Fahrenheit",
}  # fmt: skip
_FRACTIONS = {
    "1/2": "a half", "½": "a half", "1/3": "a third", "2/3": "two thirds", "1/4": "a quarter",
    "¼": "a quarter", "3/4": "three quarters", "¾": "three quarters",
}  # fmt: skip
_BEFORE_A_YEAR = word_set("in since until till of established est founded built")
_NUMBERED = word_set("flight room suite route bus gate unit apartment apt ste box highway hwy")

_SIGN = "|".join(map(re.escape, _CURRENCIES))
_UNIT = "|".join(map(re.escape, sorted(_UNITS, key=len, reverse=True)))
_SUM = rf"(?:\d{{1,6}},\d\d(?!\d)|{NUMBER})"
_SCALE = r"(?P<scale>[kKmM]|bn| thousand| million| billion)?"
_PER = r"(?: ?/ ?(?P<per>[A-Za-z]+)| ?(?P<each>pp|ea)\b)?"


def _sum(written: str, names: tuple[str, ...], as_adjective: bool) -> str:
    whole, _, part = re.sub(r",(?=\d\d$)", ".", written).replace(",", "").partition(".")
    if len(part) > 2:
        return f"{number(written)} {names[1]}"
    major, minor = int(whole), int(part.ljust(2, "0"))
    large = f"{numerals.cardinal(major)} {names[major != 1 and not as_adjective]}"
    small = f"{numerals.cardinal(minor)} {names[2 + (minor != 1 and not as_adjective)]}"
    if not (major and minor):
        return small if minor else large
    return f"{large} and {small}" if minor < 10 else f"{large} {numerals.cardinal(minor)}"


def _is_adjective(found: Found) -> bool:
    """As in "a $5 fee"."""
    following = word_after(found)
    is_noun = following.isalpha() and following.lower() not in FUNCTION
    return is_noun and word_before(found).lower() in ("a", "an", "the", "our", "your")


def _price(found: Found) -> str:
    names, low, high = _CURRENCIES[found["sign"]], found["low"], found["high"]
    as_adjective = _is_adjective(found)
    if scale := (found["scale"] or "").strip().lower():
        said = f"{number(high)} {_SCALES.get(scale, scale)} {names[not as_adjective]}"
    else:
        said = _sum(high, names, as_adjective)
    if low:
        is_round = low.replace(",", "").isdecimal() and not re.search(r",\d\d$", low)
        first = number(low) if is_round else _sum(low, names, as_adjective)
        said = f"{first} {towards(found)} {said}"
    if per := found["per"]:
        return f"{said} per {_UNITS.get(per, per).partition('/')[0]}"
    return said + {"pp": " per person", "ea": " each", None: ""}[found["each"]]


def _measure(found: Found) -> str | None:
    unit, high = found["unit"], found["high"]
    if unit == '"' and found.string.count('"', 0, found.start()) % 2:
        return None
    # "Flat 2L" and "5 p.m." measure nothing.
    if len(unit) == 1 and (word_before(found).lower() in ("flat", "seat", *_NUMBERED)):
        return None
    is_single = high == "1" or _is_adjective(found)
    said = f"{number(high)} {_UNITS[unit].split('/')[not is_single]}"
    said = f"{number(found['low'])} {towards(found)} {said}" if found["low"] else said
    return with_stop(said, found)


def _fraction(found: Found) -> str:
    said = _FRACTIONS[found["part"]]
    if found["whole"]:
        return f"{number(found['whole'])} and {said}"
    return said.removeprefix("a ") if word_after(found) not in ("", "of") else said


def _in_pairs(found: Found) -> str | None:
    """Years, house numbers and flights: "nineteen eighty four"."""
    previous = re.search(r"(\w+)\.? $", before(found))
    cue = previous[1].lower() if previous else ""
    is_counted = word_after(found).islower() and word_after(found) not in FUNCTION
    is_year = cue in _BEFORE_A_YEAR and 1500 < int(found[0]) < 2100 and not is_counted
    is_house = re.match(r" (?:[A-Z]|\d+(?:st|nd|rd|th) )", after(found))
    return numerals.in_pairs(int(found[0])) if is_year or is_house or cue in _NUMBERED else None


def _range(found: Found) -> str:
    ends = [found["low"], found["high"]]
    are_years = all(re.fullmatch(r"(19|20)\d\d", end) for end in ends)
    said = (numerals.in_pairs(int(end)) if are_years else number(end) for end in ends)
    return f" {towards(found)} ".join(said)


def _ordinals(found: Found) -> str:
    said = (numerals.ordinal(int(digits)) for digits in re.findall(r"\d+", found[0]))
    return f" {towards(found)} ".join(said)


PRICES = (
    rule(
        rf"{START}(?P<sign>{_SIGN}) ?(?:(?P<low>{_SUM})(?:{DASH}(?P=sign)|[-\u2013]))?"
        rf"(?P<high>{_SUM}){_SCALE}{_PER}{END}",
        _price,
    ),
    rule(
        rf"{START}(?:(?P<low>{_SUM}){DASH})?(?P<high>{_SUM}){_SCALE} ?(?P<sign>{_SIGN})"
        rf"{_PER}(?!\w)",
        _price,
    ),
)
_NTH = r"\d{1,6}(?:st|nd|rd|th)"
QUANTITIES = (
    rule(rf"{START}24/7{END}", lambda _: "twenty four seven"),
    rule(rf"{START}(?:(?P<whole>\d{{1,3}}) ?)??(?P<part>[½¼¾]){END}", _fraction),
    rule(rf"{START}(?:(?P<whole>\d{{1,3}}) )?(?P<part>1/[234]|2/3|3/4){END}", _fraction),
    rule(rf"{START}({NUMBER})/(5|10|100){END}", lambda f: f"{number(f[1])} out of {number(f[2])}"),
    rule(
        rf"{START}(?:(?P<low>{NUMBER}){DASH})?(?P<high>{NUMBER}) ?(?P<unit>{_UNIT})(?![\w'])"
        r"(?:(?<=[a-z]{2})\.(?= [a-z]))?",
        _measure,
    ),
    rule(rf"{START}{_NTH}(?:{DASH}{_NTH})?\b", _ordinals),
    rule(rf"{START}(?<!-)(?P<low>{NUMBER}){DASH}(?P<high>{NUMBER}){END}(?!-\d)", _range),
    rule(rf"{START}[1-9]\d{{2,3}}{END}", _in_pairs),
    rule(rf"{START}(\d{{1,3}}) ?[x\u00d7](?= )", lambda found: f"{number(found[1])} times"),
    rule(r"(?<!\w)(?:#|No\. ?)(?=\d)", lambda _: "number "),
)
