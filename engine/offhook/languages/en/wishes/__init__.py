"""Wishes and relative changes in English."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise

from offhook.languages.en.fluency import Fluent, unhesitating
from offhook.languages.en.wishes import (
    bounds,
    days,
    exclusions,
    one_day,
    picks,
    places,
    preferences,
    shifts,
    visits,
)
from offhook.languages.en.wishes.clause import Text, may_rule_out
from offhook.languages.en.wishes.phrases import describe
from offhook.languages.grammar import phrase_pattern, word_set
from offhook.languages.wish import ANY, read_wish
from offhook.languages.wishing import Heard, Wished, Wishing

# A clause does not end on one of these, so the commas in "after, uh, five" part nothing.
_UNFINISHING = word_set(
    "after before by than until till between from to at on of the next except least and or"
)
_MOST_WORDS_APART = 3
_THAT_DAY = phrase_pattern([r"that (?:same |very )?(?:day|morning|afternoon|evening|night)"])


def find(heard: Heard) -> list[Wished]:
    fluent = unhesitating(heard.words)
    if fluent.words == heard.words or not fluent.words:
        return _find(heard)
    found = _find(_as_if_fluent(heard, fluent))
    return [Wished(*fluent.as_said(e.start, e.end), e.kind, e.act, e.meanings) for e in found]


def _as_if_fluent(heard: Heard, fluent: Fluent) -> Heard:
    def asked(is_so: Callable[[int, int], bool]) -> Callable[[int, int], bool]:
        return lambda start, end: is_so(*fluent.as_said(start, end))

    stretches = (
        each._replace(start=fluent.place_of(each.start), end=fluent.place_of(each.end))
        for each in heard.stretches
    )
    gaps = pairwise((*fluent.places, len(heard.words)))
    breaks = {
        at
        for at, (said, following) in enumerate(gaps)
        if any(place in heard.breaks for place in range(said, following))
        and not (following > said + 1 and fluent.words[at] in _UNFINISHING)
    }
    return replace(
        heard,
        words=fluent.words,
        stretches=[each for each in stretches if each.start < each.end],
        breaks=breaks,
        is_refused=asked(heard.is_refused),
        is_aside=asked(heard.is_aside),
        is_retracted=asked(heard.is_retracted),
        is_origin=asked(heard.is_origin),
    )


def _find(heard: Heard) -> list[Wished]:
    """Where two overlap, the one found first stands."""
    described = list(one_day.find(Text(heard)))
    weekdays = [weekday for weekday, _ in described]
    text = Text(replace(heard, stretches=[e for e in heard.stretches if e not in weekdays]))
    idle = list(visits.no_values(text))
    # Or "the morning, he's six" would be six in the morning.
    timed = [e for e in text.heard.stretches if all(e[:3] != each[:3] for each in idle)]
    text = Text(replace(heard, stretches=timed))
    found: list[Wished] = []
    periods = days.periods(text)
    for each in (
        *idle,
        *one_day.said_again(text),
        *picks.find(text),
        *shifts.find(text),
        *bounds.find(text, periods),
        *(dated for _, dated in described),
        *(Wished(start, end, kind, None, {"": 1.0}) for start, end, kind, _ in weekdays),
        *exclusions.find(text),
        *days.find(text, periods),
        *preferences.find(text),
        *picks.exact_times(text),
        *_parts_of_the_story(text),
        *places.find(text),
        *places.nearest_stop(text),
        *places.getting_off(text),
        *places.travellers(text),
        *visits.outshone(text, idle),
    ):
        if not any(_clash(each, other) for other in found):
            found.append(each)
    found = [_unless_a_reason(text, each) for each in picks.with_part_of_day(text, found)]
    return [*found, *_day_of_the_story(text, found)]


def _unless_a_reason(text: Text, found: Wished) -> Wished:
    """In "I drive Monday through Friday, so it has to be Saturday", those days are no wish."""
    named = [each for each in text.stretches(found.kind) if max(each.meanings.values()) > 0.5]
    own = [each for each in named if found.start <= each.start and each.end <= found.end]
    unwanted = (text.heard.is_aside, text.heard.is_refused, text.heard.is_retracted)
    concludes = any(
        "so" in text.words[found.end : each.start]
        and not any(is_so(*each[:2]) for is_so in unwanted)
        for each in named
    )
    is_told = own and all(text.heard.is_aside(*each[:2]) for each in own)
    spans = found.act == "wish" and all(read_wish(value).has("is") for value in found.meanings)
    return found._replace(act=None) if spans and is_told and concludes else found


def _day_of_the_story(text: Text, found: list[Wished]) -> Iterator[Wished]:
    """Whoever must land by noon for Tuesday's meeting, or go "that morning", travels on Tuesday.

    The day of any other occasion is only worth asking about.
    """
    arrives = any(read_wish(value).has("arriving") for each in found for value in each.meanings)
    named = text.stretches("date")
    dated = [each for each in found if each.kind == "date"]
    if len(named) != 1 or any(str(ANY) not in each.meanings for each in dated):
        return
    start, end, kind, meanings = named[0]
    that_day = (m for m in text.matches(_THAT_DAY) if m[0] >= end)
    is_meant = arrives or any(not text.is_denied(first, last, kind) for first, last, _ in that_day)
    is_told = text.heard.is_aside(start, end) and not text.looks_back(start)
    if is_told and text.heard.books and (is_meant or not dated):
        yield Wished(start, end, kind, "inform" if is_meant else "describe", meanings)


def _parts_of_the_story(text: Text) -> Iterator[Wished]:
    """In "early, so that we can ski that afternoon", the afternoon is no time to book."""
    times = [each for each in text.stretches("time") if max(each.meanings.values()) > 0.5]
    for start, end, kind, _ in times[1:]:
        if text.before(start, 1) == "that " and start - times[0].end > _MOST_WORDS_APART:
            yield Wished(start, end, kind, None, {"": 1.0})


def _clash(one: Wished, other: Wished) -> bool:
    """ "The soonest" is about the day as well as the time."""
    both = one[:2] == other[:2] and {one.kind, other.kind} == {"date", "time"}
    return one.start < other.end and other.start < one.end and not both


WISHING = Wishing(
    find,
    preferences.asks_what_is_free,
    preferences.asks_for_openings,
    may_rule_out,
    visits.adds,
    visits.drops,
    visits.wants_someone_else,
    describe,
)
