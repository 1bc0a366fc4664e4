"""Trains the part-of-speech HMM by Baum-Welch. No tagged text is needed, so any language serves."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from offhook.languages.ngram import EDGE, UNKNOWN, Gram
from offhook.learning.rescoring.clusters import cluster_words
from offhook.rescoring.classes import Symbols
from offhook.rescoring.model import vocabulary_of
from offhook.rescoring.tags import Floats, TagBatch, TagModel

_TAGS = 16
_ROUNDS = 3
# Bounds the time and the memory of a round.
_MOST_SENTENCES = 4000


def fit_tags(sentences: Counter[Symbols], grams: Mapping[Gram, int]) -> TagModel:
    """`grams` are the trigrams of those sentences."""
    rows = vocabulary_of(grams)
    said = [rows[gram[2]] for gram in grams]
    frequency = np.bincount(said, list(grams.values())).astype(float)
    model = _first_guess(grams, rows, frequency)
    common = sentences.most_common(_MOST_SENTENCES)
    batch = TagBatch([[rows[symbol] for symbol in (*sentence, EDGE)] for sentence, _ in common])
    weights = np.array([count for _, count in common], dtype=float)
    for _ in range(_ROUNDS):
        transitions, emissions = expected_counts(model, batch, weights)
        # New words are used as those are that were seen once: the thesis's matrix C.
        emissions[rows[UNKNOWN]] = emissions[frequency == 1].sum(axis=0)
        model = _normalised(transitions, emissions, 0.01)
    return model


def expected_counts(model: TagModel, batch: TagBatch, weights: Floats) -> tuple[Floats, Floats]:
    """How often each transition and emission is used, by the forward-backward algorithm."""
    transitions, emissions = np.zeros_like(model.transitions), np.zeros_like(model.emissions)
    tags = len(transitions)
    # [last tag, sentence, next tag]: the scaled chance of the rest, times the sentence's weight.
    rest = np.tile(weights[batch.order, None], (tags, 1, tags))
    passed = list(zip(batch.steps, model.forward(batch), strict=True))
    for places, (before, probability) in reversed(passed):
        symbols = batch.symbols[places]
        onward = rest[:, : len(places)] * (model.emissions[symbols] / probability[:, None])
        transitions += before.transpose(0, 2, 1) @ onward
        np.add.at(emissions, symbols, ((before @ model.transitions) * onward).sum(axis=0))
        backward = onward @ model.transitions.transpose(0, 2, 1)
        rest[:, : len(places)] = backward.transpose(2, 1, 0)
    return transitions * model.transitions, emissions


def _first_guess(grams: Mapping[Gram, int], rows: Mapping[str, int], frequency: Floats) -> TagModel:
    """Each word leans to its cluster, since Baum-Welch finds only the nearest maximum."""
    tag = {EDGE: 0, **cluster_words(grams, _TAGS - 1)}
    transitions = np.zeros((_TAGS,) * 3)
    for (first, second, third), count in grams.items():
        transitions[tag[second], tag[first], tag[third]] += count
    leaning = np.full((len(rows), _TAGS), 0.2 / _TAGS)
    leaning[[rows[symbol] for symbol in tag], list(tag.values())] = 1
    return _normalised(transitions, leaning * frequency[:, None], 0.1)


def _normalised(transitions: Floats, emissions: Floats, smoothing: float) -> TagModel:
    transitions, emissions = transitions + smoothing, emissions + smoothing
    # The edge, which is row 0, comes from tag 0 alone, and nothing else does.
    emissions[0], emissions[:, 0] = 0, 0
    emissions[0, 0] = 1
    return TagModel(
        transitions / transitions.sum(axis=2, keepdims=True), emissions / emissions.sum(axis=0)
    )
