"""Lengths of time within a day: "an hour and a half", "three quarters of an hour"."""

import re

from offhook.languages.en.numerals import value_of
from offhook.languages.en.values.amounts import FRACTION
from offhook.languages.en.values.pieces import SMALL

_COUNT = rf"(?:a couple of|a couple|an|a|{SMALL})"
_MINUTES = rf"(?:{_COUNT}|(?:a|one) hundred (?:and )?{SMALL}|\d{{3}}) (?:minutes|minute|mins|min)"
_HOURS = rf"(?:{_COUNT}(?: and {FRACTION})?|\d\d?\.\d\d?) (?:hours|hour|hrs|hr)"
DURATION = (
    r"(?P<duration>(?:a )?half (?:an )?hour|(?:(?:a )?quarter|three quarters) (?:of an )?hour"
    rf"|{_HOURS}(?: and {FRACTION}| (?:and )?{_MINUTES})?|{_MINUTES})"
)
_FRACTIONS = {"three quarters": 45, "quarter": 15, "half": 30}
_A_FRACTION = re.compile(r"(?:a )?(three quarters|quarter|half)(?: of an| an)?")


def minutes_in(duration: str) -> int:
    fractions = sum(_FRACTIONS[name] for name in _A_FRACTION.findall(duration))
    *hours, minutes = re.split(r"\b(?:hours?|hrs?)\b", _A_FRACTION.sub("", duration))
    return fractions + round(60 * sum(map(_count, hours)) + _count(minutes))


def _count(phrase: str) -> float:
    return 2 if "couple" in phrase else float(phrase) if "." in phrase else value_of(phrase)
