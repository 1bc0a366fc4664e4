"""Stretches of days: "next week", "early April", "a weekday", and the weekday that lies in one."""

import re
from calendar import monthrange
from collections.abc import Iterator, Sequence
from datetime import date, timedelta

from offhook.languages.en import numerals
from offhook.languages.en.values.pieces import SMALL
from offhook.languages.en.wishes.clause import Text
from offhook.languages.grammar import any_of, phrase_pattern
from offhook.languages.wish import WEEKDAYS, Wish, ends, span
from offhook.languages.wishing import Stretch, Wished

_PART = (
    r"(?:(?P<early>early(?: on)?|earlier|(?:the )?(?:start|beginning|first half) of)"
    r"|(?P<middle>mid|(?:the )?middle of)"
    r"|(?P<late>late|later(?: on)?|(?:the )?(?:back )?(?:end|second half) of))(?: in)? "
)
_WEEK = phrase_pattern(
    [
        rf"(?:{_PART})?(?:(?P<skip>(?:the )?week after next)|(?P<next>next|the coming) week"
        r"|(?:this|(?<=of )the|(?<=in )the) week(?! of | beginning | commencing | starting ))"
    ]
)
_WEEKEND = phrase_pattern([r"(?P<skip>the weekend after next)|(?:this|the|(?P<next>next)) weekend"])
_MONTH = phrase_pattern(
    [
        rf"(?:{_PART})?(?:(?:this|(?P<next>next)|(?<=in )the) month"
        r"|(?:(?P<nth>first|second|third|last) week (?:of|in) )?"
        rf"(?P<name>{any_of(numerals.MONTHS)}))"
    ]
)
_SOON = phrase_pattern(
    [
        rf"(?:(?:in|over|within|during) the next|within) (?P<count>few|(?:a )?couple(?: of)?|a|the"
        rf"|{SMALL})? ?(?P<unit>days|weeks|week|fortnight|month)"
    ]
)
_WEEK_OF = re.compile(r"(?:^| )(?P<whole>(?:the )?week (?:of|beginning|commencing|starting) )$")
_KINDS_OF_DAY = phrase_pattern(
    [
        r"(?P<work>weekdays?|week days?|weeknights?|during the week|working days?)"
        r"|(?P<rest>weekends|(?:a|any) weekend)|(?P<mid>mid ?week)"
        rf"|(?:any|every) (?P<one>{any_of(numerals.WEEKDAYS)})|(?P<many>{any_of(WEEKDAYS)})"
    ]
)
_IN_A_MONTH = re.compile(r"(?:^| )(?:in|for|during|until|till|after|before|by|of|sometime) $")
_OF_ONE_DAY = re.compile(
    r"(?:(?:much|probably|actually) )?(?:better|best|fine|good|great|okay|perfect|alright|ideal"
    r"|no|not|out|appointment|booking|flight|train) "
)
_UNIT_DAYS = {"days": 1, "weeks": 7, "week": 7, "fortnight": 14, "month": 30}


def periods(text: Text) -> list[Stretch]:
    """Each has one meaning, a span."""
    today = text.heard.today
    monday = today - timedelta(today.weekday())
    found: list[tuple[int, int, date, date]] = []
    for start, end, said in text.matches(_WEEK):
        ahead = 2 if said["skip"] else 1 if said["next"] or today.weekday() == 6 else 0
        first, last = _share(said, (0, 2), (1, 3), (3, 6 if today.weekday() > 4 else 4), (0, 6))
        week = monday + timedelta(7 * ahead)
        found.append((start, end, week + timedelta(first), week + timedelta(last)))
    for start, end, said in text.matches(_WEEKEND):
        saturday = monday + timedelta(5 + (14 if said["skip"] else 7 if said["next"] else 0))
        found.append((start, end, saturday, saturday + timedelta(1)))
    for start, end, said in text.matches(_MONTH):
        bare = said["name"] == said[0]
        if not bare or _IN_A_MONTH.search(text.before(start)):
            found.append((start, end, *_of_month(said, today)))
    for start, end, said in text.matches(_SOON):
        count = said["count"] or ""
        units = 4 if count == "few" else 2 if "couple" in count else numerals.value_of(count) or 1
        found.append((start, end, today, today + timedelta(units * _UNIT_DAYS[said["unit"]])))
    found = [each for each in found if not text.is_within_a_value(*each[:2])]
    for each in text.stretches("date"):
        if (of := _WEEK_OF.search(text.before(each.start))) and (day := _likeliest(each)):
            start = each.start - len(of["whole"].split())
            week = day - timedelta(day.weekday()) if day.weekday() < 6 else day
            found.append((start, each.end, week, week + timedelta(6)))
    return [
        Stretch(start, end, "date", {span(max(first, today).isoformat(), last.isoformat()): 1.0})
        for start, end, first, last in found
        if last >= today
    ]


