"""Changes from what is held: "a day later", "we're one less", "the other way round"."""

import re
from collections.abc import Iterator
from datetime import date

from offhook.languages.en import numerals
from offhook.languages.en.values.times.clock import clock_value, minutes_of
from offhook.languages.en.wishes import party_changes
from offhook.languages.en.wishes.clause import Text
from offhook.languages.en.wishes.days import periods
from offhook.languages.en.wishes.party_changes import COUNT, count_in
from offhook.languages.grammar import any_of, phrase_pattern
from offhook.languages.wish import WEEKDAYS, Wish, ends, span
from offhook.languages.wishing import EARLIER, LATER, SAME, STAY, SWAPPED, Wished, moved_day

_LENGTH = (
    rf"(?P<length>(?:another |a )?half (?:an )?hour|(?:a )?quarter (?:of an )?hour"
    rf"|{COUNT}(?: and a half)? (?:minutes?|mins|hours?|days?|weeks?|fortnight)(?: and a half)?)"
)
_ON, _BACK = "later|after|afterwards|on(?= $)", "earlier|sooner|before|beforehand"
_DIRECTLY = "(?:(?:right|just|straight|directly|immediately) )?"
_MOVED = (
    phrase_pattern([rf"{_LENGTH} (?:(?P<on>{_ON})|{_BACK})(?: that| than that)?"]),
    phrase_pattern(
        [
            r"(?:(?P<on>(?:push|put|move|knock|shift|bump|set)\w* (?:\w+ ){0,3}?(?:back|on|out)"
            r"|(?:delay|postpone)(?: \w+){0,2}?|later)"
            r"|(?:bring|move|pull|shift|bump)\w* (?:\w+ ){0,3}?(?:forward|up)|earlier)"
            rf"(?: by)?(?: about| just| say)? {_LENGTH}"
        ]
    ),
    # With no direction, what is pushed goes later.
    phrase_pattern(
        [
            r"(?P<on>push|bump|move|shift|slide) (?:it|that|us|me|them|everything)(?: by)?"
            rf" {_LENGTH}(?! (?:forward|up|ahead|from|before|after|on|today|tomorrow|and)\b)"
        ]
    ),
    phrase_pattern(
        [
            r"(?:the )?(?P<on>following|(?<=the )next(?= day)) (?P<length>day|week)",
            r"the (?:previous|preceding) (?:day|week)",
        ]
    ),
    phrase_pattern(
        [rf"the (?P<length>day|week) {_DIRECTLY}(?:(?P<on>after)(?! next)|before)(?: that)?"]
    ),
)
_WEEKDAY = rf"(?P<weekday>{any_of(numerals.WEEKDAYS)})"
_TO_A_WEEKDAY = (
    phrase_pattern([rf"the {_WEEKDAY} {_DIRECTLY}(?:(?P<on>after)(?! next)|before)(?: that)?"]),
    phrase_pattern([rf"the (?:(?P<on>following)|previous) {_WEEKDAY}"]),
)
_MOVED_TO = (
    "it", "me", "us", "that", "slide", "move", "moved", "switch", "change", "changed", "over",
)  # fmt: skip
_IN_THE_SAME_WEEK = phrase_pattern(
    [
        rf"(?:{'|'.join(f'(?<={word} to )' for word in _MOVED_TO)}|(?<=make it )|(?<=it be )"
        rf"|(?=the \w+ instead(?! of)))the {_WEEKDAY}",
        r"(?:the )?(?P<same>\w+day) (?:of |in )?(?:that|the) (?:same )?week(?! after| before| of)",
    ]
)
_THE_ONE_AFTER = phrase_pattern(
    [
        r"not this(?: coming)?(?: one|(?: \w+day)?)(?: coming)?(?: but)? "
        r"the (?:one after(?: that)?|(?:next|following) one|next$)"
    ]
)
_OF_WHAT = re.compile(r"(?:my|our|the|his|her|i|we|he|she|it|im) ")
_COUNTED_FROM = re.compile(r"(?:work|school|lunch|dinner|my|our|the) ")
_UNITS = {"min": 1, "hour": 60, "day": 1, "week": 7, "fortnight": 14}
_SAME = phrase_pattern([r"same (?:(?P<time>time)|(?P<date>day|date)|(?P<number>number))"])
_SAME_TIME = phrase_pattern([r"same (?:time|train|flight|slot)"])
_AGAIN = phrase_pattern([r"same (?:again|as (?:before|last time))"])
_SWAPPED = phrase_pattern(
    [
        r"(?:other|wrong) way (?:round|around|about)|vice versa|back to front|backwards",
        r"(?:swap|reverse|switch|flip) (?:them|those|these|that|it)(?= $| round| around| over| pl)",
        r"(?:opposite|other|reverse) direction|(?:them|those|it) (?:reversed|mixed up|swapped)",
    ]
)
_SOME = r"(?:(?:a (?:little )?bit|a little|slightly|much|a tad|a touch) )"
_BEYOND = phrase_pattern(
    [
        rf"(?:(?:anything|something|any|nothing|one|go|it) {_SOME}?|{_SOME})"
        r"(?:(?P<on>later)|earlier|sooner)"
        r"(?! than (?!that)| one| in (?!the day)| this | on | next "
        r"| if (?:i|we) (?:need|have|want))",
        r"too (?:(?P<early>early|soon)|late)",
    ]
)

