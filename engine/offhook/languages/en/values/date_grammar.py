"""The ways to say a date, and the day that each means."""

from collections.abc import Callable, Iterable
from datetime import date, timedelta
from functools import cache, partial

from offhook.languages import days
from offhook.languages.days import Calendar, Day
from offhook.languages.en import numerals
from offhook.languages.en.numerals import WEEKDAYS, value_of
from offhook.languages.en.values.pieces import (
    COUNTED,
    ORDINAL,
    SMALL,
    TWO_DIGIT,
    UNIT,
    EnglishGrammar,
)
from offhook.languages.grammar import Found, Grammar, Meanings, any_of, word_set
from offhook.languages.value_type import When

_WEEKDAYS = {name: number for number, name in enumerate(WEEKDAYS)}
_WEEKDAYS |= {"mon": 0, "tue": 1, "tues": 1, "wed": 2, "thu": 3, "thur": 3, "thurs": 3, "fri": 4}
_WEEKDAYS |= {"sat": 5, "sun": 6} | {f"{name}s": number for number, name in enumerate(WEEKDAYS)}
_MONTHS = {n: number for number, name in enumerate(numerals.MONTHS, 1) for n in (name, name[:3])}
_MONTHS["sept"] = 9
_NEAR = {"today": 0, "tonight": 0, "tomorrow": 1, "yesterday": -1, "last night": -1}
_NEAR |= {"day after tomorrow": 2, "day before yesterday": -2, "todays": 0, "tomorrows": 1}
_HOLIDAYS = {
    **{"christmas eve": (12, 24), "christmas day": (12, 25), "christmas": (12, 25)},
    **{"boxing day": (12, 26), "new years eve": (12, 31), "new years day": (1, 1)},
    **{"valentines day": (2, 14), "halloween": (10, 31)},
}
_STEPS = {"this": 0, "the": 0, "next": 1, "last": -1}
_SPANS = {"day": 1, "days": 1, "week": 7, "weeks": 7, "fortnight": 14}
# After an ordinal, these show that it ranks something.
_RANKED = word_set("one class time option choice flight train floor street avenue thing available")

_WEEKDAY = rf"(?P<weekday>{any_of(_WEEKDAYS)})"
_MONTH = rf"(?P<month>{any_of(_MONTHS)})"
_DAY = rf"(?P<day>{ORDINAL}|{SMALL})"
_STEP = "(?P<step>this|next|last)"
_LEAD = rf"(?:(?:this |next )?{_WEEKDAY} )?"
_PAIR = rf"(?:{TWO_DIGIT}|(?:oh|o|zero) {UNIT}|0\d)"
_NO_UNIT = rf"(?! (?:am|pm|oclock|{any_of(COUNTED)}|{UNIT}) )"
_YEAR = (
    rf"(?:(?P<century>nineteen|twenty) (?:(?<=nineteen )and )?(?P<year>{_PAIR}|hundred)"
    r"|(?P<full>(?:19|20)\d\d"
    rf"|two thousand(?: (?:and )?{SMALL})?|nineteen hundred (?:and )?{SMALL}))"
)
_SHORT_YEAR = rf"(?P<short>{_PAIR})"
_IN_YEAR = (
    rf"(?: (?:(?:of |in )?(?:{_YEAR}|{_STEP} year)|(?:of )?{_SHORT_YEAR}(?! {TWO_DIGIT} ))"
    rf"{_NO_UNIT})?"
)
# "For two March tenth" is a count, then a date.
_NO_DAY_FOLLOWS = rf"(?!\w+ (?:{ORDINAL}|{UNIT}|ten|eleven|twelve) (?!thousand|am |pm |oclock ))"
_SPAN = rf"(?P<count>a couple of|a|{SMALL}) (?P<span>{any_of(_SPANS)})"

_Days = dict[Day, float]
_Read = Callable[[Found, Calendar], _Days]


def _of(dates: dict[date, float]) -> _Days:
    return {(day.year, day.month, day.day): weight for day, weight in dates.items()}


def _in_named_year(found: Found, calendar: Calendar, month: int, day: int) -> Day:
    if found["century"]:
        return 100 * value_of(found["century"]) + value_of(found["year"]), month, day
    if year := found["full"] or found["short"]:
        return calendar.full_year(value_of(year)), month, day
    if found["step"]:
        return calendar.today.year + _STEPS[found["step"]], month, day
    return calendar.in_year(month, day)


def _with_weekday(found: Found, calendar: Calendar, day: Day, weight: float) -> _Days:
    """Where "Friday the 10th" is no Friday, either half may be the slip."""
    meant = days.real(day)
    if not found["weekday"] or meant is None or meant.weekday() == _WEEKDAYS[found["weekday"]]:
        return {day: weight}
    nearest = meant + timedelta((_WEEKDAYS[found["weekday"]] - meant.weekday() + 3) % 7 - 3)
    return {day: 0.7} | _of({nearest: 0.3})


