"""Trains the rescorer."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from offhook.domain.model import Domain
from offhook.languages.ngram import Gram, trigrams
from offhook.learning.rescoring.clusters import cluster_contexts, cluster_words
from offhook.learning.rescoring.perplexity import perplexity
from offhook.learning.rescoring.phrases import write_phrasebook
from offhook.learning.rescoring.tags import fit_tags
from offhook.learning.rescoring.text import (
    CallSentences,
    TrainingSentence,
    sentences_of,
    value_counts,
    written,
)
from offhook.learning.rescoring.weights import Fold, contests, fit_mixture, fit_weights
from offhook.records.corpus import CorpusCall
from offhook.rescoring.classes import Symbols
from offhook.rescoring.features import DEFAULT_WEIGHTS
from offhook.rescoring.model import COMPONENTS, LanguageModel, Statistics
from offhook.rescoring.phrasebook import Phrasebook
from offhook.rescoring.rescorer import Mixture, Rescorer
from offhook.rescoring.tags import Floats

__all__ = ["METHODS", "fit_rescorer", "perplexity"]

METHODS = {
    "priming": "likely phrases for the recogniser's first pass",
    "rescoring": "reordering the n-best list by the language model",
    "value-classes": "one class for all the values of a type",
    "contexts": "a language model for each dialogue context",
    "context-clustering": "a shared model for contexts that are answered alike",
    "word-clustering": "a trigram over clusters of words",
    "part-of-speech": "the second-order part-of-speech HMM",
    "word-cache": "the caller's own recent words",
    "fitted-weights": "mixture and rescoring weights from held-out turns",
    "reranking": "a weight for each word and pair, for the recogniser's usual slips",
}

# Where no turns can be held out: each component's weight, and the method that it belongs to.
_USUAL_MIXTURE = {
    "words": (0.25, ""),
    "kind": (0.1, ""),
    "group": (0.15, "context-clustering"),
    "context": (0.2, ""),
    "clusters": (0.15, "word-clustering"),
    "tags": (0.1, "part-of-speech"),
    "cache": (0.05, "word-cache"),
}
# As many as Dialogos had.
_WORD_CLUSTERS = 120
_CONTEXT_GROUPS = 10
_FOLDS = 4
_FEWEST_HELD_OUT = 100
# No further fold is trained once this many n-best lists have been held out.
_ENOUGH_LISTS = 5000


def fit_rescorer(
    domain: Domain,
    calls: Sequence[CorpusCall],
    examples: Sequence[CorpusCall],
    without: frozenset[str] = frozenset(),
) -> Rescorer:
    recorded, invented = sentences_of(domain, calls), written(domain, examples)
    if "contexts" in without:
        invented = [replace(sentence, context="") for sentence in invented]
        recorded = [[replace(sentence, context="") for sentence in call] for call in recorded]
    real = [sentence for call in recorded for sentence in call]
    phrasebook = Phrasebook({}, ())
    if "priming" not in without:
        phrasebook = write_phrasebook(domain, invented, [s for s in real if s.transcribed])
    if "value-classes" in without:
        invented = [sentence.without_classes() for sentence in invented]
        recorded = [[sentence.without_classes() for sentence in call] for call in recorded]

    usual = _usual_mixture(without)
    mixture, weights = Mixture(np.array([usual] * 2), np.array([usual] * 2)), DEFAULT_WEIGHTS
    if "fitted-weights" not in without and sum(s.transcribed for s in real) >= _FEWEST_HELD_OUT:
        folds = _folds(domain, recorded, invented, without)
        mixture = Mixture(*(fit_mixture(folds, usual, contexts=on) for on in (True, False)))
        if _lists_in(folds) >= _FEWEST_HELD_OUT:
            held = contests(domain, folds, mixture, with_habits="reranking" not in without)
            weights = fit_weights(held)
    if "rescoring" in without:
        weights = {"recogniser": 1.0}
    model = _model(domain, recorded, invented, without)
    return Rescorer(domain, model, mixture, weights, phrasebook)


def _usual_mixture(without: frozenset[str]) -> Floats:
    rows = (_USUAL_MIXTURE[name] for name in COMPONENTS)
    weights = np.array([0.0 if method in without else weight for weight, method in rows])
    return np.asarray(weights / weights.sum())


def _folds(
    domain: Domain,
    calls: Sequence[CallSentences],
    invented: Sequence[TrainingSentence],
    without: frozenset[str],
) -> list[Fold]:
    """Whole calls are held out, since callers repeat themselves."""
    calls = sorted(calls, key=lambda call: -sum(sentence.transcribed for sentence in call))
    folds: list[Fold] = []
    for fold in range(min(_FOLDS, len(calls))):
        rest = [call for number, call in enumerate(calls) if number % _FOLDS != fold]
        folds.append((_model(domain, rest, invented, without), calls[fold::_FOLDS]))
        if not 0 < _lists_in(folds) < _ENOUGH_LISTS:
            break
    return folds


def _lists_in(folds: Sequence[Fold]) -> int:
    return sum(sentence.contested for _, calls in folds for call in calls for sentence in call)


def _model(
    domain: Domain,
    calls: Sequence[CallSentences],
    invented: Sequence[TrainingSentence],
    without: frozenset[str],
) -> LanguageModel:
    real = [sentence for call in calls for sentence in call]
    seen = Counter((sentence.context, sentence.symbols) for sentence in real)
    # How often an example was written says nothing about callers.
    seen.update(dict.fromkeys(((s.context, s.symbols) for s in invented), 1))
    grams: dict[str, Counter[Gram]] = defaultdict(Counter)
    everything: Counter[Gram] = Counter()
    sentences: Counter[Symbols] = Counter()
    for (context, symbols), count in seen.items():
        sentences[symbols] += count
        for gram in trigrams(symbols):
            grams[context][gram] += count
            everything[gram] += count
    statistics = Statistics(
        dict(grams),
        value_counts(real),
        {} if "context-clustering" in without else cluster_contexts(grams, _CONTEXT_GROUPS),
        {} if "word-clustering" in without else cluster_words(everything, _WORD_CLUSTERS),
        None if "part-of-speech" in without else fit_tags(sentences, everything),
    )
    return LanguageModel(domain, statistics)
