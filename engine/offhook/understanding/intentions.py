"""Intention HMMs: one over the words for each intention, and one over the dialogue's intentions.

Within a sentence (Wu, Yan and Lin) a state is a word-segment category. Across a call (Lee et al.,
the cafe paper) a state is an intention, and the sentence models are its emissions.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from offhook.languages.value_type import Words
from offhook.understanding.context import PROMPTS
from offhook.understanding.weights import Floats

# The probability of each intention at the last turn; empty at the start of a call.
Intending = tuple[float, ...]


@dataclass(frozen=True)
class Intentions:
    names: Sequence[str]
    # Each token's category. The last category is the sentence's edge.
    categories: Mapping[str, int]
    # Log P(to | from) as from, to, intention; log P(token | its category) as token, intention;
    # and log P(a new token | category) as category, intention.
    moves: Floats
    emit: Floats
    emit_new: Floats
    # P(intention | prompt, the last intention or, in the last row, none).
    follows: Floats

    @cached_property
    def _rows(self) -> Mapping[str, tuple[int, int]]:
        return {token: (row, c) for row, (token, c) in enumerate(self.categories.items())}

    def likelihoods(self, tokens: Words) -> Floats:
        """Each HMM's best path (Wu, eq. 6 and 7). Only a new token may be of any category."""
        edge = len(self.emit_new)
        states = slice(edge, edge + 1)
        best = np.zeros((1, len(self.names)))
        for token in tokens:
            if known := self._rows.get(token):
                following, emission = slice(known[1], known[1] + 1), self.emit[known[0]]
            else:
                following, emission = slice(edge), self.emit_new
            paths = best[:, None] + self.moves[states, following]
            best = (paths[0] if len(best) == 1 else paths.max(axis=0)) + emission
            states = following
        scores: Floats = (best + self.moves[states, edge]).max(axis=0)
        return scores

    def prior(self, last: Intending, prompt: str) -> Floats:
        """What the caller is likely to do next (the cafe paper, eq. 3)."""
        follows = self.follows[PROMPTS.index(prompt)]
        expected: Floats = np.array(last) @ follows[:-1] if last else follows[-1]
        return expected


def posterior(likelihoods: Floats, prior: Floats) -> Floats:
    weights: Floats = np.exp(likelihoods - likelihoods.max()) * prior
    weights /= weights.sum()
    return weights
