"""Likely phrases as a Vosk grammar, from which Vosk estimates a bigram with back-off."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from offhook.languages.language import Language

UNKNOWN = "[unk]"
# The leading phrases belong to the context, and are repeated to outweigh the general ones.
_TOP_WEIGHT = 6
_PHRASES_A_STEP = 10
# About this share of the grammar is speech that it does not hold.
_UNKNOWN_SHARE = 0.05

Knows = Callable[[str], bool]


def grammar(phrases: Sequence[str], knows: Knows, language: Language) -> list[str]:
    """Only words that the model knows, since others can abort it. Empty: decode freely."""
    lines = [
        line
        for rank, phrase in enumerate(phrases)
        for line in _lines(language.dictionary_words(phrase), knows)
        * max(1, _TOP_WEIGHT - rank // _PHRASES_A_STEP)
    ]
    if lines and knows(UNKNOWN):
        lines += [UNKNOWN] * max(1, round(_UNKNOWN_SHARE * len(lines)))
    return lines


def _lines(said: Iterable[str], knows: Knows) -> list[str]:
    """The runs of known words: joining across a gap would teach a pair that nobody says."""
    return [" ".join(run) for known, run in groupby(said, knows) if known]
