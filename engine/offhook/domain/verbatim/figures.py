"""Runs of digits in a turn, in figures or in words, and which of them are a payment card's."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from offhook.domain.verbatim.written import Passage
from offhook.languages.language import Figures
from offhook.languages.value_type import Words

MASK = "..."
# The shortest card numbers.
CARD_DIGITS = 12
_USUAL_CARD_LENGTHS = (15, 16)
# No group of a card is written like a time or a whole date.
_TIME_OR_DATE = re.compile(r"\d\d?:\d\d|\d{1,4}([-/])\d\d?\1\d{1,4}")


class Run(NamedTuple):
    span: range
    digits: str


def runs(said: Words, loose: bool, figures: Figures) -> Iterator[Run]:
    """A `loose` one goes on over what is said between groups, and over misheard digits."""
    places = [at for at, word in enumerate(said) if _is_number(word, figures)]
    first = 0
    for index, at in enumerate(places):
        following = places[index + 1] if index + 1 < len(places) else None
        between = set(said[at + 1 : following])
        if following is None or (
            between and not (loose and between <= figures.misheard | figures.between_groups)
        ):
            span = range(places[first], at + 1)
            spelled = (re.sub(r"\D", "", word) or word for word in said[span.start : span.stop])
            yield Run(span, figures.read(" ".join(spelled)))
            first = index + 1


def card_places(passage: Passage, any_long_run: bool) -> set[int]:
    """The words of a card's number. Without `any_long_run`, it must look like one."""
    figures = passage.language.figures
    sure = any_long_run or passage.has(figures.card)
    return {
        at
        for loose in (False, True)
        for run in runs(passage.words, loose, figures)
        if len(run.digits) >= CARD_DIGITS and (sure or _starts_with_card(run.digits))
        for at in run.span
    }


def card_detail_places(passage: Passage, number: set[int]) -> set[int]:
    """The words of an expiry date or a security code, given those of the card's number."""
    figures = passage.language.figures
    spans = [*passage.spans(figures.card_details)]
    spans += (span for span in passage.spans(figures.month_and_year) if span.start - 1 in number)
    return {at for span in spans for at in span}


def _is_number(word: str, figures: Figures) -> bool:
    has_digits = any(map(str.isdigit, word)) and not _TIME_OR_DATE.fullmatch(word)
    return has_digits or word in figures.number_words


def _starts_with_card(digits: str) -> bool:
    """By its first digit and Luhn's check digit. Its expiry date may follow without a break."""

    def checks(number: str) -> bool:
        weighed = (int(digit) * (1 + at % 2) for at, digit in enumerate(reversed(number)))
        return sum(sum(divmod(each, 10)) for each in weighed) % 10 == 0

    lengths = (length for length in _USUAL_CARD_LENGTHS if length <= len(digits))
    return digits[0] in "23456" and any(checks(digits[:length]) for length in lengths)
