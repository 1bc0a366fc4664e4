"""The value of a slot that holds many, such as "olives, extra cheese, no onions"."""

from collections.abc import Container, Iterable
from typing import NamedTuple

# These are part of the stored format, in any language.
_SEPARATOR, _WITHOUT = ", ", "no "
AMOUNTS = ("extra", "light")


class Part(NamedTuple):
    value: str
    wanted: bool = True

    def __str__(self) -> str:
        return self.value if self.wanted else _WITHOUT + self.value


def parts_of(value: str | None, listed: Container[str] = ()) -> list[Part]:
    """A `listed` value stays whole, as "Wash, Cut and Dry" must."""
    texts, parts = value.split(_SEPARATOR) if value else [], []
    while texts:
        ends = range(len(texts), 0, -1) if listed else ()
        end = next((end for end in ends if _SEPARATOR.join(texts[:end]) in listed), 0)
        plain = Part(texts[0].removeprefix(_WITHOUT), not texts[0].startswith(_WITHOUT))
        parts.append(Part(_SEPARATOR.join(texts[:end])) if end else plain)
        texts = texts[end or 1 :]
    return parts


def whole_of(parts: Iterable[Part]) -> str:
    return _SEPARATOR.join(map(str, parts))


def with_amount(amount: str, option: str) -> str:
    return f"{amount} {option}" if amount else option


def split_amount(value: str, listed: Container[str] = ()) -> tuple[str, str]:
    """The amount, if any, and the option. A `listed` one, such as "light mayo", has none."""
    amount, _, option = value.partition(" ")
    return (amount, option) if amount in AMOUNTS and option and value not in listed else ("", value)
