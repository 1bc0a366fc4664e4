"""A wish in words, with its own prepositions: "next week, not on a Tuesday"."""

from calendar import monthrange
from collections.abc import Callable
from datetime import date, timedelta

from offhook.languages.en.numerals import MONTHS
from offhook.languages.en.phrasing import listed
from offhook.languages.wish import (
    LOWER,
    PARTS_OF_DAY,
    SCALES,
    UPPER,
    WEEKDAYS,
    Op,
    Wish,
    ends,
    span,
)

_BOUNDS: dict[Op, str] = {
    "after": "after {}", "from": "from {} on", "before": "before {}", "by": "by {}",
    "near": "around {}",
}  # fmt: skip
_OF_NUMBERS: dict[Op, str] = {
    "after": "more than {}", "from": "at least {}", "before": "fewer than {}", "by": "up to {}",
    "near": "about {}",
}  # fmt: skip
_PREPOSITIONS = {"date": "on ", "time": "at "}


def describe(wish: Wish, kind: str, put: Callable[[str], str], today: date) -> str:
    """Empty where it asks for nothing in particular."""
    said: list[str] = []
    for op, terms in sorted(wish.clauses, key=lambda clause: clause.op == "not"):
        if op in ("is", "not"):
            # "Not Indian or Thai" could be heard as accepting Thai.
            apart = op == "not" and kind not in SCALES
            parts = [(term,) for term in terms] if apart else [terms]
            said += ("not " * (op == "not") + _any_of(each, kind, put, today) for each in parts)
        elif op == "costing":
            said.append(f"for {terms[0]} or less")
        elif op in (*LOWER, *UPPER, "near"):
            first, last = ends(terms[0])
            edge = last if op in ("after", "by") else first
            edge = _rounded_up(edge) if kind == "time" else edge
            bound = (_OF_NUMBERS if kind == "number" else _BOUNDS)[op]
            said.append(bound.format(f"the {edge}" if edge in PARTS_OF_DAY else put(edge)))
    lead = "arriving " if wish.has("arriving") else "finishing " if wish.has("ending") else ""
    return lead + ", ".join(said) if said else ""


def _rounded_up(clock: str) -> str:
    """After 16:59 is "after five"."""
    if not clock.endswith(("29", "59")):
        return clock
    hours, minutes = divmod(60 * int(clock[:2]) + int(clock[3:]) + 1, 60)
    return f"{hours % 24:02}:{minutes:02}"


def _any_of(terms: tuple[str, ...], kind: str, put: Callable[[str], str], today: date) -> str:
    groups = {WEEKDAYS[:5]: "on a weekday", WEEKDAYS[5:]: "on a weekend"}
    if terms in groups:
        return groups[terms]
    if {*terms} <= {*WEEKDAYS}:
        return "on a " + listed([term[:-1].title() for term in terms], "or")
    named = _named_spans(today)
    said = []
    for at, term in enumerate(terms):
        first, last = ends(term)
        if term in named or term in PARTS_OF_DAY:
            said.append(named.get(term) or put(term))
        elif first != last:
            said.append(f"between {put(first)} and {put(last)}")
        else:
            said.append(_PREPOSITIONS.get(kind, "") * (not at) + put(term))
    return listed(said, "or")


def _named_spans(today: date) -> dict[str, str]:
    def days(first: int, last: int) -> str:
        start, end = (today + timedelta(ahead - today.weekday()) for ahead in (first, last))
        return span(max(start, today).isoformat(), end.isoformat())

    months = {}
    for ahead in range(12):
        year, month = divmod(12 * today.year + today.month - 1 + ahead, 12)
        first, last = (date(year, month + 1, day) for day in (1, monthrange(year, month + 1)[1]))
        months[span(max(first, today).isoformat(), last.isoformat())] = (
            f"in {MONTHS[month].title()}"
        )
    return months | {
        days(0, 6): "this week", days(5, 6): "this weekend", days(7, 13): "next week",
        days(7, 9): "early next week", days(10, 11): "late next week",
        days(14, 20): "the week after next",
    }  # fmt: skip
