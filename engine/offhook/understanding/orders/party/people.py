"""The people that a turn names, and how many they are."""

from collections.abc import Mapping
from typing import NamedTuple

from offhook.languages.value_type import ANY_DAY, UNFINISHED, ValueType, Words

# Below this, the grammar has only guessed that a word is a person.
_SURELY_PEOPLE = 0.8


class People(NamedTuple):
    span: range
    # None for "the kids", who may be any number.
    size: int | None
    has_caller: bool


class Headcount:
    def __init__(self, number: ValueType | None, cues: Mapping[Words, str]) -> None:
        self._number, self._cues = number, cues
        caller, joiner = (next((w for w in cues if cues[w] == c), ()) for c in ("caller", "and"))
        self._caller_and = (*caller, *joiner)

    def at(self, said: Words, start: int) -> People | None:
        """Those whose description begins at this word."""
        words = said[start:]
        kinds = [self._cues.get((word,)) for word in words]
        length, size = self._number_at_the_start(words)
        # In "a latte for me and one for her", nobody is called "one".
        if "and" in kinds[:length] and not self._is_a_figure(words[length - 1]):
            has_caller = not {"caller", "speaker"}.isdisjoint(kinds[:length])
            return People(range(start, start + length), size, has_caller)
        if length and self._cues.get(words[length : length + 2]) == "company":
            return People(range(start, start + length + 2), size, True)
        if kinds[:1] in (["caller"], ["speaker"]):
            return People(range(start, start + 1), 1, True)
        # The grammar counts only a party, so "the twins" are counted with the caller among them.
        with_caller, size = self._number_at_the_start((*self._caller_and, *words))
        if (own := with_caller - len(self._caller_and)) <= length:
            return None
        return People(range(start, start + own), size and size - 1, False)

    def _is_a_figure(self, word: str) -> bool:
        return (word,) not in self._cues and self._number_at_the_start((word,))[0] > 0

    def _number_at_the_start(self, words: Words) -> tuple[int, int | None]:
        """How many words it has, and its value."""
        found = self._number.find(words, ANY_DAY) if self._number else ()
        sure = (each for each in found if each.start == 0 and each.weight >= _SURELY_PEOPLE)
        whole = (each for each in sure if each.value.isdecimal() or each.value == UNFINISHED)
        longest = max(whole, key=lambda each: each.end, default=None)
        if longest is None:
            return 0, None
        return longest.end, int(longest.value) if longest.value.isdecimal() else None
