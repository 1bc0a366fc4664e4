"""Times, opening hours, dates and days of the week."""

import re
from functools import partial
from typing import NamedTuple

from offhook.languages import days
from offhook.languages.aloud import Rule
from offhook.languages.en import numerals
from offhook.languages.en.aloud.context import (
    DASH,
    END,
    START,
    Found,
    after,
    before,
    is_name,
    rule,
    towards,
    with_stop,
    word_after,
    word_before,
)
from offhook.languages.grammar import word_set

_MONTHS = {month[:3]: month.title() for month in numerals.MONTHS}
_WEEKDAYS = {day[:3]: day.title() for day in numerals.WEEKDAYS}
_MONTH = rf"(?:{'|'.join(_MONTHS.values())}|(?:Sept|{'|'.join(map(str.title, _MONTHS))})\b\.?)"
_WEEKDAY = (
    rf"(?i:(?:{'|'.join(_WEEKDAYS.values())})s?\b|(?:tues|weds|thurs?|{'|'.join(_WEEKDAYS)})\b\.?)"
)
_DAY = r"(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?"
_YEAR = r"(?:,? (?P<year>(?:19|20)\d\d))?"
_HALF = r" ?(?:[ap]\.m\.?|[AP]\.M\.?|[ap]m|[AP]M)"
_CLOCK = rf"(?:2[0-4]|[01]?\d)(?:[:.][0-5]\d(?::00)?)?(?:{_HALF})?"
_BEFORE_A_DAY = word_set("on every each until till from through by next this closed open except")
# As long as a working day is meant, nobody says which half of the day "nine to five" is in.
_OPENINGS, _CLOSINGS = range(7, 12), range(13, 19)


class _Clock(NamedTuple):
    hour: int
    minute: int
    # "AM", "PM", or empty where the text has neither.
    half: str
    is_24_hour: bool

    @classmethod
    def of(cls, written: str) -> "_Clock":
        hour, minute = (*re.findall(r"\d+", written), "0")[:2]
        letter = re.search("[AP]", written.upper())
        is_24_hour = int(hour) > 12 or hour[0] == "0"
        return cls(int(hour), int(minute), f"{letter[0]}M" if letter else "", is_24_hour)

    @property
    def bare(self) -> str:
        return numerals.clock(self.hour % 12 or 12, self.minute)

    def said(self, by_24_hours: bool) -> str:
        half = self.half or (("AM", "PM")[12 <= self.hour < 24] if by_24_hours else "")
        if half and self.bare == "twelve":
            return "midnight" if half == "AM" else "noon"
        return f"{self.bare} {half}".strip()


def _is_clock(written: str) -> bool:
    return bool(re.search("[:mM]", written))


def _hours(found: Found) -> str | None:
    written = found["first"], found["last"]
    # "9.00-17.30" and "9-17" are hours only where a day or an opening is spoken of.
    cued = re.search(
        rf"(?:{_WEEKDAY}|(?i:\bopen|hours|daily))(?: from| are)?[:,]? $", before(found)
    )
    if not (any(map(_is_clock, written)) or (cued and not re.match(f" {_MONTH}", after(found)))):
        return None
    first, last = map(_Clock.of, written)
    stated = first.half or last.half
    if first.hour in _OPENINGS and last.hour in _CLOSINGS and not stated:
        ends = first.bare, last.bare
    else:
        by_24_hours = (first.is_24_hour or last.is_24_hour) and not stated
        ends = first.said(by_24_hours), last.said(by_24_hours)
    return with_stop(f" {found['word'] or towards(found)} ".join(ends), found)


def _time(found: Found) -> str | None:
    if not _is_clock(found[0]):
        return None
    clock = _Clock.of(found[0])
    said = clock.said(clock.is_24_hour)
    is_hour = said == clock.bare and not clock.minute and word_after(found) not in ("o", "noon")
    return with_stop(f"{said} o'clock" if is_hour else said, found)


def _date(month: str, numbers: str, year: str | None, day_first: bool, found: Found) -> str:
    nths = [numerals.ordinal(int(digits)) for digits in re.findall(r"\d+", numbers)]
    if day_first:
        article = "" if word_before(found).lower() == "the" else "the "
        said = f"{article}{f' {towards(found)} the '.join(nths)} of {month}"
    else:
        said = f"{month} {f' {towards(found)} '.join(nths)}"
    return f"{said}, {numerals.in_pairs(int(year))}" if year else said


def _named_date(day_first: bool, found: Found) -> str:
    month = _MONTHS[found["month"][:3].lower()]
    return with_stop(_date(month, found["days"], found["year"], day_first, found), found)