_STAY = phrase_pattern(
    [
        r"(?P<cue>(?:stay\w*|there|away|gone|going)(?: for)? |for )?(?:(?:just|only|about) )?"
        rf"(?P<length>{COUNT} (?:(?P<nights>nights?)|days?|weeks?|fortnight))"
        r"(?! (?:later|earlier|sooner|after|before|from|on|ago|time|return|out|trip|off)\b)"
    ]
)

_PLAIN = 0.4
_RETURNING = frozenset({"back", "home", "return", "returns", "returning"})


def find(text: Text) -> Iterator[Wished]:
    for start, end, said in (each for pattern in _TO_A_WEEKDAY for each in text.matches(pattern)):
        goes_on = any(end <= each.start <= end + 1 for each in text.heard.stretches)
        goes_on |= end - 1 not in text.heard.breaks and bool(_COUNTED_FROM.match(text.after(end)))
        if not (goes_on or text.is_within_a_value(start, end)):
            by = f"{'+' if said['on'] else '-'}{said['weekday']}s"
            yield from _anchored(text, Wished(start, end, "date", "shift", {by: 1.0}))
    for start, end, said in text.matches(_IN_THE_SAME_WEEK):
        weekday = said["weekday"] or said["same"]
        goes_on = any(each.start == end for each in text.stretches("date"))
        if weekday in numerals.WEEKDAYS and not (goes_on or text.is_within_a_value(start, end)):
            yield Wished(start, end, "date", "shift", {f"={weekday}s": 1.0})
            yield from _told_before(text, start, "date")
    yield from _at_the_same_time(text)
    for start, end, _ in text.matches(_THE_ONE_AFTER):
        # With its weekday, the grammar of dates has worked it out.
        if not any(each.start <= start and end <= each.end for each in text.stretches("date")):
            yield from _anchored(text, Wished(start, end, "date", "shift", {"+7": 1.0}))
    for start, end, kind, by in _shifts(text):
        if kind == "number" or not text.is_within_a_value(start, end):
            shift = Wished(start, end, kind, "shift", {by: 1.0})
            yield from _after_that(text, shift) or _anchored(text, shift)
            if kind == "time" and text.after(end, 1) == "to ":
                # "Half an hour later, to one" counts nobody.
                figures = (e for e in text.heard.stretches if e.start == end + 1 == e.end - 1)
                yield from (Wished(*each[:3], None, {"": 1.0}) for each in figures)
            if kind == "time" and by[0] in "+-" and by != SAME and not text.heard.is_opening:
                yield from _told_before(text, start, kind)
    yield from party_changes.find(text)
    yield from _stays(text)


def _at_the_same_time(text: Text) -> Iterator[Wished]:
    """Beside "same time" or "same train", the only day that is named is the new one."""
    named = [each for each in text.stretches("date") if max(each.meanings.values()) >= _PLAIN]
    if len(named) != 1 or not any(text.matches(_SAME_TIME)):
        return
    (day,) = named
    if text.heard.is_refused(*day[:2]) or text.heard.is_retracted(*day[:2]):
        return
    weekday = text.weekday(day)
    if weekday is not None and text.before(day.start, 1) == "the ":
        yield Wished(*day[:3], "shift", {f"={WEEKDAYS[weekday]}": 1.0})
    elif not text.heard.is_opening and not any(any(text.matches(each)) for each in _MOVED):
        yield Wished(*day[:3], "inform", day.meanings)


