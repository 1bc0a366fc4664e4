"""The ways to say a date that build on no other date, and the day that each means."""

from datetime import date, timedelta

from offhook.languages import days
from offhook.languages.days import Calendar, Day
from offhook.languages.en import numerals
from offhook.languages.en.numerals import value_of
from offhook.languages.en.values.dates import feasts
from offhook.languages.en.values.dates.pieces import (
    AFTER_THE_VERB_MAY,
    COUNT,
    DAY,
    IN_FULL_YEAR,
    IN_YEAR,
    LEAD,
    LENGTH,
    MONTH,
    MONTHS,
    OTHER_MONTH,
    SHORT_YEAR,
    STEPS,
    UNSETTLED,
    WEEK,
    WEEKDAY,
    WEEKDAYS,
    WORKING_DAYS,
    YEAR,
    DateRule,
    Days,
    Read,
    count_of,
    in_named_year,
    is_a_rank,
    is_no_year,
    moved,
    on,
    periods_ahead,
    weighted,
)
from offhook.languages.en.values.pieces import COUNTED, ORDINAL, SMALL, TWO_DIGIT, UNIT
from offhook.languages.grammar import Found, any_of

_NEAR = {"today": 0, "tonight": 0, "tomorrow": 1, "yesterday": -1, "last night": -1}
_NEAR |= {"todays": 0, "tomorrows": 1}
# After "the first", these make it the first that there is.
_OF_A_ROW = ("after that", "after then", "youve got", "you have", "you can", "there is")
_FROM_THE_END = {"last": -1, "final": -1, "penultimate": -2, "next to last": -2}
# "For two March tenth" is a count, then a date.
_NO_DAY_FOLLOWS = rf"(?!\w+ (?:{ORDINAL}|{UNIT}|ten|eleven|twelve) (?!thousand|am |pm |oclock ))"
_NTH = rf"(?P<nth>{any_of(_FROM_THE_END)}|{ORDINAL}(?: (?:to |from )?last)?)"
_ANY_MONTH = (
    rf"(?:(?:the month of )?(?:(?P<which>this|next|last) )?{MONTH}{IN_FULL_YEAR}|{OTHER_MONTH})"
)


def _with_weekday(found: Found, day: Day, weight: float) -> Days:
    """Where "Friday the 10th" is no Friday, either half may be the slip."""
    meant = days.real(day)
    if not found["weekday"] or meant is None or meant.weekday() == WEEKDAYS[found["weekday"]]:
        return {day: weight}
    return {day: 0.7, days.day_of(days.nearest(meant, WEEKDAYS[found["weekday"]])): 0.3}


def _month_and_day(found: Found, calendar: Calendar) -> Days:
    month, day = MONTHS.get(found["month"]) or value_of(found["nth"]), value_of(found["day"])
    counts = found["day"].split()[-1] not in numerals.ORDINALS and found.text.endswith(found["day"])
    if counts and found.after in (*COUNTED, "am", "pm", "oclock"):
        return {}
    before = found.words[max(0, found.start - 2) : found.start]
    if counts and found.before == "of" and before[0] in numerals.ORDINALS:
        # "The 20th of March, eleven" has its day already.
        return {}
    verb = found.text.endswith(f"{found['day']} may") and found.after in AFTER_THE_VERB_MAY
    # "For two, March 25" has its day after the month.
    leads = found.text.startswith(f"{found['day']} {found['month']} ") and calendar.when == "future"
    if leads and found["short"] and found["day"].split()[-1] not in numerals.ORDINALS:
        return {}
    if verb or not 1 <= day <= 39 or month > 12 or is_no_year(found, calendar):
        return {}
    return _with_weekday(found, in_named_year(found, calendar, month, day), 1.0)


def _in_figures(found: Found, calendar: Calendar) -> Days:
    """In the region's order, unless only the other one makes sense or is on the named weekday."""
    if is_no_year(found, calendar):
        return {}
    first, second = value_of(found["first"]), value_of(found["second"])
    if calendar.day_first:
        first, second = second, first
    dated = found["full"] or found["century"] or "/" in found.text
    weight = 1.0 if dated else 0.7 if found.alone else 0.2
    orders = [
        in_named_year(found, calendar, month, day)
        for month, day in dict.fromkeys(((first, second), (second, first)))
        if 1 <= month <= 12 and 1 <= day <= 31
    ]
    if found["weekday"] and orders:
        readings = [_with_weekday(found, order, weight) for order in orders]
        return min(readings, key=len)
    return dict(zip(orders, (weight, 0.2 * weight), strict=False))


def _iso(found: Found, calendar: Calendar) -> Days:
    day = days.parse(found.text.replace("/", "-"))
    return {day: 1.0} if day else {}


