"""What the rules share: the edges of a figure, and the words around a match."""

import re
from collections.abc import Callable

from offhook.languages.aloud import Rule
from offhook.languages.en import numerals
from offhook.languages.en.common_words import COMMON

Found = re.Match[str]

# Not in the middle of a word or a longer figure.
START = r"(?<!\w)(?<!\d[.,:/])"
END = r"(?!\w|[.,:/]\d)"
DASH = r" ?[-\u2010-\u2014] ?"
NUMBER = r"(?:\d{1,3}(?:,\d{3}){1,3}|\d{1,12})(?:\.\d{1,6})?"

_NEARBY = 40


def rule(pattern: str, say: Callable[[Found], str | None]) -> Rule:
    return Rule(re.compile(pattern, re.ASCII), say)


def number(written: str) -> str:
    whole, _, part = written.replace(",", "").partition(".")
    said = numerals.cardinal(int(whole))
    return f"{said} point {numerals.one_by_one(part)}" if part else said


def before(found: Found) -> str:
    return found.string[max(found.start() - _NEARBY, 0) : found.start()]


def after(found: Found) -> str:
    return found.string[found.end() : found.end() + _NEARBY]


def word_before(found: Found) -> str:
    """Empty where punctuation comes between."""
    word = re.search(r"([\w']+) +$", before(found))
    return word[1] if word else ""


def word_after(found: Found) -> str:
    word = re.match(r" +(\w+)", after(found))
    return word[1] if word else ""


def is_name(word: str) -> bool:
    return word[:1].isupper() and word.lower() not in COMMON


def with_stop(words: str, found: Found) -> str:
    """An abbreviation's full stop may also end its sentence."""
    following = word_after(found)
    opens = following[:1].isupper() and not is_name(following)
    is_day = following.lower() in (*numerals.WEEKDAYS, *numerals.MONTHS)
    ends = not after(found).strip() or (opens and not is_day)
    return f"{words}." if ends and found[0].endswith(".") else words


def towards(found: Found) -> str:
    """What the dash of a range is said as."""
    return "and" if word_before(found).lower() == "between" else "to"
