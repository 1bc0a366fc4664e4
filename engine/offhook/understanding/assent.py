"""A yes commits, so it has to be a plain one, whatever the classifier makes of the sentence."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from offhook.languages.value_type import Words

# What is left of a yes that has a hedge in it, or too many words that no yes has.
_HEDGED = 0.02
_WORDY = 0.3
# One word in this many may be foreign to a yes: "yes, that's marvellous".
_WORDS_PER_FOREIGN_WORD = 3


@dataclass(frozen=True)
class KnownWords:
    # Words that are not values and are known to be said on this line.
    everyday: Sequence[str]
    # Whether words that only sound like a value may stand for it.
    sounds_like: bool
    # The words of sentences that mean yes.
    assenting: Sequence[str]
    hedges: Sequence[str]
    reassurances: Sequence[str]
    # The words at which a new clause may start.
    joiners: Sequence[str]

    @cached_property
    def _assenting(self) -> frozenset[str]:
        return frozenset(self.assenting)

    def plainness(self, words: Words, valued: Collection[str]) -> float:
        """The factor by which to believe that these words, which seem a yes, are only that.

        The `valued` words could be part of a value, so they are never passed over.
        """
        if self.is_hedged(words):
            return _HEDGED
        foreign = [word for word in self._telling(words).split() if word not in self._assenting]
        allowed = min(1, len(words) // _WORDS_PER_FOREIGN_WORD)
        return _WORDY if len(foreign) > allowed or any(w in valued for w in foreign) else 1.0

    def is_hedged(self, words: Words) -> bool:
        text = self._telling(words)
        return any(f" {hedge} " in text for hedge in self.hedges)

    def _telling(self, words: Words) -> str:
        text = f" {' '.join(words)} "
        for saying in self.reassurances:
            text = text.replace(f" {saying} ", " ")
        return text
