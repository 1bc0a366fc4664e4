"""Dates that are counted from any other: "the Friday before the 20th"."""

from datetime import timedelta

from offhook.languages import days
from offhook.languages.composition import VALUE
from offhook.languages.days import Calendar
from offhook.languages.en.values.dates.feasts import FEAST
from offhook.languages.en.values.dates.pieces import (
    COUNT,
    LENGTH,
    MONTHS,
    UNSETTLED,
    WEEK,
    WEEKDAY,
    WEEKDAYS,
    WORKING_DAYS,
    DateRule,
    Days,
    count_of,
    held_date,
    in_named_year,
    moved,
    on,
    periods_ahead,
    weighted,
)
from offhook.languages.en.values.pieces import CORRECTED, ORDINAL
from offhook.languages.grammar import Found, phrase_pattern, word_set

_BACK = ("before", "prior to", "ahead of", "earlier than", "preceding", "eve of")
_WAY = rf"(?P<way>{'|'.join(_BACK)}|after|following|later than)"
# "The day before my wedding on the 20th".
_ANCHOR = rf"(?:(?:my|our|his|her|their) (?:\S+ ){{1,3}}?(?:on|which is(?: on)?) )?{VALUE}"
# "Any day after Friday" is a bound.
_BEFORE_A_BOUND = word_set("any some every each which what whatever another other that in free")
_A_FEAST = phrase_pattern([FEAST])


def _way(found: Found) -> int:
    return -1 if found["way"] in _BACK else 1


def _by_length(found: Found, calendar: Calendar) -> Days:
    start, length = held_date(found), found["length"] or "a day"
    if not found["length"] and found.before in _BEFORE_A_BOUND:
        return {}
    day = start and moved(start, length, _way(found))
    if found["way"] == "from" and found.before == "for":
        # A stay "for three days from the 10th" begins on the 10th; a table for a week from it, not.
        return {**on(start, 0.6), **on(day)} if "day" not in length else {}
    return on(day)


def _by_weekdays(found: Found, calendar: Calendar) -> Days:
    start, count = held_date(found), _way(found) * count_of(found["count"])
    if start is None:
        return UNSETTLED
    if "weekend" in found["kind"]:
        # The weekend after a Saturday is not its Sunday.
        edge = days.counted(start, count, (5 if count > 0 else 6,))
        return weighted({days.in_week_of(edge, 5): 0.6, days.in_week_of(edge, 6): 0.4})
    among = (WEEKDAYS[found["weekday"]],) if found["weekday"] else WORKING_DAYS
    return on(days.counted(start, count, among))


def _in_its_week(found: Found, calendar: Calendar) -> Days:
    start, weekday = held_date(found), WEEKDAYS[found["weekday"]]
    if start is None:
        return UNSETTLED
    if "weekend" in found.text:
        return on(days.nearest(start, weekday))
    weeks = _way(found) if found["way"] else 0
    if start.weekday() == 6 != weekday and weeks < 0:
        # The week before a Sunday is the one that leads up to it.
        weeks = 0
    return on(days.in_week_of(start + timedelta(7 * weeks), weekday))


def _in_another_week(found: Found, calendar: Calendar) -> Days:
    held = held_date(found)
    if held is None or WEEKDAYS.keys().isdisjoint(found.inner):
        return {}
    return on(calendar.in_week(held.weekday(), periods_ahead(found["week"])))


def _weeks_on(found: Found, calendar: Calendar) -> Days:
    """ "Tomorrow week", "Monday fortnight", "not this Friday but the next"."""
    start = held_date(found)
    near = found.inner[-1] in ("today", "tomorrow", *WEEKDAYS) and not _A_FEAST.search(
        found.inner[0]
    )
    return on(start + timedelta(14 if "fortnight" in found.text else 7)) if start and near else {}


def _by_weeks_from_next(found: Found, calendar: Calendar) -> Days:
    """ "A week next Tuesday", unless the week is how long a stay is."""
    fits = found.inner[0] == "next" and found.before != "for"
    return _by_length(found, calendar) if fits else {}


def _in_named_year(found: Found, calendar: Calendar) -> Days:
    held = days.parse(found.held)
    if held is None or MONTHS.keys().isdisjoint(found.inner):
        return UNSETTLED
    return {in_named_year(found, calendar, *held[1:]): 1.0}


def _around_a_feast(found: Found, calendar: Calendar) -> Days:
    return UNSETTLED if _A_FEAST.search(" ".join(found.inner)) else {}


RULES: tuple[DateRule, ...] = (
    (rf"{CORRECTED}{WEEK}", _in_another_week),
    (rf"(?:the )?{WEEKDAY} (?:of |in )?the (?:week|weekend) of {VALUE}", _in_its_week),
    (rf"(?:the )?{WEEKDAY} (?:of |in )?the week {_WAY} {VALUE}", _in_its_week),
    (rf"(?:the )?{WEEKDAY} (?:of|in) {VALUE} (?:weekend|week)", _in_its_week),
    (rf"the week (?:of|{_WAY}) {VALUE} on (?:the )?{WEEKDAY}", _in_its_week),
    (rf"{LENGTH} {_WAY} {_ANCHOR}", _by_length),
    (rf"{LENGTH} (?P<way>from) {VALUE}", _by_length),
    (rf"(?P<length>{COUNT} (?:weeks|week|fortnight)) on {VALUE}", _by_length),
    (rf"(?P<length>{COUNT} (?:weeks|week|fortnight)) {VALUE}", _by_weeks_from_next),
    (rf"not {VALUE} (?:but )?the (?:one after(?: that)?|next(?: one)?|following one)", _weeks_on),
    (rf"(?P<step>next) year (?:on )?{VALUE}", _in_named_year),
    (rf"(?P<length>{COUNT} (?:nights|night)) {_WAY} {_ANCHOR}", _by_length),
    (rf"{VALUE} plus {LENGTH}", _by_length),
    (
        rf"(?:the )?(?:(?P<count>{COUNT}(?= \w+(?:days|ends) )|{ORDINAL}) |last |next )?"
        rf"(?:{WEEKDAY}|(?P<kind>weekends|weekend|weekday|working day|business day)) "
        rf"{_WAY} {_ANCHOR}",
        _by_weekdays,
    ),
    (rf"(?P<count>{COUNT}) (?=\w+days ){WEEKDAY} from {VALUE}", _by_weekdays),
    (rf"the (?P<length>{ORDINAL} day) {_WAY} {_ANCHOR}", _by_length),
    (rf"(?:the (?:day|night|evening|morning|afternoon)|day) {_WAY} {_ANCHOR}", _by_length),
    (rf"the (?P<way>eve of) {_ANCHOR}", _by_length),
    (rf"{VALUE} (?:week|fortnight)", _weeks_on),
    (rf"{VALUE} (?:weekend|week)", _around_a_feast),
    (rf"(?:the (?:week|month)|days|weeks|months) {_WAY} {VALUE}", lambda *_: UNSETTLED),
)
