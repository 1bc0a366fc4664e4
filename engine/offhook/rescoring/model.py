"""The language model: a mixture of trigrams, the part-of-speech HMM and the word cache."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from offhook.domain.model import Domain
from offhook.languages.ngram import EDGE, UNKNOWN, Gram, Trigram, trigrams
from offhook.rescoring.classes import Lattice, Symbols, Token, ValueClass, class_of, log_spelling
from offhook.rescoring.contexts import kind_of, nearest_kind
from offhook.rescoring.tags import Floats, TagModel

# The columns of `LanguageModel.components`. Where one is missing, the one beneath it stands in.
COMPONENTS = ("words", "kind", "group", "context", "clusters", "tags", "cache")
_REMEMBERED = 4096


@dataclass(frozen=True)
class Statistics:
    """What training counted."""

    # For each context, its trigrams.
    grams: Mapping[str, Mapping[Gram, int]]
    # For each class, the ways in which real callers said its values.
    values: Mapping[str, Mapping[str, int]]
    # The group of each context, named after a member, and the cluster of each symbol.
    groups: Mapping[str, str]
    clusters: Mapping[str, int]
    tags: TagModel | None


class _Context(NamedTuple):
    """Its trigrams, each backing off to the one before: of its kind, its group and its own."""

    chain: tuple[Trigram | None, ...]
    clustered: Trigram | None


def mixed(components: Floats, sentences: Sequence[Symbols], weights: Floats) -> list[Floats]:
    """For each sentence, the probability of each symbol and of its end.

    The first row of weights is for a sentence's first symbol, which depends most on the context.
    """
    opening, later = weights @ components.T
    ends = np.cumsum([len(sentence) + 1 for sentence in sentences])
    starts = [0, *ends[:-1]]
    later[starts] = opening[starts]
    return [later[start:end] for start, end in zip(starts, ends, strict=True)]


def vocabulary_of(grams: Iterable[Gram]) -> dict[str, int]:
    """Each symbol's row in the HMM."""
    symbols = sorted({gram[2] for gram in grams} - {EDGE})
    return {symbol: row for row, symbol in enumerate((EDGE, UNKNOWN, *symbols))}


