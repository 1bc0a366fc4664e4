"""The part-of-speech model: a second-order HMM whose tags are learned (Ahmad 4.6)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]


class TagBatch:
    """Sentences of symbol numbers, laid out so that each step of a pass takes them all at once."""

    def __init__(self, sentences: Sequence[Sequence[int]]) -> None:
        lengths = np.array([len(sentence) for sentence in sentences])
        self.symbols: Ints = np.concatenate(sentences)
        # Longest first, so the sentences that still go on at a step are always the first few.
        order = np.argsort(-lengths, kind="stable")
        starts = (np.cumsum(lengths) - lengths)[order]
        going_on = (lengths > np.arange(lengths.max())[:, None]).sum(axis=1)
        # For each step, where its symbols lie in `symbols`.
        self.steps: list[Ints] = [starts[:count] + step for step, count in enumerate(going_on)]
        self.order: Ints = order


@dataclass(frozen=True, eq=False)
class TagModel:
    """Tag 0 is the sentence's edge. Each sentence starts after two of it, and ends with one."""

    # [last tag, the tag before it, next tag]
    transitions: Floats
    # [symbol, tag]
    emissions: Floats

    def forward(self, batch: TagBatch) -> Iterator[tuple[Floats, Floats]]:
        """At each step, the belief [last tag, sentence, tag before] and P(symbol | all before)."""
        tags = len(self.transitions)
        belief = np.zeros((tags, len(batch.order), tags))
        belief[0, :, 0] = 1
        for places in batch.steps:
            before = belief[:, : len(places)]
            joint = (before @ self.transitions) * self.emissions[batch.symbols[places]]
            probability = joint.sum(axis=(0, 2))
            yield before, probability
            belief = np.ascontiguousarray((joint / probability[:, None]).transpose(2, 1, 0))

    def probabilities(self, sentences: Sequence[Sequence[int]]) -> Floats:
        """Of every symbol of every sentence in turn, given those before it."""
        batch = TagBatch(sentences)
        found = np.empty(len(batch.symbols))
        for places, (_, probability) in zip(batch.steps, self.forward(batch), strict=True):
            found[places] = probability
        return found
