"""Street addresses: "221B Baker Street", "twelve fifty north Main St, apartment four"."""

import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from random import Random

from num2words import num2words

from offhook.acts import Problem
from offhook.languages.en import numerals
from offhook.languages.en.values.contact.digits import GROUP, read_digits
from offhook.languages.en.values.contact.spelled import spelled_words
from offhook.languages.en.values.pieces import (
    ORDINAL,
    EnglishGrammar,
    EnglishType,
)
from offhook.languages.grammar import Found, Meanings, any_of, word_set
from offhook.languages.value_type import Match, Words

_SHORT_KINDS = {
    **{"st": "street", "ave": "avenue", "rd": "road", "dr": "drive", "ln": "lane", "ct": "court"},
    **{"blvd": "boulevard", "pl": "place", "sq": "square", "hwy": "highway", "pkwy": "parkway"},
}
_KINDS = word_set("way terrace circle crescent close trail alley row gardens plaza broadway loop")
_COMPASS = {"n": "north", "s": "south", "e": "east", "w": "west"}
_COMPASS |= {"ne": "northeast", "nw": "northwest", "se": "southeast", "sw": "southwest"}
_NOT_NAMES = word_set(
    """a an the to at on in of for from by is its im my our your that this and or it i we me you no
    not yes which what same wrong right live please deliver send address other one"""
)
_NAME = rf"(?:{ORDINAL}|\d{{1,3}}(?:st|nd|rd|th)|(?!{any_of(_NOT_NAMES)} )[a-z]+)"
_STREET = (
    rf"(?P<street>(?:{_NAME} ){{1,4}}?{any_of((*_KINDS, *_SHORT_KINDS, *_SHORT_KINDS.values()))}"
    rf"|broadway)(?: (?P<compass>{any_of((*_COMPASS, *_COMPASS.values()))}))?"
)
_HOUSE = rf"(?P<house>\d{{1,5}}[a-z]|{GROUP}(?: {GROUP}){{0,4}}(?: [a-d])?)"
_FLAT = (
    r"(?P<kind>apartment|apt|unit|suite|flat|number) (?:number )?"
    rf"(?P<flat>\d{{1,4}}[a-z]|{GROUP}(?: {GROUP}){{0,3}}(?: [a-h])?|[a-h])"
)
_SAMPLE_NAMES = ("Main", "Oak", "Maple", "Park", "Mill", "Church", "Lake View", "North Elm", "12th")


def _number(text: str) -> str:
    """A house or flat, with its letter: "221B"."""
    parts = re.fullmatch(r"(.*?)(?:(?<![a-z])([a-h]))?", text)
    assert parts is not None
    return read_digits(parts[1].strip()) + (parts[2] or "").upper()


def _street(text: str) -> str:
    *name, kind = text.split()
    if name:
        name[0] = (_COMPASS | {"st": "saint"}).get(name[0], name[0])
    titled = " ".join(word.capitalize() for word in (*name, _SHORT_KINDS.get(kind, kind)))
    return re.sub(
        rf"(?i)\b{ORDINAL}\b",
        lambda nth: str(num2words(numerals.value_of(nth[0].lower()), to="ordinal_num")),
        titled,
    )


def _address(found: Found) -> Meanings:
    value = f"{_number(found['house'])} {_street(found['street'])}".strip()
    if compass := found["compass"]:
        value += f" {_COMPASS.get(compass, compass).title()}"
    if found["flat"]:
        kind = "apartment" if found["kind"] in ("apt", "number") else found["kind"]
        value += f", {kind.title()} {_number(found['flat'])}"
    return {value: 1.0 if found["house"] else 0.5}


_GRAMMAR = EnglishGrammar(
    (rf"{_HOUSE} {_STREET}(?: {_FLAT})?", _address),
    (rf"{_FLAT} (?:at )?{_HOUSE} {_STREET}", _address),
    (rf"(?!{GROUP} |flat |apt |apartment |unit |suite ){_STREET}", _address),
)


def _say_number(written: re.Match[str]) -> str:
    return f"{numerals.readings(written[1])[0]} {written[2]}".strip()


class StreetAddress(EnglishType):
    name = "address"
    dictated = True

    def find(self, words: Words, now: datetime) -> Iterable[Match]:
        joined, places = list(words), list(range(len(words) + 1))
        for spelled in reversed(spelled_words(words, now)):
            joined[spelled.start : spelled.end] = [spelled.value]
            del places[spelled.start + 1 : spelled.end]
        found = _GRAMMAR.find(tuple(joined), now)
        return [replace(m, start=places[m.start], end=places[m.end]) for m in found]

    def sample(self, random: Random, now: datetime) -> tuple[str, str]:
        house = random.randint(1, random.choice((19, 99, 999, 9999)))
        kind = random.choice(("Street", "Street", "Avenue", "Road", "Drive", "Lane", "Court"))
        value = f"{house} {random.choice(_SAMPLE_NAMES)} {kind}"
        if random.random() < 0.2:
            value += f", Apartment {random.randint(1, 30)}"
        return random.choice((value, self.say(value, now))), value

    def vocabulary(self) -> frozenset[str]:
        """Street names are an open class, so this has only the words around them."""
        return _GRAMMAR.vocabulary - _NOT_NAMES | {"one"}

    def problem(self, value: str, now: datetime) -> Problem | None:
        """A street without its house number is vague."""
        return "vague" if re.match(r"[A-Z]|\d+(?:st|nd|rd|th) ", value) else None

    def say(self, value: str, now: datetime) -> str:
        # The comma keeps "20 1st Street" apart from "21st Street".
        apart = re.sub(r"(?<=\d) (?=\d)", ", ", value)
        return re.sub(r"\b([0-9]{1,6}(?:st|nd|rd|th)?)([A-Z]?)\b", _say_number, apart)