def _stays(text: Text) -> Iterator[Wished]:
    """ "For three nights" is the day back. "Ill for three days" takes a question to mean that."""
    for start, end, said in text.matches(_STAY) if text.heard.has_two_days else ():
        is_told = said["cue"] and (said["nights"] or said["cue"] != "for ")
        if (is_told or text.heard.asks_stay) and not text.is_within_a_value(start, end):
            days = _length(re.sub("nights?", "day", said["length"]))[1]
            yield Wished(start, end, STAY, "shift", {f"{STAY}{days}": 1.0})


def _told_before(text: Text, start: int, kind: str) -> Iterator[Wished]:
    """In "my eleven o'clock overruns, so push it an hour later", that is only the reason."""
    for each in text.stretches(kind):
        if each.end < start and any(at in text.heard.breaks for at in range(each.end - 1, start)):
            yield Wished(each.start, each.end, kind, None, {"": 1.0})


def _shifts(text: Text) -> Iterator[tuple[int, int, str, str]]:
    for pattern in _MOVED:
        for start, end, said in text.matches(pattern):
            # "An hour before my meeting" counts from something that the line does not know.
            goes_on = end - 1 not in text.heard.breaks and _OF_WHAT.match(text.after(end))
            if goes_on and said[0].endswith(("before", "after")):
                continue
            kind, length = _length(said["length"] or said[0])
            yield start, end, kind, f"{length if said['on'] else -length:+}"
    for start, end, said in text.matches(_SAME):
        yield start, end, said.lastgroup or "", SAME
    for start, end, _ in text.matches(_AGAIN):
        yield start, end, "all", SAME
    for start, end, _ in text.matches(_SWAPPED):
        yield start, end, "pair", SWAPPED
    for start, end, said in text.matches(_BEYOND):
        if said[0].startswith("too") and text.is_denied(start, end, "time"):
            continue
        yield start, end, "time", LATER if said["on"] or said["early"] else EARLIER


def _length(said: str) -> tuple[str, int]:
    """In days or minutes."""
    unit = next(name for name in _UNITS if name in said)
    kind = "time" if unit in ("min", "hour") else "date"
    if "quarter" in said or ("half" in said and "and" not in said):
        return kind, 15 if "quarter" in said else 30
    count = count_in(re.split(f" and |{unit}", said)[0])
    return kind, count * _UNITS[unit] + (_UNITS[unit] // 2 if "half" in said else 0)


def _after_that(text: Text, shift: Wished) -> list[Wished]:
    """ "The film ends at eight, so half an hour after that" counts from the time just named."""
    (by,), named = shift.meanings, text.last_named(shift.start, "time")
    if not (
        named and shift.kind == "time" and text.words[shift.end - 1] == "that" and by[0] in "+-"
    ):
        return []
    starts = ((minutes_of(value), weight) for value, weight in named.meanings.items())
    moved = {clock_value(at + int(by)): weight for at, weight in starts if at is not None}
    return [Wished(*named[:3], "inform", moved), shift._replace(act=None)] if moved else []


def _anchored(text: Text, shift: Wished) -> list[Wished]:
    """ "The wedding's on the 20th, so I'll go the day before" counts from the day just named."""
    sure = (each for each in text.stretches("date") if max(each.meanings.values()) >= _PLAIN)
    earlier = (each for each in (*sure, *periods(text)) if each.end <= shift.start)
    named = sorted(earlier, key=lambda each: each.start)
    (by,) = shift.meanings
    if shift.kind != "date" or not named or by == SAME:
        return [shift]
    anchor, meanings = named[-1], {}
    if text.heard.has_two_days and not _RETURNING.isdisjoint(text.words[anchor.end : shift.start]):
        # "Friday, and back a week later" leaves Friday as it is.
        return [shift]
    either = text.words[shift.start - 1] == "or"
    is_loose = either or anchor not in text.stretches("date")
    if is_loose and not either and by not in ("+7", "-7"):
        # "The day after" a whole week is no span.
        return [shift]
    for value, weight in anchor.meanings.items():
        try:
            day = span(*(moved_day(date.fromisoformat(end), by).isoformat() for end in ends(value)))
        except ValueError:
            continue
        meanings[str(Wish.of("is", *[value] * either, day)) if is_loose else day] = weight
    moved = Wished(anchor.start, anchor.end, "date", "wish" if is_loose else "inform", meanings)
    return [moved, shift._replace(act=None)] if meanings else [shift]
