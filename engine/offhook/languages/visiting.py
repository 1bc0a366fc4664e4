"""What a language is asked about a caller who books somebody's time."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from offhook.languages.value_type import Words

# Whose a name is: the caller's, that of somebody whom they book for, or an animal's.
Bearer = Literal["own", "other", "animal"]
# When a further visit is wanted, beside the one before it.
Timing = Literal["after", "together"]


class Visitor(NamedTuple):
    """`words[start:end]` is whom or what a visit is for."""

    start: int
    end: int
    # The same for each mention of them, and empty for the caller.
    key: str
    # A pet or a car is booked under its owner's name.
    is_person: bool
    # It stands as in "a trim for my son", and not as in "my son needs a trim".
    follows: bool
    # The "I" of "I need" may only be asking, for somebody else.
    is_sure: bool


class Several(NamedTuple):
    """Words that ask for so many visits."""

    visits: int
    # None where the words do not say whom they are for.
    are_people: bool | None


class Measure(NamedTuple):
    """Words that pick a service by a stated length, or else as the most or least of its like."""

    span: range
    # They choose one even where no service is named beside them.
    is_choice: bool
    minutes: int | None = None
    by: str = "minutes"
    is_most: bool = False


@dataclass(frozen=True)
class Visiting:
    """languages/en/visits explains each part."""

    forms: Callable[[str], Words]
    # Questions.
    asks_price: Callable[[Words], bool]
    asks_length: Callable[[Words], bool]
    asks_if_offered: Callable[[Words], bool]
    asks_when_booked: Callable[[Words], bool]
    asks_the_same_of: Callable[[Words], bool]
    asks_what_there_is: Callable[[Words], bool]
    asks_to_book: Callable[[Words], bool]
    sought: Callable[[Words, Collection[int]], range | None]
    things_done: Callable[[Words], Iterable[range]]
    links_things: Callable[[Words], bool]
    tells_its_state: Callable[[Words], bool]
    opens_a_question: Callable[[Words], bool]
    speaks_of_a_booking: Callable[[Words], bool]
    proposes_a_move: Callable[[Words, Words, Words, Words], bool]
    # Taking leave.
    says_goodbye: Callable[[Words], bool]
    puts_off: Callable[[Words], bool]
    # Sizes.
    breeds: Callable[[Words], set[str]]
    size: Callable[[Words], str | None]
    weight: Callable[[Words], float | None]
    weights: Callable[[str], tuple[float, float] | None]
    lengths_in: Callable[[Words], dict[range, bool]]
    measure: Callable[[Words], Measure | None]
    # Choices.
    will_have_anyone: Callable[[Words, Collection[str]], bool]
    refuses: Callable[[Words], bool]
    changes_part: Callable[[Words, Words, Words], bool]
    with_noun: Callable[[Words, Words], Words]
    keeps_only: Callable[[Words], bool]
    # Names.
    bearer: Callable[[Words, Words, Words, Collection[str]], Bearer | None]
    is_own_name: Callable[[Words], bool]
    titles: frozenset[str]
    # Several visits.
    visitors: Callable[[Words], Iterable[Visitor]]
    several: Callable[[Words], Several | None]
    agrees_to_all: Callable[[Words], bool]
    audiences: Callable[[Words], dict[str, bool]]
    timing: Callable[[Words], Timing | None]
    wants_only_one: Callable[[Words], bool]
    wants_no_more: Callable[[Words], bool]
    rebooks: Callable[[Words], bool]
    wants_another: Callable[[Words], bool]
    is_shared: Callable[[Words], bool]
    is_apart: Callable[[Words], bool]
    are_together: Callable[[Words], bool]
    says_the_same: Callable[[Words], bool]
