"""Finds an item of the order that is pointed at and misheard: "drop the lot a".

A caller can point at only a few items, so a likeness will do that is too faint to order one.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property

from offhook.acts import Act
from offhook.languages.language import Language
from offhook.languages.value_type import Words
from offhook.understanding.orders.units import REMOVALS, Row, Unit
from offhook.understanding.reader.model import Marks

# The most edit distance, for each sound of the name.
_FARTHEST = 0.45
_MOST_UNITS = 3
_REFUSED = 0.7
_GARBLED = ("word", "strange", "a", "portion", "to", "light")


class Misheard:
    def __init__(self, language: Language, names: Mapping[Words, Sequence[str]]) -> None:
        self._phonetics, self._names = language.phonetics, names

    def mended(
        self, units: list[Unit], said: Words, ordered: Collection[Act], marks: Marks | None
    ) -> list[Unit]:
        found = (
            (self._distance(said[span.start : span.stop], item.value or ""), span, places, item)
            for places, span in _pointed_at(Row(units), marks)
            for item in sorted(ordered, key=str)
        )
        best = min(found, key=lambda each: each[0], default=None)
        if best is None or best[0] > _FARTHEST:
            return units
        _, span, places, item = best
        head = Unit("head", span.start, span.stop, (item,))
        return [*units[: places.start], head, *units[places.stop :]]

    @cached_property
    def _sounded(self) -> dict[str, set[str]]:
        sounded: dict[str, set[str]] = {}
        for words, items in self._names.items():
            for item in items:
                sounded.setdefault(item, set()).add(self._sounds(words))
        return sounded

    def _sounds(self, words: Words) -> str:
        return "".join(map(self._phonetics.sounds, words))

    def _distance(self, words: Words, item: str) -> float:
        """A mishearing keeps the syllables. One is too little to go by: "cake" is no cookie."""
        heard, syllables = self._sounds(words), self._phonetics.syllables
        names = (n for n in self._sounded.get(item, ()) if 1 < syllables(n) == syllables(heard))
        return min((self._phonetics.distance(heard, n) / len(n) for n in names), default=1.0)


def _pointed_at(row: Row, marks: Marks | None) -> Iterator[tuple[range, range]]:
    """The places and the words of each run that stands where an item's name would."""
    for first in (at for at, kind in enumerate(row.kinds) if kind in _GARBLED):
        removed = row.follows(first, "the", "it") in REMOVALS
        # "No, I said a medium light hay"
        repeated = row.follows(first, "a", "count", "option") == "correction"
        if not (removed or repeated or row.kind(first - 1) in ("the", "it")):
            continue
        last = row.after(first - 1, *_GARBLED)
        if row.leads_to_head(last) or row.kind(first) == "a":
            continue
        for stop in range(first + 1, min(last, first + _MOST_UNITS) + 1):
            span = range(row.units[first].start, row.units[stop - 1].end)
            strange = row.has("strange", within=range(first, stop))
            if marks and marks.stance(span, "no") > _REFUSED:
                # "Leave out the chillies" is about a part of the chicken.
                continue
            named = strange and marks and marks.role(span, "item") > 0.5
            # One everyday word is what it seems: "drop the lot".
            if named or ((removed or repeated) and (strange or span[1:])):
                yield range(first, stop), span