def _month_and_day(found: Found, calendar: Calendar) -> _Days:
    month, day = _MONTHS[found["month"]], value_of(found["day"])
    counts = found["day"].split()[-1] not in numerals.ORDINALS and found.text.endswith(found["day"])
    if counts and found.after in (*COUNTED, "am", "pm", "oclock"):
        return {}
    # "May" is a verb too: "two may come".
    verb = found.text.endswith(f"{found['day']} may") and found.after in ("be", "have", "i", "come")
    if verb or not 1 <= day <= 39:
        return {}
    return _with_weekday(found, calendar, _in_named_year(found, calendar, month, day), 1.0)


def _in_figures(found: Found, calendar: Calendar) -> _Days:
    """In the region's order, unless only the other one makes sense."""
    first, second = value_of(found["first"]), value_of(found["second"])
    if calendar.day_first:
        first, second = second, first
    dated = found["full"] or found["century"] or "/" in found.text
    weight = 1.0 if dated else 0.7 if found.alone else 0.2
    orders = [
        (m, d) for m, d in ((first, second), (second, first)) if 1 <= m <= 12 and 1 <= d <= 31
    ]
    readings = zip(orders, (weight, 0.2 * weight), strict=False)
    return {_in_named_year(found, calendar, *order): w for order, w in reversed(list(readings))}


def _iso(found: Found, calendar: Calendar) -> _Days:
    day = days.parse(found.text.replace("/", "-"))
    return {day: 1.0} if day else {}


def _day_of_month(found: Found, calendar: Calendar) -> _Days:
    day = value_of(found["day"])
    if not 1 <= day <= 39:
        return {}
    if found["step"]:
        return _with_weekday(found, calendar, (*calendar.month(_STEPS[found["step"]]), day), 1.0)
    if found.after in _RANKED or found.before == "a":
        return {}
    if found["weekday"] or found.before == "on" or found.text.endswith("month"):
        weight = 1.0
    elif found.alone:
        # "The second" more often picks from a list.
        weight = 1.0 if day > 3 else 0.6
    else:
        weight = (1.0 if day > 3 else 0.6) * (1.0 if found["the"] else 0.4)
    return _with_weekday(found, calendar, calendar.in_month(day), weight)


def _month_end(found: Found, calendar: Calendar) -> _Days:
    return {calendar.month_end(_STEPS[found["step"]]): 0.8}


def _weekday(found: Found, calendar: Calendar) -> _Days:
    weekday = _WEEKDAYS[found["weekday"]]
    if found.text in ("sat", "sun", "wed") and not found.alone and found.before != "on":
        return {}
    if found["nth"]:
        return {calendar.nth_weekday(value_of(found["nth"]), weekday, _MONTHS[found["month"]]): 1.0}
    if found["step"]:
        day = calendar.in_week(weekday, _STEPS[found["step"]])
        # Said on a Sunday, "this week" is the one about to start.
        starting = found["step"] == "this" and calendar.today.weekday() == 6 != weekday
        return _of({day + timedelta(7 * (starting and calendar.when != "past")): 1.0})
    if found["skip"]:
        return _of({calendar.after((weekday - calendar.today.weekday() - 1) % 7 + 8): 1.0})
    return _of(calendar.weekday(weekday, found["which"]))


def _weekend(found: Found, calendar: Calendar) -> _Days:
    weeks = _STEPS[found["step"]]
    both = {calendar.in_week(5, weeks): 0.6, calendar.in_week(6, weeks): 0.4}
    return _of({day: w for day, w in both.items() if weeks < 0 or day >= calendar.today})


def _counted(found: Found, calendar: Calendar) -> _Days:
    count = 2 if "couple" in found["count"] else value_of(found["count"])
    ahead = count * _SPANS.get(found["span"], 0) * (-1 if found["ago"] else 1)
    if found["weekday"]:
        ahead += (_WEEKDAYS[found["weekday"]] - calendar.today.weekday()) % 7
    return _of({calendar.after(ahead + _NEAR.get(found["near"], 0)): 1.0})


def _holiday(found: Found, calendar: Calendar) -> _Days:
    return {calendar.in_year(*_HOLIDAYS[found.text]): 1.0}


