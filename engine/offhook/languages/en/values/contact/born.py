"""A date of birth as it is dictated: in figures, grouped anyhow, and more than once."""

import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import lru_cache

from offhook.languages import days
from offhook.languages.dictation import POSSIBLE, Attempt, Dictated
from offhook.languages.en import numerals
from offhook.languages.en.values.birth_date import BirthDate
from offhook.languages.en.values.contact.answers import answer_in
from offhook.languages.en.values.contact.digits import GROUP, read_digits
from offhook.languages.en.values.pieces import ORDINAL
from offhook.languages.value_type import Words

_FIGURE = re.compile(rf"(?P<nth>{ORDINAL})\b|{GROUP}")
_FIGURES = re.compile(rf"(?:(?>{ORDINAL}\b|{GROUP}) ){{1,8}}")
# Each of the year, month and day that differs, and a year that was not given.
_MISHEARD, _LEFT_OUT = 0.03, 0.5
# Of figures in the order that the region does not use.
_OTHER_ORDER = 0.1


class DictatedBirthDate(BirthDate, Dictated):
    # It ends with its year, so no longer pause is needed.
    dictated = False

    def __init__(self, day_first: bool = False) -> None:
        super().__init__(day_first)
        self._heard = lru_cache(maxsize=256)(self._dates)

    def as_answer(self, text: str, now: datetime) -> float:
        usable = (value for value in self._heard(text, now) if not self.problem(value, now))
        return POSSIBLE if any(usable) else 0.0

    def candidates(self, attempts: Sequence[Attempt], now: datetime) -> Mapping[str, float]:
        texts = (text for attempt in reversed(attempts) for text, _ in attempt)
        return {value: 1.0 for text in texts for value in self._heard(text, now)}

    def likelihood(self, text: str, value: str, now: datetime) -> float:
        def fit(heard: str) -> float:
            pairs = list(zip(heard.split("-"), value.split("-"), strict=True))
            wrong = sum(ours != theirs for ours, theirs in pairs[self.lacks_year(heard) :])
            return _MISHEARD**wrong * (_LEFT_OUT if self.lacks_year(heard) else 1.0)

        heard = self._heard(text, now)
        return max((weight * fit(each) for each, weight in heard.items()), default=0.0)

    def _dates(self, text: str, now: datetime) -> dict[str, float]:
        """Each date that the whole answer may be."""
        if days.parse(text):
            return {text: 1.0}
        said = answer_in(text)
        bare = tuple(word for word in said if word not in ("the", "of"))
        for way in (said, bare):
            whole = (m for m in self.find(way, now) if (m.start, m.end) == (0, len(way)))
            if found := {match.value: match.weight for match in whole if days.parse(match.value)}:
                return found
        return self._in_figures(bare)

    def _in_figures(self, said: Words) -> dict[str, float]:
        """ "2203 1990" and "22nd of the 3rd 1990"."""
        text = " ".join(said)
        if not _FIGURES.fullmatch(text + " "):
            return {}
        digits = "".join(
            f"{numerals.value_of(each['nth']):02}" if each["nth"] else read_digits(each[0])
            for each in _FIGURE.finditer(text)
        )
        if len(digits) != len("DDMMYYYY") or digits[4:6] not in ("19", "20"):
            return {}
        year, first, second = int(digits[4:]), int(digits[:2]), int(digits[2:4])
        orders = [(year, first, second), (year, second, first)][:: -1 if self._day_first else 1]
        real = [days.spell(parts) for parts in orders if days.real(parts)]
        return dict(zip(dict.fromkeys(real), (1.0, _OTHER_ORDER), strict=False))
