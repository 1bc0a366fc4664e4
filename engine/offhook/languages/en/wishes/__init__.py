"""Wishes and relative changes in English."""

from collections.abc import Iterator

from offhook.languages.en.wishes import bounds, days, exclusions, picks, places, preferences, shifts
from offhook.languages.en.wishes.clause import Text
from offhook.languages.en.wishes.phrases import describe
from offhook.languages.wish import read_wish
from offhook.languages.wishing import Heard, Wished, Wishing


def find(heard: Heard) -> list[Wished]:
    """Where two overlap, the one found first stands."""
    text = Text(heard)
    found: list[Wished] = []
    periods = days.periods(text)
    for each in (
        *picks.find(text),
        *shifts.find(text),
        *bounds.find(text, periods),
        *picks.exact_days(text),
        *exclusions.find(text),
        *days.find(text, periods),
        *preferences.find(text),
        *picks.exact_times(text),
        *places.find(text),
    ):
        if not any(_clash(each, other) for other in found):
            found.append(each)
    return [*found, *_day_of_the_story(text, found)]


def _day_of_the_story(text: Text, found: list[Wished]) -> Iterator[Wished]:
    """Whoever must land by noon for Tuesday's meeting travels on Tuesday.

    The day of any other occasion is only worth asking about.
    """
    arrives = any(read_wish(value).has("arriving") for each in found for value in each.meanings)
    named = text.stretches("date")
    if len(named) == 1 and not any(each.kind == "date" for each in found):
        start, end, kind, meanings = named[0]
        if text.heard.is_aside(start, end) and text.heard.books and not text.looks_back(start):
            yield Wished(start, end, kind, "inform" if arrives else "describe", meanings)


def _clash(one: Wished, other: Wished) -> bool:
    """ "The soonest" is about the day as well as the time."""
    both = one[:2] == other[:2] and {one.kind, other.kind} == {"date", "time"}
    return one.start < other.end and other.start < one.end and not both


WISHING = Wishing(find, preferences.asks_what_is_free, describe)