def _numeric_date(day_first: bool, found: Found) -> str | None:
    figures = re.findall(r"\d+", found[0])
    if len(figures[0]) == 4:
        year, month, day = figures
    else:
        month, day, year = (*figures, "")[:3]
        if int(month) > 12 or (day_first and int(day) <= 12):
            month, day = day, month
    # Without a year it may be a fraction or a score.
    is_cued = word_before(found).lower() in _BEFORE_A_DAY | {"and", "to"}
    if not year and (not is_cued or re.fullmatch("24/7|1/[234]|2/3|3/4", found[0])):
        return None
    year = f"20{year}" if len(year) == 2 else year
    if not days.real((int(year or 2000), int(month), int(day))):
        return None
    return _date(numerals.MONTHS[int(month) - 1].title(), day, year, day_first, found)


def _month(found: Found) -> str:
    said = f" {towards(found)} ".join(_MONTHS[m[:3].lower()] for m in re.findall(_MONTH, found[0]))
    year = f" {numerals.in_pairs(int(found['year']))}" if found["year"] else ""
    return with_stop(said + year, found)


def _weekdays(found: Found) -> str | None:
    names = re.findall(_WEEKDAY, found[0])
    if len(names) == 1:
        # "Sun Valley", "we sat outside".
        dated = re.match(rf":? (?:\d|{_MONTH}|(?i:closed))", after(found))
        cued = word_before(found).lower() in _BEFORE_A_DAY and not is_name(word_after(found))
        is_word = names[0].lower().rstrip(".") in ("mon", "wed", "sat", "sun")
        if not names[0][0].isupper() or (is_word and not (dated or cued)):
            return None

    def in_full(name: Found) -> str:
        return name[0] if "day" in name[0].lower() else _WEEKDAYS[name[0][:3].lower()]

    said = re.sub(DASH, f" {towards(found)} ", re.sub(_WEEKDAY, in_full, found[0]))
    return with_stop(re.sub(" ?[/&] ?", " and ", said), found)


def _between_dates(found: Found) -> str | None:
    date = rf"(?:{_MONTH} {_DAY}|{_DAY} {_MONTH}|\d/\d+/\d+)(?:,? \d{{4}})?"
    opens = re.match(rf"{_MONTH} \d|{_DAY} {_MONTH}|\d+/\d+/\d", after(found))
    return " to " if opens and re.search(f"{date}$", before(found)) else None


def rules(day_first: bool) -> tuple[Rule, ...]:
    numeric = partial(_numeric_date, day_first)
    # "Dec 24 - 2 Jan" and "May 3 - 10 am" hold no span of days.
    span = rf"(?P<days>{_DAY}(?:{DASH}{_DAY}(?! {_MONTH}|{_HALF}\b))?)"
    return (
        rule(rf"{START}(?:19|20)\d\d-\d\d-\d\d{END}", numeric),
        rule(rf"{START}\d\d?([/.-])\d\d?\1(?:19|20)\d\d{END}", numeric),
        rule(rf"{START}\d\d?/\d\d?(?:/\d\d)?{END}", numeric),
        rule(
            rf"\b(?P<month>{_MONTH}) {span}{_YEAR}{END}(?!{_HALF}\b|{DASH}\d\d?(?:{_HALF}|:))",
            partial(_named_date, day_first),
        ),
        rule(
            rf"{START}(?P<days>{_DAY}(?:{DASH}{_DAY})?)(?: of)? (?P<month>{_MONTH}){_YEAR}(?!\w)",
            partial(_named_date, True),
        ),
        rule(DASH, _between_dates),
        rule(rf"\b{_MONTH}(?:{DASH}{_MONTH}|(?= \d{{4}})){_YEAR}(?!\w)", _month),
        rule(
            rf"{START}(?P<first>{_CLOCK})(?:{DASH}| (?P<word>to|until|till) )"
            rf"(?P<last>{_CLOCK}){END}",
            _hours,
        ),
        rule(rf"(?:(?<=[\dmM])|(?<=m\.)){DASH}(?=(?i:noon|midnight|late)\b)", lambda _: " to "),
        rule(rf"(?<=[Nn]oon){DASH}(?=\d)", lambda _: " to "),
        rule(rf"{START}{_CLOCK}{END}", _time),
        rule(rf"\b{_WEEKDAY}(?:(?:{DASH}| ?[/&] ?|,? (?:and|or|to) |, ){_WEEKDAY})*", _weekdays),
        rule(rf"\bM{DASH}F\b", lambda _: "Monday to Friday"),
    )
