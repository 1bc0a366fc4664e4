"""What a caller wants of a slot, where that is more than one value.

A wish is spelled as a value is, so that the belief weighs it like any other:
`~is 2027-03-08..2027-03-14, not tuesdays`, `~after 17:00, earliest`.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from math import inf
from typing import Final, Literal, NamedTuple, cast, get_args
from urllib.parse import quote, unquote

from offhook.languages.value_type import ValueType

Bound = Literal["after", "from", "before", "by"]
Preference = Literal["earliest", "latest", "cheapest"]
# `passed`: offers that were turned down. `any`: whatever is left will do. `near`: what is closest.
# `arriving`: its bounds are on a journey's end. `costing`: the most that a row may cost.
# `ending`: its bounds are on a visit's end.
Op = (
    Bound
    | Preference
    | Literal["is", "not", "passed", "any", "near", "arriving", "ending", "costing"]
)

SCALES: Final = ("date", "time", "number")
WEEKDAYS: Final = (
    "mondays", "tuesdays", "wednesdays", "thursdays", "fridays", "saturdays", "sundays",
)  # fmt: skip
# The first and last time of each value that stands for a part of the day.
PARTS_OF_DAY: Final = {
    "early morning": ("04:00", "09:00"), "morning": ("04:00", "11:59"),
    "late morning": ("10:30", "11:59"), "lunchtime": ("11:45", "14:00"),
    "early afternoon": ("12:00", "14:30"), "afternoon": ("12:00", "17:29"),
    "mid morning": ("09:30", "11:00"), "mid afternoon": ("14:00", "16:00"),
    "late afternoon": ("15:30", "18:00"), "early evening": ("17:00", "19:00"),
    "evening": ("17:00", "23:59"), "late evening": ("20:30", "23:59"), "night": ("19:00", "23:59"),
}  # fmt: skip
LOWER: Final = ("after", "from")
UPPER: Final = ("before", "by")
_MARK, _UP_TO = "~", ".."


class Clause(NamedTuple):
    """Each term is a value, a span of values, a weekday or a part of the day."""

    op: Op
    terms: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Wish:
    """All of its clauses hold."""

    clauses: tuple[Clause, ...] = ()

    @classmethod
    def of(cls, op: Op, *terms: str) -> "Wish":
        return cls((Clause(op, terms),))

    def __str__(self) -> str:
        spelled = (
            f"{op} {'|'.join(quote(term, safe=' :') for term in terms)}".strip()
            for op, terms in self.clauses
        )
        return _MARK + ", ".join(spelled)

    def __and__(self, other: "Wish") -> "Wish":
        return Wish(tuple(dict.fromkeys((*self.clauses, *other.clauses))))

    def only(self, *ops: Op) -> "Wish":
        return Wish(tuple(clause for clause in self.clauses if clause.op in ops))

    def without(self, *ops: Op) -> "Wish":
        return Wish(tuple(clause for clause in self.clauses if clause.op not in ops))

    def has(self, *ops: Op) -> bool:
        return any(clause.op in ops for clause in self.clauses)

    @property
    def preference(self) -> Preference | None:
        named = (op for op, _ in reversed(self.clauses) if op in get_args(Preference))
        return cast(Preference | None, next(named, None))

    @property
    def only_rules_out(self) -> bool:
        """ "Not Friday" has yet to say which day."""
        return not self.without("not").clauses

    @property
    def named(self) -> frozenset[str]:
        """The values that it is written with."""
        terms = (term for clause in self.clauses for term in clause.terms)
        return frozenset(end for term in terms for end in term.split(_UP_TO))

    def fits(self, value: str, kind: ValueType, at: float | None = None) -> bool:
        """`at` stands in for the value's position, as for an arrival after midnight."""
        at = kind.position(value) if at is None else at
        return all(_holds(clause, value, kind, at) for clause in self.clauses)

    def limits(self, kind: ValueType) -> tuple[float, float]:
        """No position outside these fits."""
        low, high = -inf, inf
        for op, terms in self.only("is", *LOWER, *UPPER).clauses:
            firsts, lasts = zip(*(_reach(term, kind) for term in terms), strict=True)
            if op not in UPPER:
                low = max(low, min(lasts) + 1 if op == "after" else min(firsts))
            if op not in LOWER:
                high = min(high, max(firsts) - 1 if op == "before" else max(lasts))
        return low, high

    def tightened(self, kind: ValueType) -> "Wish":
        """With only the strictest of its lower bounds, and of its upper ones."""
        reach = {clause: Wish((clause,)).limits(kind) for clause in self.clauses}
        lower = sorted(self.only(*LOWER).clauses, key=lambda clause: -reach[clause][0])
        upper = sorted(self.only(*UPPER).clauses, key=lambda clause: reach[clause][1])
        return Wish(tuple(c for c in self.clauses if c not in (*lower[1:], *upper[1:])))

    def ideal(self, kind: ValueType) -> float | None:
        """The position from which offers start: just after five, or the heart of the evening."""
        low, high = self.limits(kind)
        if self.preference in ("earliest", "latest"):
            return -inf if self.preference == "earliest" else inf
        for _, terms in self.only("near", "is").clauses:
            if len(terms) == 1 and (at := kind.position(terms[0])) is not None:
                return at
        if low > -inf and high < inf:
            return None
        return low if low > -inf else high if high < inf else None


