"""What a wish leaves to choose from."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from decimal import Decimal
from math import inf, isinf
from typing import TypeVar

from offhook.acts import Facts
from offhook.domain.item_phrases import item_specs
from offhook.domain.model import Domain
from offhook.languages.value_type import BirthDateType, ValueType
from offhook.languages.wish import (
    ANY,
    LOWER,
    PARTS_OF_DAY,
    SCALES,
    UPPER,
    Wish,
    fitting,
    is_wish,
    read_wish,
    value_at,
)

Each = TypeVar("Each")

# More than this cannot be held in mind from one hearing.
MOST_OFFERS = 3
# How far a search goes from the first day that a wish allows.
DAYS_SEARCHED = 62
_MOST_COUNT = 1000


def wishful_slots(domain: Domain) -> tuple[str, ...]:
    """Days to come, times and counts, and whatever narrows a choice among names."""
    of_items = {slot for spec in item_specs(domain) for slot in spec.all_slots}
    return tuple(
        name
        for name, slot in domain.slots.items()
        if name in domain.narrowing or slot.type.name in SCALES
        if not (
            name in of_items or slot.spec.when == "past" or isinstance(slot.type, BirthDateType)
        )
    )


def exact(facts: Facts) -> dict[str, str]:
    return {name: value for name, value in facts.items() if not is_wish(value)}


def is_affordable(wish: Wish, price: str | None) -> bool:
    limits = (Decimal(terms[0]) for _, terms in wish.only("costing").clauses)
    return not price or all(Decimal(price) <= limit for limit in limits)


def without_exclusions(value: str) -> str:
    return str(read_wish(value).without("not")) if is_wish(value) else value


def wish_in(value: str | None, kind: ValueType) -> Wish | None:
    """None for a single value. A part of the day is a wish too."""
    if kind.name == "time" and value in PARTS_OF_DAY and value:
        return Wish.of("is", value)
    return read_wish(value) if value and is_wish(value) else None


def is_unanswered(value: str, kind: ValueType) -> bool:
    """ "Not Friday" is kept, but the day has still to be asked for."""
    return kind.name in SCALES and is_wish(value) and read_wish(value).only_rules_out


def allowed(wish: Wish, kind: ValueType, now: datetime, step: int = 1) -> list[str]:
    """In order, the values of a scale that fit the wish and the slot's own limits."""
    return list(_allowed(wish, kind, now, step))


def _allowed(wish: Wish, kind: ValueType, now: datetime, step: int) -> Iterator[str]:
    low, high = wish.limits(kind)
    if kind.name == "date":
        low = max(low, now.toordinal())
        high = min(high, low + DAYS_SEARCHED)
    else:
        low, high = max(low, 0), min(high, 24 * 60 - 1 if kind.name == "time" else _MOST_COUNT)
    if isinf(low) or isinf(high):
        return
    among = range(int(low) + -int(low) % step, int(high) + 1, step)
    yield from (value for value in fitting(wish, kind, among) if not kind.problem(value, now))


def is_possible(wish: Wish, kind: ValueType, now: datetime) -> bool:
    if kind.name in SCALES:
        return any(_allowed(wish, kind, now, 5 if kind.name == "time" else 1))
    named = wish.only("is").named
    return not named or any(wish.fits(value, kind) for value in named)


def loosened(wish: Wish, kind: ValueType) -> Wish | None:
    """What comes closest where nothing fits: later days, or the times nearest to it."""
    low, high = wish.limits(kind)
    if wish.has("costing"):
        return wish.without("costing") & Wish.of("cheapest")
    if kind.name == "date":
        later = Wish.of("from", value_at(kind, low)) if not isinf(low) else ANY
        return wish.only("not") & later if high < inf or wish.has("is") else None
    ideal = wish.without("earliest", "latest").ideal(kind)
    ideal = (low + high) / 2 if ideal is None and not isinf(low) else ideal
    if kind.name != "time" or wish.has("near") or not wish.has("is", "not", *LOWER, *UPPER):
        return None
    if ideal is None or isinf(ideal):
        return ANY
    return Wish.of("near", value_at(kind, ideal)) & wish.only("arriving")


def best_few(
    ordered: Sequence[Each], wish: Wish, kind: ValueType, position: Callable[[Each], float]
) -> list[Each]:
    """One for a preference, or else those nearest to the wish's ideal, or a spread of them."""
    ideal = wish.ideal(kind)
    if ideal is None:
        return spread(ordered, MOST_OFFERS)
    if isinf(ideal):
        return list(ordered[-1:] if ideal == inf else ordered[:1])
    nearest = sorted(ordered, key=lambda each: abs(position(each) - ideal))
    if wish.has("near") and wish.has("arriving") and nearest and position(nearest[0]) == ideal:
        # "The one that lands at twelve."
        return nearest[:1]
    return sorted(nearest[: 2 if wish.has("near", "arriving") else MOST_OFFERS], key=position)


def spread(ordered: Sequence[Each], most: int) -> list[Each]:
    if len(ordered) <= most:
        return list(ordered)
    step = (len(ordered) - 1) / (most - 1)
    return [ordered[round(index * step)] for index in range(most)]
