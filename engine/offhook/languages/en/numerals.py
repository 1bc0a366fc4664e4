"""English number words, to and from numbers."""

import re
from functools import lru_cache

from num2words import num2words

# Longer numerals are codes, not amounts.
MAX_DIGITS = 12
# Fixed, where the standard library's names follow the locale.
MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july", "august"),
    *("september", "october", "november", "december"),
)
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


@lru_cache(maxsize=4096)
def _words(number: int, form: str) -> str:
    return " ".join(re.findall(r"[a-z]+", num2words(number, to=form))).replace(" and ", " ")


def cardinal(number: int) -> str:
    return _words(number, "cardinal")


def ordinal(number: int) -> str:
    return _words(number, "ordinal")


def in_pairs(number: int) -> str:
    """As years and flights are read: "nineteen oh five", "eight thirty eight"."""
    return _words(number, "year")


BELOW_100 = {str(n): cardinal(n) for n in range(100)}
UNITS = {cardinal(n): n for n in range(1, 10)}
TEENS = {cardinal(n): n for n in range(10, 20)}
TENS = {cardinal(n): n for n in range(20, 100, 10)}
CARDINALS = {"zero": 0} | UNITS | TEENS | TENS
ORDINALS = {ordinal(n): n for n in CARDINALS.values() if n}
SCALES = {"hundred": 100, "thousand": 1000, "million": 1_000_000}
_WORTH = CARDINALS | ORDINALS | {"a": 1, "an": 1}


def value_of(phrase: str) -> int:
    """The number in "a hundred and five", "twenty first" or "838". Other words count nothing."""
    total = group = 0
    for word in phrase.split():
        if word == "hundred":
            group *= 100
        elif word in SCALES:
            total, group = total + group * SCALES[word], 0
        else:
            group += int(word) if word.isdecimal() else _WORTH.get(word, 0)
    return total + group


def one_by_one(digits: str) -> str:
    return " ".join(BELOW_100[digit] for digit in digits)


def clock(hour: int, minute: int) -> str:
    """As in "eight", "eight oh five" and "eight thirty"."""
    if minute == 0:
        return cardinal(hour)
    return f"{cardinal(hour)} {'oh ' if minute < 10 else ''}{cardinal(minute)}"


def readings(token: str) -> tuple[str, ...]:
    """The ways to read a token aloud, the commonest first. A plain word is its own reading."""
    parts = re.findall(r"[0-9]+|[a-z]+", token)
    if not token.isascii() or not any(map(str.isdigit, parts)):
        return (token,)
    if token.isdigit():
        return _integer_readings(token)
    if re.fullmatch(r"\d{1,6}(?:st|nd|rd|th)", token):
        return (ordinal(int(parts[0])),)
    if re.fullmatch(r"\d\d?:\d\d", token):
        return (clock(int(parts[0]), int(parts[1])),)
    if re.fullmatch(r"\d{4}-(0[1-9]|1[0-2])-\d\d", token):
        year, month, day = map(int, parts)
        return (f"{MONTHS[month - 1]} {ordinal(day)} {in_pairs(year)}",)
    said = [_integer_readings(p)[0] if p.isdigit() else " ".join(p) for p in parts]
    if re.fullmatch(r"\d+\.\d+", token):
        return (f"{said[0]} point {one_by_one(parts[1])}", " ".join(said))
    return (" ".join(said),)


def _integer_readings(digits: str) -> tuple[str, ...]:
    singly = one_by_one(digits)
    with_oh = singly.replace("zero", "oh")
    if digits.startswith("0") or len(digits) > MAX_DIGITS:
        ways = [singly, with_oh]
    elif len(digits) <= 2:
        ways = [cardinal(int(digits))]
    elif len(digits) <= 4:
        ways = [in_pairs(int(digits)), cardinal(int(digits)), singly, with_oh]
    else:
        ways = [singly, with_oh, cardinal(int(digits))]
    return tuple(dict.fromkeys(ways))