class LanguageModel:
    def __init__(self, domain: Domain, statistics: Statistics) -> None:
        self.statistics = statistics
        everything: Counter[Gram] = Counter()
        kinds: dict[str, Counter[Gram]] = defaultdict(Counter)
        groups: dict[str, Counter[Gram]] = defaultdict(Counter)
        for context, counts in statistics.grams.items():
            everything.update(counts)
            if context:
                kinds[kind_of(context)].update(counts)
            if context in statistics.groups:
                groups[statistics.groups[context]].update(counts)
        self.vocabulary = vocabulary_of(everything)
        self._words = Trigram(everything)
        self._kinds = _refining(kinds)
        self._groups = _refining(groups)
        self._contexts = _refining({name: own for name, own in statistics.grams.items() if name})
        self._cluster_of = {symbol: str(n) for symbol, n in statistics.clusters.items()}
        self._shares = self._shares_of_clusters(everything)
        clusters = {gram: self._clusters(gram) for gram in everything if self._cluster_of}
        self._clustered = Trigram(_merged(everything, clusters))
        self._clustered_groups = _refining({n: _merged(c, clusters) for n, c in groups.items()})
        self._classes = {
            class_of(name): ValueClass(value_type, statistics.values.get(class_of(name), {}))
            for name, value_type in {s.type.name: s.type for s in domain.slots.values()}.items()
        }
        # The hypotheses of a list share most of their trigrams and values.
        self._backed_off = lru_cache(_REMEMBERED)(self._back_off)
        self.log_wording = lru_cache(_REMEMBERED)(self._log_wording)

    def symbols(self, tokens: Iterable[Token]) -> Symbols:
        return tuple(t.symbol if t.symbol in self.vocabulary else UNKNOWN for t in tokens)

    def best_path(self, lattice: Lattice, context: str) -> tuple[Token, ...]:
        """The likeliest way to split the words into values and other words, by Viterbi."""
        lattice = [
            [*(token for token in tokens[:-1] if token.symbol in self.vocabulary), tokens[-1]]
            for tokens in lattice
        ]
        if all(len(tokens) == 1 for tokens in lattice):
            return tuple(tokens[0] for tokens in lattice)
        chain = self._context(context).chain
        # At each word boundary, the best score and path for each pair of last symbols.
        best: list[dict[Gram, tuple[float, tuple[Token, ...]]]] = [{} for _ in (*lattice, EDGE)]
        best[0][EDGE, EDGE] = 0.0, ()
        for start, tokens in enumerate(lattice):
            for token, symbol in zip(tokens, self.symbols(tokens), strict=True):
                wording = self.log_wording(token)
                arrivals = best[start + len(token.said)]
                for history, (score, path) in best[start].items():
                    gram = (*history, symbol)
                    score += wording + math.log(self._backed_off(gram, chain)[-1])
                    if gram[1:] not in arrivals or score > arrivals[gram[1:]][0]:
                        arrivals[gram[1:]] = score, (*path, token)
        return max(
            (score + math.log(self._backed_off((*history, EDGE), chain)[-1]), path)
            for history, (score, path) in best[-1].items()
        )[1]

    def components(self, sentences: Sequence[Symbols], context: str, cache: Symbols) -> Floats:
        """[place, component]: the probability of each symbol and each sentence's end in turn."""
        chain, clustered = self._context(context)
        known = [symbol if symbol in self.vocabulary else UNKNOWN for symbol in cache]
        recent = Trigram(Counter(_cached_grams(known)), refines=True)
        grams = [gram for sentence in sentences for gram in trigrams(sentence)]
        rows = {}
        for gram in set(grams):
            found = self._backed_off(gram, chain)
            by_cluster = self._by_cluster(gram, clustered) if self._cluster_of else found[0]
            rows[gram] = (*found, by_cluster, found[0], recent.probability(gram, found[-1]))
        table = np.array([rows[gram] for gram in grams])
        if tags := self.statistics.tags:
            numbered = [[self.vocabulary[s] for s in (*sentence, EDGE)] for sentence in sentences]
            table[:, COMPONENTS.index("tags")] = tags.probabilities(numbered)
        return table

    def _log_wording(self, token: Token) -> float:
        """log P(the words | their symbol)."""
        if value_class := self._classes.get(token.symbol):
            return value_class.log_probability(token.meant or token.said) + math.log(token.weight)
        return 0.0 if token.symbol in self.vocabulary else log_spelling(token.symbol)

    def _context(self, context: str) -> _Context:
        kind = self._kinds.get(kind_of(context))
        kind = kind or self._kinds.get(nearest_kind(context, self._kinds) or "")
        group = self.statistics.groups.get(context, "")
        chain = kind, self._groups.get(group), self._contexts.get(context)
        return _Context(chain, self._clustered_groups.get(group))

    def _back_off(self, gram: Gram, chain: tuple[Trigram | None, ...]) -> Sequence[float]:
        # What the most general trigram frees by discounting is the chance of a new word.
        found = [self._words.probability(gram, float(gram[2] == UNKNOWN))]
        for trigram in chain:
            found.append(trigram.probability(gram, found[-1]) if trigram else found[-1])
        return found

    def _by_cluster(self, gram: Gram, in_context: Trigram | None) -> float:
        """Ahmad, equation 4.4."""
        clusters = self._clusters(gram)
        probability = self._clustered.probability(clusters, float(gram[2] == UNKNOWN))
        if in_context:
            probability = in_context.probability(clusters, probability)
        return probability * self._shares.get(gram[2], 1.0)

    def _clusters(self, gram: Gram) -> Gram:
        return tuple(map(self._cluster_of.get, gram, gram))

    def _shares_of_clusters(self, counts: Mapping[Gram, int]) -> dict[str, float]:
        """P(symbol | its cluster)."""
        symbols: Counter[str] = Counter()
        clusters: Counter[str] = Counter()
        for (_, _, symbol), count in counts.items():
            if symbol in self._cluster_of:
                symbols[symbol] += count
                clusters[self._cluster_of[symbol]] += count
        return {symbol: n / clusters[self._cluster_of[symbol]] for symbol, n in symbols.items()}


def _merged(counts: Mapping[Gram, int], clusters: Mapping[Gram, Gram]) -> dict[Gram, int]:
    merged: dict[Gram, int] = {}
    for gram, count in counts.items() if clusters else ():
        merged[clusters[gram]] = merged.get(clusters[gram], 0) + count
    return merged


def _refining(counts: Mapping[str, Mapping[Gram, int]]) -> dict[str, Trigram]:
    return {name: Trigram(own, refines=True) for name, own in counts.items()}


def _cached_grams(cache: Sequence[str]) -> Iterable[Gram]:
    """The cache is the caller's last sentences, each followed by an edge."""
    start = 0
    for end, symbol in enumerate(cache):
        if symbol == EDGE:
            yield from trigrams(cache[start:end])
            start = end + 1
