"""Trains the tagger by conditional likelihood, summed over the taggings that fit the labels."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from offhook.learning.understanding.lessons import Lesson
from offhook.learning.understanding.log_linear import Design
from offhook.understanding.site_features import OWN_WORDS, PARSER_TRAIT, describe
from offhook.understanding.sites import Site
from offhook.understanding.weights import Floats, Weights

Parses = Sequence[Mapping[tuple[str, str], float]]

_VARIANCES = (3.0, 10.0)
_ROUNDS = 40
_HIGHEST_SCORE = 30.0


def parser_alone() -> Weights:
    """Takes the parser's word for every value, and tags nothing else."""
    columns = ["act unlisted", *(f"act name {act}" for act in ("change", "inform", "request"))]
    return Weights(
        ["bias"], columns, np.full((1, 4), -20, np.float32), {PARSER_TRAIT: 2.0, "weight": 1.0}
    )


def fit_tagger(lessons: Sequence[Lesson], parses: Sequence[Parses]) -> Weights:
    design, lattices = Design(), Lattices()
    for lesson, parse in zip(lessons, parses, strict=True):
        if lesson.only != "intent":
            for described in describe(lesson.sentence, lesson.context, parse):
                design.add(described.features, described.options)
            lattices.add(lesson)
    return design.fit(lattices.loss().__call__, _VARIANCES, _ROUNDS, _may_weigh, least_count=2)


def _may_weigh(feature: str, column: str) -> bool:
    return column.startswith("act ") or not feature.startswith(OWN_WORDS)


@dataclass
class Lattices:
    """Each run of overlapping sites is a small lattice, with a node between each two words."""

    # For each site: its first and last node, how far into its run that is, and its run.
    edges: list[tuple[int, int, int, int]] = field(default_factory=list)
    # For each run: its first and last node, and its lesson's weight.
    runs: list[tuple[int, int, float]] = field(default_factory=list)
    # For each option: its site, and whether the labels allow it.
    options: list[tuple[int, bool]] = field(default_factory=list)
    # For each site: whether the labels allow it to mean nothing.
    may_skip: list[bool] = field(default_factory=list)

    def add(self, lesson: Lesson) -> None:
        anchors = {id(anchor.site): anchor for anchor in lesson.anchors}
        taken = {at for a in lesson.anchors for at in range(a.site.start, a.site.end)}
        for run in _runs(lesson.sentence.sites):
            first = self.runs[-1][1] + 1 if self.runs else 0
            offset = first - run[0].start
            for site in run:
                anchor = anchors.get(id(site))
                # Where only one type of act was labelled, a lone site may make any other.
                free = lesson.only and len(run) == 1 and site.start not in taken
                for act, _ in site.options:
                    allowed = act in anchor.acts if anchor else free and act.act != lesson.only
                    self.options.append((len(self.edges), bool(allowed)))
                self.may_skip.append(anchor is None or anchor.optional)
                depth = site.end - run[0].start
                self.edges.append((site.start + offset, site.end + offset, depth, len(self.runs)))
            self.runs.append((first, max(site.end for site in run) + offset, lesson.weight))

    def loss(self) -> "LatticeLoss":
        return LatticeLoss(self)


class LatticeLoss:
    """Minus the log likelihood, by forward-backward over all the lattices at once."""

    def __init__(self, lattices: Lattices) -> None:
        self._start, self._end, depth, self._run = np.array(lattices.edges, int).reshape(-1, 4).T
        first, last, self._weight = np.array(lattices.runs).reshape(-1, 3).T
        self._first, self._last = first.astype(int), last.astype(int)
        self._site, self._allowed = np.array(lattices.options, int).reshape(-1, 2).T
        self._may_skip = np.array(lattices.may_skip)
        lengths = self._last - self._first
        self._steps = [
            (self._first[lengths >= step] + step, np.flatnonzero(depth == step))
            for step in range(1, lengths.max(initial=0) + 1)
        ]

    def __call__(self, scores: Floats) -> tuple[float, Floats]:
        odds = np.exp(scores.clip(-_HIGHEST_SCORE, _HIGHEST_SCORE))
        sites = np.bincount(self._site, odds)
        fitting = np.bincount(self._site, odds * self._allowed) + self._may_skip
        forward, backward = np.zeros((2, self._last.max(initial=0) + 1))
        forward[self._first] = backward[self._last] = 1.0
        for nodes, edges in self._steps:
            forward[nodes] = forward[nodes - 1]
            np.add.at(forward, self._end[edges], forward[self._start[edges]] * sites[edges])
        for nodes, edges in reversed(self._steps):
            backward[nodes - 1] += backward[nodes]
            np.add.at(backward, self._start[edges], backward[self._end[edges]] * sites[edges])
        totals, weights = forward[self._last], self._weight[self._run]
        around = forward[self._start] * backward[self._end] / totals[self._run]
        shares = around[self._site] - self._allowed / fitting[self._site]
        value = self._weight @ np.log(totals) - weights @ np.log(fitting)
        return float(value), weights[self._site] * odds * shares


def _runs(sites: Sequence[Site]) -> Iterator[list[Site]]:
    run: list[Site] = []
    reach = 0
    for site in sites:
        if run and site.start >= reach:
            yield run
            run = []
        run.append(site)
        reach = max(reach, site.end)
    if run:
        yield run
