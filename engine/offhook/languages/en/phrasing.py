"""How the line puts several things, or a length of time, into words."""

import re
from collections.abc import Iterable, Sequence

from offhook.languages.en.numerals import WEEKDAYS
from offhook.languages.grammar import word_set

both = " and ".join

_ADJECTIVES = word_set(
    "hot mild medium spicy warm cold frozen small large big regular mini jumbo tall thin thick deep"
    " crispy soft hard rare done plain sweet dry strong weak light dark white brown black red green"
    " blue still sparkling diet decaf vegan vegetarian halal kosher free wholemeal single double"
    " half full inch oz ml"
)
# A slot of such a name says what the item is like, and one of the other kind what a part of it is.
_QUALITIES = word_set("size heat spice spiciness level temperature strength color colour style")
_PARTS = word_set("crust base bread bun dough rice noodles sauce salsa dressing chocolate roast")


def listed(things: Sequence[str], conjunction: str) -> str:
    return (
        f"{', '.join(things[:-1])}, {conjunction} {things[-1]}" if things[1:] else "".join(things)
    )


def duration(whole_minutes: int) -> str:
    hours, minutes = divmod(whole_minutes, 60)
    spans = ((hours, "hour"), (minutes, "minute"))
    return " ".join(f"{n} {unit}{'s' * (n > 1)}" for n, unit in spans if n) or "under a minute"


def opening_hours(first_day: int, last_day: int, spans: Iterable[tuple[str, str]]) -> str:
    days = " to ".join(WEEKDAYS[day].title() for day in sorted({first_day, last_day}))
    return f"{days} from {both(map(' to '.join, spans))}"


def item_option(value: str, label: str) -> tuple[str, str]:
    """What goes before the item's name and what after "with": "a hot korma with thin crust"."""
    kind = label.lower().rpartition(" ")[2]
    if value in ("yes", "no"):
        wanted = value == "yes"
        if _is_adjective(label):
            return label if wanted else f"non-{label}", ""
        return "", label if wanted else f"no {label}"
    if kind in _QUALITIES or (_is_adjective(value) and kind not in _PARTS):
        return f"{label} {value}" if value.isdecimal() else value, ""
    if value.isdecimal():
        return "", f"{value} {label.removesuffix('s') if value == '1' else label}"
    return "", f"{value} {kind}" if _is_adjective(value) else value


def _is_adjective(phrase: str) -> bool:
    last = re.split(r"[ \d-]", phrase.lower())[-1]
    return last in _ADJECTIVES or bool(re.fullmatch(r"\w+[^e]ed", last))


def exactly(structure: str) -> str:
    """A slot's `say`, for a time that is no longer a wish: "around {value}" is "at {value}"."""
    return re.sub(r"\b(?:at )?(?:around|about|roughly|near) (?=\{value\})", "at ", structure)
