"""What a language is asked about wishes and relative changes, and how it answers."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal, NamedTuple

from offhook.languages.value_type import Words
from offhook.languages.wish import WEEKDAYS, Wish

# How a `shift` act is spelled, where it is no number of days, minutes or people.
LATER, EARLIER, SWAPPED, SAME = "later", "earlier", "swapped", "+0"
# How it begins that adds a service to a visit.
ALSO = "also "
# How it begins that counts the day back from the day out, and the kind of such a stretch.
STAY = "stay "
# How a `choose` act begins that names its offer by the price, and two more of its values.
PRICED, MIDDLE, THAT = "priced ", "middle", "that"


# The kinds of stretch that are the two ends of a journey.
ORIGIN, DESTINATION = "from", "to"


def moved_day(day: date, by: str) -> date:
    """By `+7` days, or to a weekday: the next, the last or that week's, `+`, `-` or `=fridays`."""
    if by.startswith("="):
        return day + timedelta(WEEKDAYS.index(by[1:]) - day.weekday())
    way = -1 if by.startswith("-") else 1
    if by[1:] in WEEKDAYS:
        return day + timedelta(way * ((way * (WEEKDAYS.index(by[1:]) - day.weekday()) - 1) % 7 + 1))
    return day + timedelta(int(by))


class Stretch(NamedTuple):
    """`words[start:end]` is one of these values, by weight."""

    start: int
    end: int
    # A type of SCALES, or the name of a slot that lists its values.
    kind: str
    meanings: Mapping[str, float]


class Wished(NamedTuple):
    """`words[start:end]` makes this act, with one of these values, for a slot of this kind."""

    start: int
    end: int
    kind: str
    # None: the words mean nothing, whatever they look like.
    act: Literal["wish", "shift", "inform", "describe", "choose", "hello"] | None
    meanings: Mapping[str, float]


@dataclass(frozen=True, slots=True)
class Heard:
    words: Words
    stretches: Sequence[Stretch]
    # The words that punctuation follows.
    breaks: Collection[int]
    today: date
    # The reader's opinion: whether the words from one place to another are ruled out, or told in
    # passing, or taken back.
    is_refused: Callable[[int, int], bool]
    is_aside: Callable[[int, int], bool]
    is_retracted: Callable[[int, int], bool]
    # And whether they are where a journey starts.
    is_origin: Callable[[int, int], bool] = lambda start, end: False
    # The listed slots that have a value.
    held: Collection[str] = ()
    # The days that the call has been about, in which a bare weekday lies.
    days: Wish | None = None
    # The line has two date slots, so "from Monday to Friday" fills both.
    has_two_days: bool = False
    # Its rows have an arrival, or a price.
    has_arrivals: bool = False
    has_fares: bool = False
    # They are visits, which end.
    has_ends: bool = False
    # It has just offered something.
    has_offers: bool = False
    is_opening: bool = False
    asks_time: bool = False
    asks_origin: bool = False
    asks_stay: bool = False
    # The words ask for a booking.
    books: bool = False


@dataclass(frozen=True)
class Wishing:
    find: Callable[[Heard], list[Wished]]
    # The words ask what is free, or propose something, however much they look like a question.
    asks_what_is_free: Callable[[Words], bool]
    # They ask outright what is free.
    asks_for_openings: Callable[[Words], bool]
    # They have something that may speak against a day: a denial, or somebody's other plans.
    may_rule_out: Callable[[Words], bool]
    # They add to what is held, and put nothing in its place.
    adds: Callable[[Words], bool]
    # They take off whatever is named next.
    drops: Callable[[Words], bool]
    wants_someone_else: Callable[[Words], bool]
    # From the wish, the name of its type, how each value is put, and today.
    describe: Callable[[Wish, str, Callable[[str], str], date], str]
