"""One day that is told in pieces: "April second, after five, I think it's a Friday"."""

import re
from collections.abc import Iterator, Mapping

from offhook.languages.days import on_weekday, parse, real
from offhook.languages.en.numerals import value_of
from offhook.languages.en.values.pieces import ORDINAL
from offhook.languages.en.wishes.clause import Text
from offhook.languages.grammar import phrase_pattern
from offhook.languages.wishing import Stretch, Wished, moved_day

_RETURNING = phrase_pattern([r"back|home|return\w*"])
# Between two days, these make them a range or a choice.
_ANOTHER = re.compile(
    r"(?:^| )(?:to|until|till|through|or|else|otherwise|failing that)(?: on| the)*$"
)
_DESCRIBING = re.compile(r"(?:its|thats|is|be|falls on) a $")
_AFTER_AND_THEN = phrase_pattern([rf"the \w+day after the (?P<day>{ORDINAL})"])
_POINTING = ("this", "next", "coming")


def find(text: Text) -> Iterator[tuple[Stretch, Wished]]:
    """Each weekday that only describes a fuller date, and that date."""
    days = [each for each in text.stretches("date") if _is_wanted(text, each)]
    weekdays = [each for each in days if _weekday(text, each) is not None]
    dates = [each for each in days if each not in weekdays]
    for named in weekdays:
        by_distance = sorted(dates, key=lambda each: abs(each.start - named.start))
        for dated in by_distance[:1]:
            if (agreed := _agreed(text, named, dated)) and not _are_two(text, named, dated):
                yield named, Wished(dated.start, dated.end, "date", "inform", agreed)


def said_again(text: Text) -> Iterator[Wished]:
    """With its comma, "the Thursday after, the eleventh" is that day, and not a week on from it."""
    for start, end, said in text.matches(_AFTER_AND_THEN):
        around = (e for e in text.stretches("date") if e.start <= start + 1 and end <= e.end)
        for each in around if start + 2 in text.heard.breaks else ():
            later = filter(None, map(real, filter(None, map(parse, each.meanings))))
            weeks_before = (moved_day(day, "-7") for day in later)
            if meant := {
                d.isoformat(): 1.0 for d in weeks_before if d.day == value_of(said["day"])
            }:
                yield Wished(*each[:3], "inform", meant)


def _weekday(text: Text, stretch: Stretch) -> int | None:
    *pointers, _ = text.words[stretch.start : stretch.end]
    is_bare = all(word in _POINTING for word in pointers)
    return text.weekday(stretch._replace(start=stretch.end - 1)) if is_bare else None


def _agreed(text: Text, named: Stretch, dated: Stretch) -> Mapping[str, float]:
    if named.end - named.start > 1:
        # "This Friday" is not just any Friday.
        return {value: p for value, p in dated.meanings.items() if value in named.meanings}
    # A date of birth may fall on that weekday too.
    to_come = {v: p for v, p in dated.meanings.items() if v >= text.heard.today.isoformat()}
    return on_weekday(to_come, _weekday(text, named) or 0)


def _is_wanted(text: Text, stretch: Stretch) -> bool:
    start, end, kind, _ = stretch
    unwanted = text.heard.is_refused(start, end) or text.heard.is_retracted(start, end)
    # The reader takes "the Thursday instead" for the day that is given up.
    is_new = text.after(end, 1) == "instead " and text.after(end, 2) != "instead of "
    return (is_new or not unwanted) and not text.is_denied(start, end, kind)


def _are_two(text: Text, one: Stretch, other: Stretch) -> bool:
    first, second = sorted((one, other), key=lambda each: each.start)
    between = text.said(first.end, second.start)
    if first.end > second.start or _ANOTHER.search(between):
        return True
    # The day of an occasion need not be in the week of the booking.
    is_apart = not (text.heard.is_aside(*one[:2]) or _DESCRIBING.search(text.before(one.start)))
    if is_apart and text.heard.is_aside(*other[:2]):
        return True
    return text.heard.has_two_days and bool(_RETURNING.search(between))
