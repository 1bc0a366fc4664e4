"""The cells of a menu that hold lists: a dish's choices, and a deal's parts. Raises ValueError."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from offhook.domain.tables.prices import amount, is_offered
from offhook.domain.yaml_file import suggestion

# What each adds to the price.
Priced = Mapping[str, Decimal]

_EVERY, _NONE = ("yes", "any", "all"), "no"
# A comma between digits is a price's, and "w/" is a word.
_COMMA = r"(?<!\d),|,(?!\d)"
_BETWEEN_CHOICES = re.compile(rf"(?i)(?:{_COMMA}|;|(?<!\bw)(?<!\d)/)(?:\s*or )?| or ")
_SURCHARGE = re.compile(
    r"(?P<name>.*?)\s*(?:\(\s*\+(?P<inside>[^()]*)\)|\+\s*(?P<bare>\D{0,4}\d.*))"
)
_COUNTED = re.compile(r"(?i)(?:(?P<count>[1-9]\d?) ?x? |(?:any|an?) )?(?:any )?(?P<rest>.+)")
_NUMBER = re.compile(r"(?i)(?:no\.? ?|#)?(?P<number>[a-z]?\d{1,3}[a-z]?)(?:\.0*)?")


@dataclass(frozen=True)
class DealPart:
    """One thing that a deal holds, `count` times over."""

    # The categories and dishes that the cell names for it.
    labels: tuple[str, ...]
    dishes: Priced
    count: int = 1

    @property
    def is_fixed(self) -> bool:
        return len(self.dishes) == 1


def named_choices(cell: str) -> Priced:
    """Nothing for a cell that only says yes or no."""
    if not is_offered(cell) or cell.casefold() in (*_EVERY, _NONE):
        return {}
    texts = filter(None, map(str.strip, _BETWEEN_CHOICES.split(cell)))
    return dict(map(_with_surcharge, texts))


def choices_in(cell: str, values: Sequence[str], spell: Callable[[str], str | None]) -> Priced:
    """In the spelling of the slot's `values`."""
    if cell.casefold() in _EVERY:
        return dict.fromkeys(values, Decimal())
    found = {}
    for text, more in named_choices(cell).items():
        if not (value := spell(text)):
            raise ValueError(f"`{text}` is not among the slot's values{suggestion(text, values)}")
        found[value] = more
    return found


def parts_in(cell: str, dishes_of: Callable[[str], Sequence[str]]) -> tuple[DealPart, ...]:
    """`dishes_of` is given a dish's name or a category."""
    if not is_offered(cell):
        return ()
    texts = re.split(";" if ";" in cell else _COMMA, cell)
    return tuple(_part(text, dishes_of) for text in map(str.strip, texts) if text)


def number_in(cell: str) -> str:
    """`No. 23a` is "23a"."""
    if not (found := _NUMBER.fullmatch(cell)):
        raise ValueError(f"`{cell}` is not a dish number, such as 23, 23a or A1")
    return found["number"].casefold().lstrip("0") or "0"


def _part(text: str, dishes_of: Callable[[str], Sequence[str]]) -> DealPart:
    # "6 Wings" may be a dish's own name.
    found = None if dishes_of(text) else _COUNTED.fullmatch(text)
    count, rest = (int(found["count"] or 1), found["rest"]) if found else (1, text)
    dishes: dict[str, Decimal] = {}
    labels = []
    for name, more in map(_with_surcharge, [rest] if dishes_of(rest) else rest.split(" or ")):
        if not (named := dishes_of(name)):
            raise ValueError(
                f"`{name}` is no dish or category of the menu; put `;` between the parts of a"
                " deal, and `or` between the choices for one"
            )
        labels += [] if dishes.keys() >= {*named} else [name]
        dishes |= dict.fromkeys(named, more)
    return DealPart(tuple(labels), dishes, count)


def _with_surcharge(text: str) -> tuple[str, Decimal]:
    if not (found := _SURCHARGE.fullmatch(text)):
        return text, Decimal()
    if (more := amount((found["inside"] or found["bare"] or "").strip())) is None:
        raise ValueError(f"`{text}` has no clear amount; write it as `{found['name']} (+1.50)`")
    return found["name"], Decimal(more)