_RULES: tuple[tuple[str, _Read], ...] = (
    (rf"{_LEAD}{_MONTH} (?:the )?{_DAY}{_IN_YEAR}", _month_and_day),
    (
        rf"{_LEAD}(?:the )?{_DAY} (?:of |day of |{_NO_DAY_FOLLOWS}){_MONTH}{_IN_YEAR}",
        _month_and_day,
    ),
    (r"\d{4}[-/]\d\d[-/]\d\d", _iso),
    (r"(?P<first>\d\d?)/(?P<second>\d\d?)", _in_figures),
    (r"(?P<first>\d\d?)[/.](?P<second>\d\d?)[/.](?P<full>\d\d|\d{4})", _in_figures),
    (r"(?P<first>\d\d)(?P<second>\d\d)(?P<full>(?:19|20)\d\d)", _in_figures),
    (
        rf"(?P<first>(?:oh |zero )?{SMALL}) (?:slash |of the )?"
        rf"(?P<second>(?:oh |zero )?{SMALL}|{ORDINAL}) (?:slash )?(?:{_YEAR}|{_SHORT_YEAR})",
        _in_figures,
    ),
    (rf"{_LEAD}(?P<the>the )?(?P<day>{ORDINAL})", _day_of_month),
    (rf"(?<=on )(?P<the>the )(?P<day>{SMALL})(?= $)", _day_of_month),
    (rf"{_LEAD}(?:the )?{_DAY} (?:of |day of )?{_STEP} month", _day_of_month),
    (rf"{_LEAD}(?:the )?(?P<day>{ORDINAL}) (?:day )?of the month", _day_of_month),
    (rf"{_STEP} month (?:on )?(?:the )?(?P<day>{ORDINAL})", _day_of_month),
    (r"(?:the )?(?:end|last day) of (?P<step>the|this|next|last) month", _month_end),
    (rf"(?:(?P<which>this coming|this past|this|next|last|the coming) )?{_WEEKDAY}", _weekday),
    (rf"{_WEEKDAY} (?:of )?{_STEP} week", _weekday),
    (rf"{_STEP} week (?:on )?{_WEEKDAY}", _weekday),
    (rf"(?:the )?{_WEEKDAY} (?P<skip>after next|week)", _weekday),
    (rf"(?:the )?(?P<nth>first|second|third|fourth|last) {_WEEKDAY} (?:in|of) {_MONTH}", _weekday),
    (r"(?P<step>the|this|next|last) weekend", _weekend),
    (rf"(?:the (?=day ))?(?P<near>{any_of(_NEAR)})", _counted),
    # Only "this", which leaves "evening" to be the time.
    (r"this(?= (?:morning|afternoon|evening) )", _counted),
    (rf"in {_SPAN}(?: time)?", _counted),
    (rf"{_SPAN} (?P<ago>ago)", _counted),
    (
        rf"{_SPAN} (?:from |on |after )?(?:(?P<near>today|tomorrow|now)|(?:this )?{_WEEKDAY})",
        _counted,
    ),
    (any_of(_HOLIDAYS), _holiday),
)


def _grammar(
    rules: Iterable[tuple[str, _Read]], when: When, guesses_year: bool, day_first: bool
) -> Grammar:
    def meanings(read: _Read, found: Found) -> Meanings:
        calendar = Calendar(found.now.date(), when, guesses_year, day_first)
        return {days.spell(day): weight for day, weight in read(found, calendar).items()}

    return EnglishGrammar(*((pattern, partial(meanings, read)) for pattern, read in rules))


@cache
def date_grammar(when: When, day_first: bool) -> Grammar:
    return _grammar(_RULES, when, True, day_first)


def _of_birth(read: _Read) -> _Read:
    """A day that is counted from today is a birth's only in "born yesterday"."""

    def after_born(found: Found, calendar: Calendar) -> _Days:
        born = "born" in found.words[max(0, found.start - 2) : found.start]
        cued = born and found.before in ("born", "on", "just")
        return read(found, calendar) if cued and not found["nth"] else {}

    return after_born if read in (_counted, _weekday) else read


@cache
def birth_grammar(day_first: bool) -> Grammar:
    vague = (_day_of_month, _month_end, _weekend)
    rules = ((pattern, _of_birth(read)) for pattern, read in _RULES if read not in vague)
    return _grammar(rules, "past", False, day_first)


@cache
def year_grammar(short: bool) -> Grammar:
    """A past year by itself; if `short`, also without its century."""

    def read(found: Found) -> Meanings:
        # Among other figures, it is a part of a phone number.
        beside = (found.before, found.after)
        if any(word in numerals.CARDINALS or word.isdigit() for word in beside):
            return {}
        year, _, _ = _in_named_year(found, Calendar(found.now.date(), "past"), 1, 1)
        return {f"{year:04}": 1.0}

    return EnglishGrammar((f"{_YEAR}|{_SHORT_YEAR}" if short else _YEAR, read))