ANY: Final = Wish.of("any")


def is_wish(value: str | None) -> bool:
    return value is not None and value.startswith(_MARK)


def is_indifferent(value: str) -> bool:
    """It is a wish that names no value, so there is nothing in it to repeat."""
    return is_wish(value) and not read_wish(value).without("passed").named


@lru_cache(maxsize=1024)
def read_wish(value: str) -> Wish:
    """Whatever is no clause is left out, since a label or a script may hold any text."""
    clauses = []
    for spelled in value.removeprefix(_MARK).split(", "):
        op, _, terms = spelled.partition(" ")
        named = tuple(map(unquote, terms.split("|"))) if terms else ()
        if op in (("is", "not", "passed", "near", "costing", *LOWER, *UPPER) if named else _BARE):
            clauses.append(Clause(cast(Op, op), named))
    return Wish(tuple(clauses))


_BARE: Final = ("any", "arriving", "ending", *get_args(Preference))


def span(first: str, last: str) -> str:
    return first if first == last else f"{first}{_UP_TO}{last}"


def ends(term: str) -> tuple[str, str]:
    first, _, last = term.partition(_UP_TO)
    return first, last or first


def value_at(kind: ValueType, position: float) -> str:
    """The inverse of `position`, for the types in SCALES."""
    if kind.name == "date":
        return date.fromordinal(int(position)).isoformat()
    if kind.name == "time":
        return "{:02}:{:02}".format(*divmod(int(position) % (24 * 60), 60))
    return str(int(position))


def fitting(wish: Wish, kind: ValueType, among: range) -> Iterator[str]:
    """The values at these positions that fit."""
    values = (value_at(kind, position) for position in among)
    return (value for value in values if wish.fits(value, kind))


def _reach(term: str, kind: ValueType) -> tuple[float, float]:
    first, last = map(kind.position, PARTS_OF_DAY.get(term) or ends(term))
    return -inf if first is None else first, inf if last is None else last


def _is_within(term: str, value: str, kind: ValueType, at: float | None) -> bool:
    if at is None or kind.name not in SCALES:
        return term == value
    if term in WEEKDAYS:
        return kind.name == "date" and WEEKDAYS[date.fromordinal(int(at)).weekday()] == term
    first, last = _reach(term, kind)
    return first <= at <= last


def _holds(clause: Clause, value: str, kind: ValueType, at: float | None) -> bool:
    op, terms = clause
    if op in ("is", "not", "passed"):
        return any(_is_within(term, value, kind, at) for term in terms) == (op == "is")
    if op in LOWER or op in UPPER:
        low, high = Wish((clause,)).limits(kind)
        return at is not None and low <= at <= high
    return True
