"""What the rest of its sentence does to a date."""

import re
from datetime import date, datetime, timedelta
from functools import cache
from itertools import pairwise

from offhook.languages import days
from offhook.languages.composition import VALUE, Span, as_matches, by_span
from offhook.languages.en.values.dates.pieces import MONTHS, WEEKDAYS
from offhook.languages.en.values.pieces import FILLERS, ORDINAL
from offhook.languages.en.values.time import Time
from offhook.languages.grammar import SURE, Meanings, word_set
from offhook.languages.value_type import UNFINISHED, Match, SlotLimits, Words

_NAMELY = word_set("thats that is which would be")
_BETWEEN_TWINS = _NAMELY | FILLERS | word_set("on a the")
_BARE_DAY = re.compile(rf"(?:the )?{ORDINAL}")
_ONWARDS = word_set("to until till through thru back returning return home")
_BETWEEN_DAYS = (
    _ONWARDS
    | FILLERS
    | word_set("and or but not on maybe else then coming come flying fly leaving no sorry i mean")
)
_NIGHT = word_set("night tonight midnight")
_AT_NIGHT = re.compile(rf"\b(?:night of|night on|late|late on) {VALUE}|{VALUE} (?:night|evening)$")
_BEFORE_A_BOUND = word_set("before by until till til to and than")
_NIGHT_REACH = 5
# A bare number weighs less than this: "for two tonight" is a party, and moves no day.
_ONLY_A_TIME = 0.9


def _date(value: str) -> date | None:
    parts = days.parse(value)
    return days.real(parts) if parts else None


def _best(meanings: Meanings) -> str:
    return max(meanings, key=meanings.__getitem__)


def said_twice(matches: list[Match], words: Words) -> list[Match]:
    """ "Tomorrow, Thursday the 4th" is one date."""
    if len(matches) < 2:
        return matches
    joined: dict[Span, Meanings] = {}
    for span, meanings in sorted(by_span(matches).items()):
        last = next(reversed(joined), None)
        if last and (one := _as_one(words, last, joined[last], span, meanings)):
            del joined[last]
            joined[last[0], max(last[1], span[1])] = one
        else:
            joined[span] = meanings
    return as_matches(joined)


def _as_one(words: Words, first: Span, these: Meanings, second: Span, those: Meanings) -> Meanings:
    between = words[first[1] : second[0]]
    if len(between) > 3 or not _BETWEEN_TWINS.issuperset(between) or UNFINISHED in these | those:
        return {}
    if words[first[0] - 1 : first[0]] == ("not",) or first[1] >= second[1]:
        return {}
    one, other = words[slice(*first)], words[slice(*second)]
    if not (WEEKDAYS.keys().isdisjoint(one) or WEEKDAYS.keys().isdisjoint(other)):
        # "This Friday, next Friday" are two, though the second may mean the first.
        return {_best(these): 1.0} if _best(these) == _best(those) else {}
    shared = {value: weight * those[value] for value, weight in these.items() if value in those}
    for said, meanings in ((one, those), (other, these)):
        if len(said) == 1 and said[0] in WEEKDAYS:
            dated = ((value, _date(value)) for value in meanings)
            shared = {v: meanings[v] for v, d in dated if d and d.weekday() == WEEKDAYS[said[0]]}
    sure = min(max(these.values()), max(those.values())) >= SURE
    if shared:
        return {_best(shared): 1.0} if sure else {}
    # Where they are plainly meant to be the same and are not, either may be the slip.
    plainly = _NAMELY.intersection(between) or (first[0], second[1]) == (0, len(words))
    return {_best(these): 0.7, _best(those): 0.7} if sure and plainly else {}


def sharing_a_month(matches: list[Match], words: Words) -> list[Match]:
    """In "April 12th or the 13th" and "the 12th to the 14th of April", both days are in April."""
    spans = by_span(matches)
    ordered = sorted(spans)
    named = {span for span in spans if not {*MONTHS, "month"}.isdisjoint(words[slice(*span)])}
    for first, second in pairwise(ordered):
        between = words[first[1] : second[0]]
        if first[1] > second[0] or not _BETWEEN_DAYS.issuperset(between):
            continue
        for dated, bare, way in ((first, second, 1), (second, first, -1)):
            day, own = _date(_best(spans[dated])), days.parse(_best(spans[bare]))
            if (
                dated in named
                and day
                and own
                and _BARE_DAY.fullmatch(" ".join(words[slice(*bare)]))
            ):
                wraps = way * own[2] < way * day.day and not _ONWARDS.isdisjoint(between)
                month = days.months_on(day, way * wraps)
                value = days.spell((month.year, month.month, own[2]))
                spans[bare] = {value: max(spans[bare].values())}
                named.add(bare)
                break
    return as_matches(spans)


@cache
def _clock() -> Time:
    return Time(SlotLimits())


def past_midnight(matches: list[Match], words: Words, now: datetime) -> list[Match]:
    """ "Saturday night at 1 am" is on Sunday."""
    if not matches or (_NIGHT.isdisjoint(words) and "late" not in words):
        return matches
    spans, moved = by_span(matches), {}
    for (start, end), times in by_span(_clock().find(words, now)).items():
        minute = _clock().position(_best(times))
        if minute is None or minute >= days.DAWN or max(times.values()) < _ONLY_A_TIME:
            continue
        if end - start == 1 and words[start] != "midnight" and _counts(words, start):
            continue
        gap, span = min((max(start - other[1], other[0] - end), other) for other in spans)
        if gap > _NIGHT_REACH or _BEFORE_A_BOUND.intersection(words[start - 1 : start]):
            continue
        said = " ".join((*words[max(0, span[0] - 2) : span[0]], VALUE, *words[span[1] :][:1]))
        at_night = _AT_NIGHT.search(said) or words[span[0]] in ("tonight", "today")
        if words[span[0]] == "tonight" and 60 * now.hour + now.minute < minute:
            continue
        if at_night or words[span[1] - 1] == "night":
            moved[span] = _day_after(spans[span])
        elif _NIGHT.intersection(words[start:end]):
            # "Friday at midnight" is mostly the end of Friday.
            moved[span] = {_best(spans[span]): 0.3} | _day_after(spans[span])
    return as_matches(spans | moved)


def _counts(words: Words, at: int) -> bool:
    """As in "for about two" and "at one of your restaurants"."""
    return "of" in words[at + 1 : at + 2] or (
        "for" in words[max(0, at - 2) : at] and words[at - 1] != "at"
    )


def _day_after(meanings: Meanings) -> Meanings:
    dated = ((value, _date(value)) for value in meanings)
    return {
        (day + timedelta(1)).isoformat() if day and day < date.max else value: meanings[value]
        for value, day in dated
    }
