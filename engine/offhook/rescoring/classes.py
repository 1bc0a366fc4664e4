"""Sentences as symbols: a value stands as its class, and any other word as itself."""

import math
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from offhook.domain.model import Domain
from offhook.domain.values.listed import Listed
from offhook.languages.value_type import ValueType, Words

Symbols = tuple[str, ...]


_LOG_LETTERS = math.log(37)  # The letters, the digits and the word's end.


class Token(NamedTuple):
    """One way to take some words. Where they only sound like a value, `meant` is that value."""

    symbol: str
    said: Words
    weight: float = 1.0
    meant: Words | None = None


# For each word, the tokens that start there: the longest first, and the word itself last.
Lattice = Sequence[Sequence[Token]]


def class_of(type_name: str) -> str:
    return "_".join(f"[{type_name}]".split())


def is_class(symbol: str) -> bool:
    return symbol.startswith("[")


def lattice_of(domain: Domain, said: Words, now: datetime) -> Lattice:
    found: list[dict[tuple[str, int], Token]] = [{} for _ in said]
    for mention in domain.lexicon.mentions(said, now):
        span = said[mention.start : mention.end]
        meant = domain.language.words(mention.value) if mention.sounds_like else None
        token = Token(class_of(mention.type), span, mention.weight, meant)
        found[mention.start].setdefault((mention.type, mention.end), token)
    return [(*here.values(), Token(word, (word,))) for word, here in zip(said, found, strict=True)]


def exact(lattice: Lattice) -> Lattice:
    return [[token for token in tokens if token.meant is None] for tokens in lattice]


def log_spelling(word: str) -> float:
    """What an unknown word costs beyond being unknown, so that all strings share 1."""
    return -(len(word) + 1) * _LOG_LETTERS


class ValueClass:
    """P(words | class): how often callers said them, smoothed towards what the type allows."""

    def __init__(self, value_type: ValueType, counts: Mapping[str, int]) -> None:
        self._counts = counts
        self._total = sum(counts.values())
        self._novelty = max(len(counts), 1)  # Witten-Bell
        self._vocabulary = value_type.vocabulary()
        self._listed = value_type.names if isinstance(value_type, Listed) else {}

    def log_probability(self, said: Words) -> float:
        prior = self._log_prior(said) + math.log(self._novelty)
        count = self._counts.get(" ".join(said))
        mass = math.log(count + math.exp(prior)) if count else prior
        return mass - math.log(self._total + self._novelty)

    def _log_prior(self, said: Words) -> float:
        if said in self._listed:
            return math.log(0.9 / len(self._listed))
        # Any string of the type's words, or rarely of others, that ends by the toss of a coin.
        return math.log(0.1 if self._listed else 1) + sum(
            math.log(0.45 / len(self._vocabulary))
            if word in self._vocabulary
            else math.log(0.05) + log_spelling(word)
            for word in said
        )
