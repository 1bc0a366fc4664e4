"""Runs of digits in a turn, in figures or in words, and which of them are a payment card's."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from offhook.domain.numerals import CARDINALS, MONTHS, ORDINALS, SCALES
from offhook.domain.values.digits import REPEATS, read_digits
from offhook.domain.values.grammar import any_of, word_set
from offhook.domain.words import Words
from offhook.domain.written import Passage, phrase_pattern

MASK = "..."
# The shortest card numbers.
CARD_DIGITS = 12
_USUAL_CARD_LENGTHS = (15, 16)
_NUMBER_WORDS = frozenset({*CARDINALS, *SCALES, *REPEATS, "oh", "nought"})
MISHEARD_DIGITS = word_set("o owe won to too tree free for fore ate")
_BETWEEN_GROUPS = word_set("uh um er erm dash hyphen space slash then and next")

_CARD = phrase_pattern(["(card|visa|mastercard|amex|american express|debit|credit)"])
_DETAIL = r"expir\S+|exp|(valid|good) (until|till|thru|through)|cvv|cvc|c v [vc]|(security )?code"
_LINK = "(is|its|was|on|in|of|the|date|number|back|end|at|and|uh|um|slash)"
_FIGURE = rf"(\d\S*|{any_of((*_NUMBER_WORDS, *ORDINALS, *MONTHS, *(m[:3] for m in MONTHS)))})"
_FIGURES = rf"{_FIGURE}( (slash |of )?{_FIGURE}){{0,7}}"
_DETAILS = phrase_pattern([rf"({_DETAIL})( {_LINK}){{0,5}} {_FIGURES}"])
_MONTH_AND_YEAR = phrase_pattern([rf"{any_of(MONTHS)} (of )?{_FIGURES}"])


class Run(NamedTuple):
    span: range
    digits: str


def runs(said: Words, loose: bool) -> Iterator[Run]:
    """A `loose` one goes on over what is said between groups, and over misheard digits."""
    places = [at for at, word in enumerate(said) if _is_number(word)]
    first = 0
    for index, at in enumerate(places):
        following = places[index + 1] if index + 1 < len(places) else None
        between = set(said[at + 1 : following])
        if following is None or (
            between and not (loose and between <= MISHEARD_DIGITS | _BETWEEN_GROUPS)
        ):
            span = range(places[first], at + 1)
            spelled = (re.sub(r"\D", "", word) or word for word in said[span.start : span.stop])
            yield Run(span, read_digits(" ".join(spelled)))
            first = index + 1


def card_places(passage: Passage, any_long_run: bool) -> set[int]:
    """The words of a card's number. Without `any_long_run`, it must look like one."""
    sure = any_long_run or passage.has(_CARD)
    return {
        at
        for loose in (False, True)
        for run in runs(passage.words, loose)
        if len(run.digits) >= CARD_DIGITS and (sure or _starts_with_card(run.digits))
        for at in run.span
    }


def card_detail_places(passage: Passage, number: set[int]) -> set[int]:
    """The words of an expiry date or a security code, given those of the card's number."""
    spans = [*passage.spans(_DETAILS)]
    spans += (span for span in passage.spans(_MONTH_AND_YEAR) if span.start - 1 in number)
    return {at for span in spans for at in span}


def _is_number(word: str) -> bool:
    return word in _NUMBER_WORDS or any(map(str.isdigit, word))


def _starts_with_card(digits: str) -> bool:
    """By its first digit and Luhn's check digit. Its expiry date may follow without a break."""

    def checks(number: str) -> bool:
        weighed = (int(digit) * (1 + at % 2) for at, digit in enumerate(reversed(number)))
        return sum(sum(divmod(each, 10)) for each in weighed) % 10 == 0

    lengths = (length for length in _USUAL_CARD_LENGTHS if length <= len(digits))
    return digits[0] in "23456" and any(checks(digits[:length]) for length in lengths)