def _day_of_month(found: Found, calendar: Calendar) -> Days:
    day = value_of(found["day"])
    if not 1 <= day <= 39:
        return {}
    if found["months"] not in ("", "the month"):
        return _with_weekday(found, (*calendar.month(periods_ahead(found["months"])), day), 1.0)
    if is_a_rank(found) or found.before == "a" or (found.before, day) == ("one", 2):
        return {}
    following = " ".join(found.words[found.end :][:2])
    if found.text == "the first" and found.before != "on" and following in _OF_A_ROW:
        return {}
    if found["weekday"] or found.before == "on" or found["months"]:
        weight = 1.0
    elif found.alone:
        # "The second" more often picks from a list.
        weight = 1.0 if day > 3 else 0.6
    else:
        weight = (1.0 if day > 3 else 0.6) * (1.0 if found["the"] else 0.4)
    return _with_weekday(found, calendar.in_month(day), weight)


def _named_months(found: Found, calendar: Calendar) -> list[tuple[int, int]]:
    """The year and month. "The month" is this one or, if its day has gone, the next."""
    if found["months"] == "the month":
        return [calendar.month(0), calendar.month(-1 if calendar.when == "past" else 1)]
    if found["months"]:
        return [calendar.month(periods_ahead(found["months"]))]
    month = MONTHS[found["month"]]
    if way := STEPS.get(found["which"]):
        return [calendar.month(way * ((way * (month - calendar.today.month) - 1) % 12 + 1))]
    return [in_named_year(found, calendar, month, 1 if calendar.when == "past" else 31)[:2]]


def _nth_of_month(found: Found, calendar: Calendar) -> Days:
    """The first Monday, the last working day, the second weekend."""
    said, kind = found["nth"] or "last", found["kind"]
    nth = _FROM_THE_END.get(said) or value_of(said) * (-1 if said.endswith("last") else 1)
    weekdays = {"": range(7), "day": range(7), "weekend": range(5, 6)}.get(kind, WORKING_DAYS)
    among = (WEEKDAYS[found["weekday"]],) if found["weekday"] else weekdays
    dates = [days.nth_of_month(*month, nth, among) for month in _named_months(found, calendar)]
    day = next((day for day in dates if day and calendar.allows(day)), dates[0])
    if day and kind == "weekend":
        return weighted({day: 0.6, day + timedelta(1): 0.4})
    return on(day, 1.0 if found["nth"] else 0.8)


def _weekday(found: Found, calendar: Calendar) -> Days:
    weekday = WEEKDAYS[found["weekday"]]
    if found.text in ("sat", "sun", "wed") and not found.alone and found.before != "on":
        return {}
    if found["skip"]:
        return on(days.counted(calendar.today, -2 if "last" in found["skip"] else 2, (weekday,)))
    return weighted(calendar.weekday(weekday, found["which"]))


def _weekday_of_week(found: Found, calendar: Calendar) -> Days:
    weekday, weeks = WEEKDAYS[found["weekday"]], periods_ahead(found["week"])
    # Said on a Sunday, "this week" is the one about to start.
    starting = weeks == 0 and calendar.today.weekday() == 6 != weekday and calendar.when != "past"
    return on(calendar.in_week(weekday, weeks + starting))


def _counted_weekday(found: Found, calendar: Calendar) -> Days:
    count = count_of(found["count"]) * (-1 if found["ago"] else 1)
    return on(days.counted(calendar.today, count, (WEEKDAYS[found["weekday"]],)))


def _weekend(found: Found, calendar: Calendar) -> Days:
    weeks = periods_ahead(found.text)
    both = {calendar.in_week(5, weeks): 0.6, calendar.in_week(6, weeks): 0.4}
    return weighted({day: w for day, w in both.items() if weeks < 0 or day >= calendar.today})


def _from_today(found: Found, calendar: Calendar) -> Days:
    start: date = calendar.after(_NEAR.get(found["near"], 0))
    if found["weekday"]:
        start += timedelta((WEEKDAYS[found["weekday"]] - start.weekday()) % 7)
    day = moved(start, found["length"], -1 if found["ago"] else 1) if found["length"] else start
    # "In a few days" has no other date inside it, which could be taken for the whole.
    return on(day) if day or found["near"] or found["weekday"] else {}


def _unsettled(found: Found, calendar: Calendar) -> Days:
    return UNSETTLED


