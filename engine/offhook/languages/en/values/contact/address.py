"""Addresses: "221B Baker Street", "twelve fifty north Main St, apartment four", "Rose Cottage"."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from random import Random

from offhook.acts import Problem
from offhook.languages.dictation import PLAIN, POSSIBLE, Attempt, Dictated
from offhook.languages.en import numerals
from offhook.languages.en.values.contact import address_grammar as grammar
from offhook.languages.en.values.contact.answers import (
    answer_in,
    answer_span,
    as_in_text,
    at_correction,
)
from offhook.languages.en.values.contact.digits import GROUP
from offhook.languages.en.values.contact.postcode import BritishPostcode
from offhook.languages.en.values.contact.spelled import spelled_words
from offhook.languages.en.values.pieces import EnglishType
from offhook.languages.en.words import words as words_of
from offhook.languages.grammar import any_of, outermost
from offhook.languages.value_type import ANY_DAY, Match, Words

# The weight of words that nothing marks as an address. They count only when one is asked for.
_BARE = 0.4
_SAMPLE_NAMES = ("Main", "Oak", "Maple", "Park", "Mill", "Church", "Lake View", "North Elm", "12th")
_CUE = re.compile(
    r"(?:^| )(?:address(?: is| to| should be)|(?:live|living) at|deliver(?:ed|y| it)? to"
    r"|(?:send|bring) (?:it|them) to)(?= )"
)
_NUMBER = rf"(?:\d{{1,5}}[a-z]|{GROUP}(?: {GROUP}){{0,3}}(?: [a-h]\b)?)"
_NEW_NUMBER = re.compile(rf"(?:(?P<unit>{any_of(grammar.UNITS)}|number) )?(?P<number>{_NUMBER})")
_A_UNIT = re.compile(rf"\b({any_of(grammar.UNITS)}) \w+")
_A_HOUSE = re.compile(r"(?:^|(?<=, ))\d+[A-Z]?(?= )")
# "12-14", and the floor and door of "3/1, 45".
_TWO_NUMBERS = re.compile(
    r"(?<![\d-])(?:(?P<first>\d{1,5})-(?P<last>\d{2,5})|(?P<floor>\d\d?/\d),? \d{1,5})(?![\d-])"
)
_MOST_CORRECTIONS, _LONGEST = 2, 24
_FEWEST_WITH_A_CODE = 3


class StreetAddress(EnglishType, Dictated):
    name = "address"

    def find(self, words: Words, now: datetime) -> Iterable[Match]:
        joined, places = list(words), list(range(len(words) + 1))
        for spelled in reversed(spelled_words(words, now)):
            joined[spelled.start : spelled.end] = [spelled.value]
            del places[spelled.start + 1 : spelled.end]
        found = _addresses(tuple(joined), _MOST_CORRECTIONS)
        return [replace(m, start=places[m.start], end=places[m.end]) for m in found]

    def fits_unasked(self, value: str, weight: float, now: datetime) -> bool:
        return weight > _BARE

    def as_answer(self, text: str, now: datetime) -> float:
        if (found := _NEW_NUMBER.fullmatch(" ".join(answer_in(text)))) and found["unit"]:
            # "No, flat 4" can only be about an address.
            return PLAIN
        if value := _whole(text):
            return PLAIN if grammar.is_plainly_one(value) else POSSIBLE
        return POSSIBLE if found else 0.0

    def candidates(self, attempts: Sequence[Attempt], now: datetime) -> Mapping[str, float]:
        texts = [text for attempt in reversed(attempts) for text, _ in attempt]
        found = dict.fromkeys(filter(None, map(_whole, texts)), 1.0)
        # "No, forty" keeps the street, and "twelve" completes one that had no number.
        before = [_whole(attempt[0].text) for attempt in attempts[:-1]]
        for value in [each for each in before if each][-1:]:
            mended = (_renumbered(value, answer_in(text)) for text, _ in attempts[-1])
            found |= dict.fromkeys(filter(None, mended), 1.0)
        # So does a "number twelve" that came before its street.
        for value in [each for each in found if grammar.is_only_a_street(each)]:
            whole = (_renumbered(value, answer_in(each[0].text)) for each in attempts[-2:-1])
            found |= dict.fromkeys(filter(None, whole), 1.0)
        return found

    def likelihood(self, text: str, value: str, now: datetime) -> float:
        if heard := _whole(text):
            return float(self.identity(heard) == self.identity(value))
        return float(_renumbered(value, answer_in(text)) == value)

    def as_written(self, value: str, text: str) -> str:
        return _as_written(value, text)

    def identity(self, value: str) -> str:
        return " ".join(words_of(value))

    def fragment(self, value: str) -> str:
        return ""

    def sample(self, random: Random, now: datetime) -> tuple[str, str]:
        house = random.randint(1, random.choice((19, 99, 999, 9999)))
        kind = random.choice(("Street", "Street", "Avenue", "Road", "Drive", "Lane", "Court"))
        value = f"{house} {random.choice(_SAMPLE_NAMES)} {kind}"
        if random.random() < 0.2:
            value += f", Apartment {random.randint(1, 30)}"
        return random.choice((value, self.say(value, now))), value

    def vocabulary(self) -> frozenset[str]:
        """Street names are an open class, so this has only the words around them."""
        return grammar.VOCABULARY

    def problem(self, value: str, now: datetime) -> Problem | None:
        """A street without its house number is vague."""
        return "vague" if grammar.is_only_a_street(value) else None

    def say(self, value: str, now: datetime) -> str:
        value = re.sub(r"(?<=\d) 1/2\b", " and a half", value)
        # The comma keeps "20 1st Street" apart from "21st Street".
        apart = re.sub(r"(?<=\d) (?=\d)", ", ", value)
        return re.sub(r"\b([0-9]{1,6}(?:st|nd|rd|th)?)([A-Z]?)\b", _say_number, apart)


def _say_number(written: re.Match[str]) -> str:
    return f"{numerals.readings(written[1])[0]} {written[2]}".strip()


def _addresses(words: Words, corrections: int) -> list[Match]:
    found = grammar.PATTERNS.find(words, ANY_DAY)
    # What fits no pattern, or goes on after one, is taken as said.
    span, text = _past_postcode(words), " ".join(words)
    starts = {text[: cue.end()].count(" ") + 1: 0.9 for cue in _CUE.finditer(text)}
    for start, weight in ({span.start: _BARE} | starts).items():
        end = grammar.end_of_address(words, start)
        inside = [match for match in found if start <= match.start and match.end <= end]
        is_whole = weight > _BARE or end == span.stop
        is_more = is_whole and all(match.end - match.start < end - start for match in inside)
        if is_more and (value := grammar.as_said(words[start:end])):
            sure = 1.0 if grammar.is_plainly_one(value) else weight
            found.append(Match(start, end, value, sure))
    if corrections and len(words) <= 2 * _LONGEST:
        found += _corrected(words, corrections - 1)
    return list(outermost(found))


def _past_postcode(words: Words) -> range:
    """The answer, without a postcode that comes before its street."""
    span = answer_span(words)
    codes = BritishPostcode().find(words, ANY_DAY) if len(span) > _FEWEST_WITH_A_CODE else ()
    ends = [m.end for m in codes if m.start == span.start and m.weight == 1 and m.end < span.stop]
    return range(max(ends, default=span.start), span.stop)


def _corrected(words: Words, corrections: int) -> Iterator[Match]:
    """ "14 Oak Lane, no, 40" and "14 Oak, sorry, Elm Lane" keep the parts that were right."""
    if mark := at_correction(words):
        at, after = mark
        end = grammar.end_of_address(words, after)
        right = words[after:end]
        before = [match for match in _addresses(words[:at], corrections) if match.end == at]
        # "No onions" corrects nothing.
        is_part = bool(right) and (
            not {"sorry", "mean", "meant"}.isdisjoint(words[at:after])
            or right[-1] in grammar.KINDS
            or _NEW_NUMBER.match(" ".join(right))
        )
        for wrong in before[:1] if is_part else ():
            if value := _renumbered(wrong.value, right) or _renamed(wrong.value, right):
                yield Match(wrong.start, end, value, 1.0)


def _renumbered(value: str, said: Words) -> str | None:
    new = _NEW_NUMBER.fullmatch(" ".join(said))
    if new is None:
        return None
    number = grammar.number(new["number"])
    if len(number) > grammar.MOST_DIGITS:
        return None
    unit = re.search(_A_UNIT.pattern, value, re.IGNORECASE)
    if new["unit"] in grammar.UNITS or (unit and unit.end() == len(value) and not new["unit"]):
        if unit is None:
            return f"{value}, {grammar.UNITS[new['unit']].title()} {number}"
        return f"{value[: unit.end(1)]} {number}{value[unit.end() :]}"
    return _A_HOUSE.sub(number, value, count=1) if _A_HOUSE.search(value) else f"{number} {value}"


def _renamed(value: str, said: Words) -> str | None:
    """With another street or kind of street. A new house number starts the address afresh."""
    new = grammar.as_said(said, may_be_everyday=True)
    street = re.search(r"(?:^|(?<=, ))\d+[A-Z]? ([^,]+)", value)
    if not (new and street) or new[0].isdigit():
        return new if new and new[0].isdigit() else None
    *name, kind = street[1].split()
    if new.lower() in grammar.KINDS:
        new = " ".join((*(name if kind.lower() in grammar.KINDS else (*name, kind)), new))
    elif kind.lower() in grammar.KINDS and new.split()[-1].lower() not in grammar.KINDS:
        new = f"{new} {kind}"
    return value[: street.start(1)] + new + value[street.end(1) :]


@lru_cache(maxsize=256)
def _whole(text: str) -> str | None:
    said = words_of(text)
    span = answer_span(said)
    found = StreetAddress().find(said, ANY_DAY)
    whole = (m.value for m in found if m.start <= span.start and m.end >= span.stop)
    return next((_as_written(value, text) for value in whole), None)


def _as_written(value: str, text: str) -> str:
    for pair in _TWO_NUMBERS.finditer(text):
        # A recogniser writes "1-2" for single digits, and a range counts upwards.
        if pair["floor"] or int(pair["last"]) > int(pair["first"]):
            run_together = re.sub(r"\D", "", pair[0])
            value = re.sub(rf"\b{run_together}\b", pair[0], value, count=1)
    for last, first in re.findall(r"\b([^\W\d_]{2,}), (?=([^\W\d_]{2,}))", text):
        value = re.sub(rf"(?i)\b({last}) (?={first}\b)", r"\1, ", value)
    return as_in_text(value, text)