def find(text: Text, spans: Sequence[Stretch]) -> Iterator[Wished]:
    heard, within = text.heard, text.heard.days
    terms = [(start, end, tuple(meanings)) for start, end, _, meanings in spans]
    for start, end, said in text.matches(_KINDS_OF_DAY):
        named = said["many"] or f"{said['one']}s"
        groups = {"work": WEEKDAYS[:5], "rest": WEEKDAYS[5:], "mid": WEEKDAYS[1:4]}
        # "Tuesday's better" has lost its apostrophe.
        one_day = said["many"] and _OF_ONE_DAY.match(text.after(end))
        if not (one_day or text.is_within_a_value(start, end)):
            terms.insert(0, (start, end, groups.get(said.lastgroup or "", (named,))))
    for start, end, named_days in terms:
        if heard.is_retracted(start, end) or text.looks_back(start):
            continue
        welcome = "any" in text.lead_up(start, "date")
        denied = text.is_denied(start, end, "date") or (
            heard.is_refused(start, end) and not welcome
        )
        wish = Wish.of("not" if denied else "is", *named_days)
        if denied or not heard.is_aside(start, end):
            within = within if denied or named_days[0] in WEEKDAYS else wish
            yield Wished(start, end, "date", "wish", {str(wish): 1.0})
    for each in text.stretches("date"):
        yield from _bare_weekday(text, each, within)


def in_one_week(
    text: Text, *stretches: Stretch, in_order: bool = False, as_weekdays: bool = False
) -> list[list[tuple[str, float]]]:
    """The meanings of each, where "next Tuesday or Thursday" are of one week."""
    weekdays = [text.weekday(each) for each in stretches]
    if all(each is not None for each in weekdays) and not in_order:
        spans = text.heard.days or periods(text)
        if as_weekdays or spans:
            return [[(WEEKDAYS[each or 0], 1.0)] for each in weekdays]
    dated = (e for e, weekday in zip(stretches, weekdays, strict=True) if weekday is None)
    anchor = _likeliest(next(dated, stretches[0]))
    meanings = [list(each.meanings.items()) for each in stretches]
    for at, weekday in enumerate(weekdays):
        if anchor and weekday is not None and (in_order or None in weekdays):
            ahead = weekday - anchor.weekday()
            day = anchor + timedelta(ahead % 7 if in_order and at else ahead)
            meanings[at] = [(day.isoformat(), 1.0)] if day >= text.heard.today else meanings[at]
    return meanings


def _bare_weekday(text: Text, stretch: Stretch, within: Wish | None) -> Iterator[Wished]:
    """It is the one in the week that is in question."""
    start, end, _, meanings = stretch
    weekday, heard = text.weekday(stretch), text.heard
    unwanted = (heard.is_retracted, heard.is_refused, heard.is_aside)
    if weekday is not None and within and not any(is_so(start, end) for is_so in unwanted):
        starts = (ends(terms[0])[0] for _, terms in within.only("is", "after", "from").clauses)
        if first := max(filter(None, map(_day, starts)), default=None):
            first += timedelta(within.has("after"))
            day = (first + timedelta((weekday - first.weekday()) % 7)).isoformat()
            if day != max(meanings, key=meanings.__getitem__):
                yield Wished(start, end, "date", "inform", {day: 1.0})


def _day(value: str) -> date | None:
    try:
        return date.fromisoformat(value)
    except ValueError:
        return None


def _likeliest(stretch: Stretch) -> date | None:
    return _day(max(stretch.meanings, key=stretch.meanings.__getitem__))


def _share(said: re.Match[str], *shares: tuple[int, int]) -> tuple[int, int]:
    """The early, middle or late one, or else the whole."""
    named = [said["early"], said["middle"], said["late"], True]
    return next(share for share, is_named in zip(shares, named, strict=True) if is_named)


def _of_month(said: re.Match[str], today: date) -> tuple[date, date]:
    ahead = 1 if said["next"] else 0
    if said["name"]:
        ahead = (numerals.MONTHS.index(said["name"]) + 1 - today.month) % 12
    year, month = divmod(12 * today.year + today.month - 1 + ahead, 12)
    length = monthrange(year, month + 1)[1]
    first, last = _share(said, (1, 10), (11, 20), (21, length), (1, length))
    if said["nth"]:
        first = length - 6 if said["nth"] == "last" else 7 * numerals.value_of(said["nth"]) - 6
        last = first + 6
    return date(year, month + 1, first), date(year, month + 1, last)
