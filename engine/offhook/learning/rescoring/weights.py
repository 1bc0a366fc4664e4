"""Fits the mixture's and the rescorer's weights on turns that the model was not trained on."""

from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache

import numpy as np
from rapidfuzz.distance import Levenshtein
from scipy import optimize, sparse

from offhook.domain.model import Domain
from offhook.languages.value_type import ANY_DAY
from offhook.learning.rescoring.text import CallSentences
from offhook.nbest import best_first
from offhook.rescoring.classes import Lattice, Symbols, lattice_of
from offhook.rescoring.features import DEFAULT_WEIGHTS, Features, habits, measures
from offhook.rescoring.model import LanguageModel
from offhook.rescoring.rescorer import Mixture, hearings_of, remembered
from offhook.rescoring.tags import Floats

# A model, and calls that it has not seen.
Fold = tuple[LanguageModel, Sequence[CallSentences]]
# The features of each hypothesis of a turn, and whether it has the fewest word errors.
Contest = Sequence[tuple[Mapping[str, float], bool]]

_EM_ROUNDS = 40
# The mixture that we start from counts for this many symbols.
_PRIOR_SYMBOLS = 50
_PENALTY = 3.0
_SMALLEST_WEIGHT = 0.01


def fit_mixture(folds: Sequence[Fold], start: Floats, *, contexts: bool) -> Floats:
    """By EM, for the first symbol of a sentence and for the later ones."""
    tables = []
    for model, calls in folds:
        for call in calls:
            recent: Symbols = ()
            for sentence in call:
                if sentence.transcribed:
                    context = sentence.context if contexts else ""
                    symbols = model.symbols(sentence.tokens)
                    tables.append(model.components([symbols], context, recent))
                recent = remembered(recent, sentence.symbols)
    opening, later = [table[:1] for table in tables], [table[1:] for table in tables]
    return np.array([mixture_weights(np.vstack(rows), start) for rows in (opening, later)])


def mixture_weights(components: Floats, start: Floats) -> Floats:
    weights = start
    for _ in range(_EM_ROUNDS):
        explained = weights * (components.T @ (1 / (components @ weights)))
        weights = (explained + _PRIOR_SYMBOLS * start) / (len(components) + _PRIOR_SYMBOLS)
    return weights


def contests(
    domain: Domain, folds: Sequence[Fold], mixture: Mixture, *, with_habits: bool
) -> Iterator[Contest]:
    @cache
    def lattice(text: str) -> Lattice:
        return lattice_of(domain, domain.language.words(text), ANY_DAY)

    for model, calls in folds:
        for call in calls:
            recent: Symbols = ()
            for sentence in call:
                nbest, context = best_first(sentence.nbest), sentence.context
                paths = [model.best_path(lattice(h.text), context) for h in nbest]
                if sentence.contested:
                    hearings = hearings_of(model, mixture, nbest, paths, context, recent)
                    errors = [Levenshtein.distance(sentence.words, h.words) for h in hearings]
                    found = measures(hearings)
                    for features, hearing in zip(found, hearings, strict=True):
                        features.update(habits(hearing, context) if with_habits else {})
                    yield [(f, e == min(errors)) for f, e in zip(found, errors, strict=True)]
                # A live call has no transcript to remember.
                heard = tuple(token.symbol for token in paths[0]) if paths else sentence.symbols
                recent = remembered(recent, heard)


def fit_weights(held: Iterable[Contest]) -> Features:
    """A log-linear model under which the hypotheses with fewest errors are likeliest."""
    names = {name: column for column, name in enumerate(DEFAULT_WEIGHTS)}
    values, columns, row_ends, sizes, wins = array("d"), array("q"), [0], [], []
    for contest in held:
        sizes.append(len(contest))
        for features, won in contest:
            values.extend(features.values())
            columns.extend([names.setdefault(name, len(names)) for name in features])
            row_ends.append(len(values))
            wins.append(won)
    table = sparse.csr_array((values, columns, row_ends), shape=(len(wins), len(names)))
    starts, winning = np.cumsum(sizes) - sizes, np.where(wins, 0, -np.inf)
    prior = np.array([DEFAULT_WEIGHTS.get(name, 0.0) for name in names])

    def softmax(scores: Floats) -> tuple[float, Floats]:
        totals = np.logaddexp.reduceat(scores, starts)
        return totals.sum(), np.exp(scores - np.repeat(totals, sizes))

    def loss(weights: Floats) -> tuple[float, Floats]:
        scores, moved = table @ weights, weights - prior
        (everyone, chances), (winners, shares) = softmax(scores), softmax(scores + winning)
        gradient = table.T @ (chances - shares) + _PENALTY * moved
        return everyone - winners + _PENALTY * float(moved @ moved) / 2, gradient

    fitted = optimize.minimize(loss, prior, jac=True, method="L-BFGS-B", options={"maxiter": 120}).x
    kept = zip(names, fitted.round(4).tolist(), strict=True)
    return {name: weight for name, weight in kept if abs(weight) >= _SMALLEST_WEIGHT}
