"""A turn as a row of units: the values of items, the cues between them, and other words."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cache, cached_property

from offhook.acts import Act

# The kinds of unit that are values: what names an item, an option of it, a value of a list slot,
# and the quantity. `other` is a value of any other slot, and `strange` an unknown word.
VALUES = ("head", "option", "extra", "count")
KINDS = (
    *VALUES, "other", "strange", "word", "pause", "stop",
    # The cues of models/shared/en/items.yaml.
    "a", "the", "it", "of_them", "all", "first", "second", "third", "last", "rest", "one",
    "portion", "and", "with", "to", "more", "again", "no", "without", "remove", "cancel", "take",
    "off", "make", "change", "correction", "instead", "instead_of", "asking", "inverting", "opener",
    "filler", "measure", "courtesy", "finished",
)  # fmt: skip
_NAMES = {
    "choice": "(?:option|extra)",
    "value": "(?:head|option|extra)",
    "quality": "(?:option|extra|strange|portion)",
    "break": "(?:and|pause|stop)",
    "lead": "(?:and|pause|stop|filler)",
    "place": "(?:all|first|second|third|last|rest)",
}


@dataclass(frozen=True, slots=True)
class Unit:
    kind: str
    # Its place in the text.
    start: int
    end: int
    # What it may inform, the likeliest first.
    informs: tuple[Act, ...] = ()
    # It only sounds like a value, or is a part of one.
    doubtful: bool = False
    # How much it sounds like one; 0 for words that are spelled as a value.
    likeness: float = 0.0


@dataclass(frozen=True)
class Units:
    """Searched with regular expressions whose letters are kinds: `the choice* head`."""

    all: tuple[Unit, ...]

    @cached_property
    def _shape(self) -> str:
        return "".join(_letter(unit.kind) for unit in self.all)

    def __getitem__(self, part: slice) -> "Units":
        return Units(self.all[part])

    def has(self, pattern: str) -> bool:
        return _compiled(pattern).search(self._shape) is not None

    def spans(self, pattern: str) -> list[range]:
        """Of each match, or of its group if the pattern has one."""
        found = _compiled(pattern).finditer(self._shape)
        return [range(*match.span(match.lastindex or 0)) for match in found]

    def places(self, pattern: str) -> list[int]:
        return [at for span in self.spans(pattern) for at in span]

    def with_kind(self, places: Collection[int], kind: str) -> "Units":
        changed = (replace(u, kind=kind) if at in places else u for at, u in enumerate(self.all))
        return Units(tuple(changed)) if places else self

    def text(self, whole: str) -> str:
        return whole[self.all[0].start : self.all[-1].end] if self.all else ""


@cache
def _letter(kind: str) -> str:
    return chr(0x100 + KINDS.index(kind))


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    plain = re.sub(r"[a-z_]+", lambda name: _NAMES.get(name[0], name[0]), pattern)
    return re.compile(re.sub(r"[a-z_]+", lambda kind: _letter(kind[0]), plain).replace(" ", ""))
