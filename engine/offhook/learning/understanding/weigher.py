"""Trains the n-best weigher: a logistic regression that corrects each act's log odds."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from offhook.acts import Acts
from offhook.learning.understanding.log_linear import Design
from offhook.understanding.classifier import in_general
from offhook.understanding.understander import Analysis
from offhook.understanding.weights import Floats, Weights

_VARIANCES = (0.3, 3.0)
_ROUNDS = 40
_LEAST_COUNT = 3
_MOST_USUAL, _LEAST_USUAL = 30, 10


class Verdict(NamedTuple):
    analysis: Analysis
    acts: Acts
    only: str | None


def fit_weigher(verdicts: Sequence[Verdict]) -> Weights:
    counts = Counter(in_general(act, one.analysis.context) for one in verdicts for act in one.acts)
    common = counts.most_common(_MOST_USUAL)
    usual = {act: None for act, count in common if count >= _LEAST_USUAL and act.act != "note"}
    design = Design()
    odds, made = [], []
    for analysis, acts, only in verdicts:
        evidence = analysis.evidence(usual)
        told = {act: rest for act, rest in evidence.acts.items() if only in (None, act.act)}
        design.add(evidence.features, ((columns, traits) for _, columns, traits in told.values()))
        odds += [before for before, _, _ in told.values()]
        made += [act in acts for act in told]
    offsets, truth = np.array(odds), np.array(made)

    def loss(scores: Floats) -> tuple[float, Floats]:
        scores = scores + offsets
        return float(np.logaddexp(0, scores).sum() - scores @ truth), expit(scores) - truth

    return design.fit(loss, _VARIANCES, _ROUNDS, least_count=_LEAST_COUNT)
