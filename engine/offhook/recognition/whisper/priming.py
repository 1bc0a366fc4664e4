"""Likely phrases as the text that Whisper takes to have been said just before."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice

# Each token costs time on every turn.
_SENTENCE_TOKENS = 130
_OPENING_TOKENS = 30
_WORD_TOKENS = 30
# Longer lists end in words that belong to no context.
_OWN_PHRASES = 60

Encode = Callable[[str], list[int]]


def priming(
    phrases: Sequence[str], encode: Encode, *, one_word: bool, dictation: bool = False
) -> list[int]:
    """Whisper copies the shape of what came before: after strings of digits, it hears a lone
    "nine" as "nine nine". So a sound as short as one word is primed with one-word answers.
    """
    own = phrases[:_OWN_PHRASES]
    single = [phrase for phrase in own if len(phrase.split()) == 1]
    if dictation and not one_word and (strings := _plain_strings(own, single)):
        return _fitting([" ".join(single), *strings], encode, _WORD_TOKENS)
    if not one_word:
        return _fitting(phrases, encode, _SENTENCE_TOKENS)
    return _fitting(phrases, encode, _OPENING_TOKENS) + _fitting(single, encode, _WORD_TOKENS)


def _plain_strings(phrases: Sequence[str], symbols: Sequence[str]) -> list[str]:
    """Those of symbols alone, and none twice, since Whisper favours what recurs."""
    said = (phrase.split() for phrase in phrases)
    return [" ".join(each) for each in said if 1 < len(each) == len(set(each) & set(symbols))]


def _fitting(phrases: Iterable[str], encode: Encode, budget: int) -> list[int]:
    """The leading phrases, whole, written as sentences."""
    tokens: list[int] = []
    for phrase in islice(filter(None, phrases), budget):
        sentence = encode(f" {phrase[0].upper()}{phrase[1:].rstrip('.?!')}.")
        if len(tokens) + len(sentence) <= budget:
            tokens += sentence
        elif tokens:
            break
    return tokens
