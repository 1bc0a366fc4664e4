"""The value of a slot that holds many, such as "olives, no onions"."""

from collections.abc import Iterable
from typing import NamedTuple

# These are part of the stored format, in any language.
_SEPARATOR, _WITHOUT = ", ", "no "


class Part(NamedTuple):
    value: str
    wanted: bool = True

    def __str__(self) -> str:
        return self.value if self.wanted else _WITHOUT + self.value


def parts_of(value: str | None) -> list[Part]:
    texts = value.split(_SEPARATOR) if value else ()
    return [Part(text.removeprefix(_WITHOUT), not text.startswith(_WITHOUT)) for text in texts]


def whole_of(parts: Iterable[Part]) -> str:
    return _SEPARATOR.join(map(str, parts))
