"""Perplexity for each word and sentence end of a corpus's transcripts."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from offhook.languages.value_type import ANY_DAY
from offhook.learning.rescoring.text import without_marks
from offhook.records.corpus import CorpusCall
from offhook.rescoring.classes import Symbols, exact, lattice_of
from offhook.rescoring.contexts import context_of
from offhook.rescoring.model import mixed
from offhook.rescoring.rescorer import Rescorer, remembered


@dataclass(frozen=True, slots=True)
class Perplexity:
    with_context: float
    # The same mixture and vocabulary, not told the context, with weights fitted for that.
    without_context: float


def perplexity(rescorer: Rescorer, calls: Sequence[CorpusCall]) -> Perplexity | None:
    """No word is free: a value pays for its place in its class, and a new word for its letters."""
    model, mixture = rescorer.model, rescorer.mixture
    totals, length = [0.0, 0.0], 0
    for call in calls:
        cache: Symbols = ()
        for turn in call.turns:
            if turn.label.text is None:
                continue
            said = without_marks(turn.label.text, rescorer.domain)
            lattice = exact(lattice_of(rescorer.domain, said, call.started or ANY_DAY))
            for side, context in enumerate((context_of(turn.system.acts), "")):
                path = model.best_path(lattice, context)
                sentences = [model.symbols(path)]
                weights = mixture.in_context if context else mixture.context_free
                [chances] = mixed(model.components(sentences, context, cache), sentences, weights)
                totals[side] += np.log(chances).sum() + sum(map(model.log_wording, path))
            length += len(said) + 1
            cache = remembered(cache, sentences[0])
    return Perplexity(*(math.exp(-total / length) for total in totals)) if length else None