_FIGURES = r"(?P<first>\d\d?)/(?P<second>\d\d?)"
# These say in full which day of the year is meant.
_ABSOLUTE: tuple[DateRule, ...] = (
    (rf"{LEAD}{MONTH} (?:(?:on )?the )?(?:day (?:number )?)?{DAY}{IN_YEAR}", _month_and_day),
    (rf"{LEAD}(?:the )?{DAY} (?:of |day of |{_NO_DAY_FOLLOWS}){MONTH}{IN_YEAR}", _month_and_day),
    (rf"{LEAD}(?:the )?(?P<day>{ORDINAL}) (?:in|of next|of this) {MONTH}{IN_YEAR}", _month_and_day),
    (rf"{LEAD}(?:the )?day (?:number )?{DAY} (?:of |in )?{MONTH}{IN_YEAR}", _month_and_day),
    (rf"{LEAD}(?:the )?(?P<day>{ORDINAL}) of the (?P<nth>{ORDINAL}){IN_YEAR}", _month_and_day),
    (r"\d{4}[-/]\d\d[-/]\d\d", _iso),
    (rf"{LEAD}{_FIGURES}", _in_figures),
    (rf"{LEAD}(?P<first>\d\d?)[/.](?P<second>\d\d?)[/.](?P<full>\d\d|\d{{4}})", _in_figures),
    (r"(?P<first>\d\d)(?P<second>\d\d)(?P<full>(?:19|20)\d\d)", _in_figures),
    (
        rf"(?P<first>(?:oh |zero )?{SMALL}) (?:slash |of the )?"
        rf"(?P<second>(?:oh |zero )?{SMALL}|{ORDINAL}) (?:slash )?(?:{YEAR}|{SHORT_YEAR})",
        _in_figures,
    ),
    feasts.RULE,
)
_FROM_TODAY: tuple[DateRule, ...] = (
    (rf"(?:(?P<which>this coming|this past|this|next|last|the coming) )?{WEEKDAY}", _weekday),
    (
        rf"(?:the )?{WEEKDAY} (?P<skip>after next|after this one|before last|week)"
        r"(?! after | before )",
        _weekday,
    ),
    (rf"(?:the )?{WEEKDAY} (?:of |in )?{WEEK}", _weekday_of_week),
    (rf"{WEEK} (?:on )?(?:the |a )?{WEEKDAY}", _weekday_of_week),
    (
        rf"(?:the )?(?P<count>{COUNT}(?= \w+days )|{ORDINAL}) {WEEKDAY} (?:from now|(?P<ago>ago))",
        _counted_weekday,
    ),
    (rf"in (?P<count>{COUNT}) (?=\w+days ){WEEKDAY}(?: time)?", _counted_weekday),
    (rf"(?P<near>{any_of(_NEAR)})", _from_today),
    # Only "this", which leaves "evening" to be the time.
    (r"this(?= (?:morning|afternoon|evening) )", _from_today),
    (rf"in {LENGTH}(?: time)?", _from_today),
    (rf"{LENGTH} (?:(?P<ago>ago)|from now)", _from_today),
    (
        r"(?P<length>" + COUNT + r" (?:weeks|week|fortnight)) (?:from |on |after )?"
        rf"(?:(?P<near>today|tomorrow)|(?:this )?{WEEKDAY})",
        _from_today,
    ),
)
# The figure that follows may prove to be no year.
_BEFORE_A_FIGURE: tuple[DateRule, ...] = (
    (rf"{LEAD}{MONTH} (?:the )?(?>{DAY})(?= {TWO_DIGIT} )", _month_and_day),
    (rf"{LEAD}(?:the )?(?P<day>{ORDINAL}) (?:of )?{MONTH}(?= {TWO_DIGIT} )", _month_and_day),
)
_WITHIN_A_PERIOD: tuple[DateRule, ...] = (
    (rf"{LEAD}(?P<the>the )?(?P<day>{ORDINAL})", _day_of_month),
    (rf"{LEAD}(?P<the>the )day (?:number )?{DAY}(?= $| (?:please|at|in|if|and) )", _day_of_month),
    (rf"{WEEKDAY} day (?:number )?{DAY}(?= $| (?:please|at|in|if|and) )", _day_of_month),
    (rf"(?<=on )(?P<the>the )(?P<day>{SMALL})(?= $)", _day_of_month),
    (rf"{LEAD}(?:the )?{DAY} (?:of |day of |(?!the )){OTHER_MONTH}", _day_of_month),
    (rf"{OTHER_MONTH} (?:on )?(?:the )?(?P<day>{ORDINAL})", _day_of_month),
    (rf"(?:the )?end of {OTHER_MONTH}", _nth_of_month),
    (
        rf"(?:the )?{_NTH} (?:{WEEKDAY}|(?P<kind>(?:working |business )?day|weekday|weekend)) "
        rf"(?:in |of |(?=(?:this|next|last) month )){_ANY_MONTH}",
        _nth_of_month,
    ),
    (rf"(?:in )?{_ANY_MONTH} (?:on )?the {_NTH} {WEEKDAY}", _nth_of_month),
    (r"(?:the|this|next|last) weekend|(?:the )?weekend (?:after next|before last)", _weekend),
    # Each of these has a weekday in it that is not the coming one.
    (rf"{WEEKDAY} (?:(?:of |in )?next year|in {COUNT} (?:months|month))", _unsettled),
    (
        rf"the {WEEKDAY} (?:before|after|following)"
        r"(?= (?:my|our|his|her|their|the|we|i|he|she|they) )",
        _unsettled,
    ),
    (rf"(?:bank holiday|super bowl|remembrance|graduation) {WEEKDAY}", _unsettled),
)


def _after_born(read: Read) -> Read:
    """A day that is counted from today is a birth's only in "born yesterday"."""

    def if_cued(found: Found, calendar: Calendar) -> Days:
        born = "born" in found.words[max(0, found.start - 2) : found.start]
        return read(found, calendar) if born and found.before in ("born", "on", "just") else {}

    return if_cued


RULES = (*_ABSOLUTE, *_BEFORE_A_FIGURE, *_FROM_TODAY, *_WITHIN_A_PERIOD)
BIRTH_RULES = (*_ABSOLUTE, *((pattern, _after_born(read)) for pattern, read in _FROM_TODAY))
