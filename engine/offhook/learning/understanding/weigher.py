"""Trains the n-best weigher: a log-linear model that corrects each act's log odds."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from offhook.acts import Acts
from offhook.learning.understanding.log_linear import Design
from offhook.understanding.classifier import in_general
from offhook.understanding.understander import Analysis
from offhook.understanding.weigher import contested
from offhook.understanding.weights import Floats, Weights

_VARIANCES = (0.3, 1.0)
_ROUNDS = 40
_LEAST_COUNT = 3
_MOST_USUAL, _LEAST_USUAL = 64, 5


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
    contests: list[int] = []
    numbered = 0
    for analysis, acts, only in verdicts:
        evidence = analysis.evidence(usual)
        told = {act: rest for act, rest in evidence.acts.items() if only in (None, act.act)}
        design.add(evidence.features, ((columns, traits) for _, columns, traits in told.values()))
        contests += [numbered + evidence.contests[act] for act in told]
        numbered += len(evidence.acts)
        odds += [before for before, _, _ in told.values()]
        made += [act in acts for act in told]
    offsets, rivals = np.array(odds), np.array(contests, np.intp)
    # Where a label has two values that exclude each other, each is half right.
    truth = np.array(made) / np.maximum(np.bincount(rivals, made), 1)[rivals]

    def loss(scores: Floats) -> tuple[float, Floats]:
        scores = scores + offsets
        chances, normaliser = contested(scores, rivals)
        return normaliser - float(scores @ truth), chances - truth

    return design.fit(loss, _VARIANCES, _ROUNDS, least_count=_LEAST_COUNT)
