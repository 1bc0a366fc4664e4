"""The decoder's view of one sound: a tree of the beginnings of sentences that it has read."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from offhook.recognition.whisper.network import Effort, Floats, Memory, Network
from offhook.recognition.whisper.vocabulary import Tokens, Vocabulary

# A token that is this far behind the likeliest, in log probability, is never tried.
_UNHEARD = 11.0
_MOST_CHOICES = 16


class Choices(NamedTuple):
    tokens: Tokens
    chances: Floats


class Primer(NamedTuple):
    """Text that the decoder has read as what was said before."""

    tokens: Tokens
    past: Memory


UNPRIMED = Primer((), {})


class Decoding:
    """Branches share their past, so a beam never copies it, and many are read in one pass."""

    def __init__(
        self,
        network: Network,
        vocabulary: Vocabulary,
        sound: Memory,
        primer: Primer,
        effort: Effort,
    ) -> None:
        self._network, self._vocabulary, self._effort = network, vocabulary, effort
        self._memory = sound | primer.past
        self._primed = len(primer.tokens)
        # Where the tokens of each beginning stand in the decoder's memory.
        self._places: dict[Tokens, tuple[int, ...]] = {(): ()}
        self.choices: dict[Tokens, Choices] = {}
        self.no_speech = 1.0

    def read(self, beginnings: Iterable[Tokens]) -> None:
        """Finds the `choices` after each of these, and after all that lead up to them."""
        steps = dict.fromkeys(each[:end] for each in beginnings for end in range(len(each) + 1))
        new = [step for step in steps if step not in self._places]
        opening = [] if self.choices else self._vocabulary.start
        if not (new or opening):
            return
        prompt, rows = self._primed + len(self._vocabulary.start), len(opening) + len(new)
        known = prompt + len(self._places) - 1
        sees = np.tri(rows, known + len(new), known - len(opening), dtype=bool)
        sees[:, prompt:] = False
        for number, step in enumerate(new):
            self._places[step] = (*self._places[step[:-1]], known + number)
            sees[len(opening) + number, self._places[step]] = True
        tokens = [*opening, *(step[-1] for step in new)]
        logits, past = self._network.decode(tokens, sees, range(rows), self._memory, self._effort)
        self._memory |= past
        if opening:
            self.no_speech = float(_softmax(logits[0])[self._vocabulary.no_speech])
            first = logits[len(opening) - 1]
            first[self._vocabulary.never_first] = -np.inf
            self.choices[()] = self._likeliest(first)
        self.choices.update(zip(new, map(self._likeliest, logits[len(opening) :]), strict=True))

    def _likeliest(self, logits: Floats) -> Choices:
        logits = logits[: self._vocabulary.end + 1]
        logits[self._vocabulary.never] = -np.inf
        tokens = np.flatnonzero(logits > logits.max() - _UNHEARD)
        chances = _softmax(logits[tokens])
        best = np.argsort(-chances)[:_MOST_CHOICES]
        return Choices(tuple(tokens[best].tolist()), chances[best])


def _softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max())
    return np.asarray(odds / odds.sum())
