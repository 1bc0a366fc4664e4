"""Each dynamic programme, against trying every path."""

import math
from itertools import combinations, pairwise, product

import numpy as np
import pytest

from offhook.acts import Act
from offhook.learning.understanding.lessons import Anchor, Lesson
from offhook.learning.understanding.parser import Batch, expect
from offhook.learning.understanding.tagger import LatticeLoss, Lattices
from offhook.understanding.context import Context
from offhook.understanding.intentions import Intentions
from offhook.understanding.parser import edge_posteriors
from offhook.understanding.readings import refit
from offhook.understanding.sites import Option, Sentence, Site
from offhook.understanding.tagger import Tag, best_taggings

SPANS = [(0, 1), (0, 2), (1, 3), (1, 3), (2, 3), (4, 5)]
SITES = [
    Site(start, end, "city", tuple(Option(Act("inform", slot, str(at))) for slot in "ab"))
    for at, (start, end) in enumerate(SPANS)
]
TAGS = [Tag(site, option.act) for site in SITES for option in site.options]


@pytest.fixture(params=range(3))
def random(request):
    return np.random.default_rng(request.param)


def taggings():
    """Every set of tags, by index, of which no two overlap."""
    for size in range(5):
        for chosen in combinations(range(len(TAGS)), size):
            if all(TAGS[a].site.end <= TAGS[b].site.start for a, b in pairwise(chosen)):
                yield chosen


def test_the_parsers_lattice(random):
    spans = [(0, 1), (1, 2), (2, 3), (0, 2), (1, 3), (1, 2)]
    moves, emissions = random.random((4, 4)), random.random((len(spans), 4))
    expected = np.zeros_like(emissions)
    total = 0.0
    for path in (p for n in (1, 2, 3) for p in product(range(len(spans)), repeat=n)):
        if [0, *(spans[edge][1] for edge in path)] != [*(spans[edge][0] for edge in path), 3]:
            continue
        for states in product(range(4), repeat=len(path)):
            weight = math.prod(moves[pair] for pair in pairwise((0, *states, 1)))
            weight *= emissions[path, states].prod()
            expected[path, states] += weight
            total += weight
    edges = [(*span, emission) for span, emission in zip(spans, emissions, strict=True)]
    assert edge_posteriors(moves, edges, 3) == pytest.approx(expected / total)


def test_the_parsers_constrained_counts(random):
    moves, emit = random.random((5, 5)), random.random((3, 5))
    tokens, states = [2, 0, 2], [2, 3, 4]
    allowed = np.array([[1, 1, 0], [0, 1, 1], [1, 1, 1]], bool)
    moved, emitted, want_moved, want_emitted = (np.zeros_like(a) for a in (moves, emit) * 2)
    batch = Batch(np.array([tokens]), np.array([states]), allowed[None], np.array([2.0]))
    expect(moves, emit, batch, moved, emitted)
    paths = list(
        product(*([s for s, ok in zip(states, row, strict=True) if ok] for row in allowed))
    )
    weights = [
        emit[tokens, path].prod() * math.prod(moves[pair] for pair in pairwise((0, *path, 1)))
        for path in paths
    ]
    for path, weight in zip(paths, weights, strict=True):
        np.add.at(want_moved, ((0, *path), (*path, 1)), 2 * weight / sum(weights))
        np.add.at(want_emitted, (tokens, path), 2 * weight / sum(weights))
    assert moved == pytest.approx(want_moved)
    assert emitted == pytest.approx(want_emitted)


def test_the_best_taggings(random):
    scores = random.normal(size=len(TAGS))
    weights = {chosen: math.exp(scores[list(chosen)].sum()) for chosen in taggings()}
    best = sorted(weights, key=lambda chosen: -weights[chosen])[:5]
    found = best_taggings(list(zip(TAGS, scores, strict=True)), 6, 5)
    assert [tags for tags, _ in found] == [tuple(TAGS[at] for at in chosen) for chosen in best]
    assert [p for _, p in found] == pytest.approx(
        [weights[c] / sum(weights.values()) for c in best]
    )


def test_the_taggers_likelihood_and_its_gradient(random):
    anchors = (Anchor(SITES[1], (TAGS[2].act,), False), Anchor(SITES[5], (TAGS[11].act,), True))
    sentence = Sentence(("w",) * 6, ("w",) * 6, tuple(SITES))
    lattices = Lattices()
    lattices.add(Lesson(sentence, Context.of((), {}), (), anchors, None, None, False, 3.0, False))

    def by_brute_force(scores):
        weights = {chosen: math.exp(scores[list(chosen)].sum()) for chosen in taggings()}
        return -3 * math.log((weights[2,] + weights[2, 11]) / sum(weights.values()))

    scores = random.normal(size=len(TAGS))
    value, gradient = LatticeLoss(lattices)(scores)
    slopes = [(by_brute_force(scores + step) - value) / 1e-6 for step in 1e-6 * np.eye(len(TAGS))]
    assert value == pytest.approx(by_brute_force(scores))
    assert gradient == pytest.approx(slopes, abs=1e-4)


def test_the_intention_hmms_best_paths(random):
    categories = {"to": 0, "from": 0, "<city>": 2}
    moves, emit, new = (random.normal(size=shape) for shape in ((4, 4, 2), (3, 2), (3, 2)))
    model = Intentions(["book", "ask"], categories, moves, emit, new, np.ones(1))
    scores = [
        sum(moves[pair] for pair in pairwise((3, a, 0, b, c, 2, 3)))
        + new[[a, b, c]].sum(axis=0)
        + emit[[1, 2]].sum(axis=0)
        for a, b, c in product(range(3), repeat=3)
    ]
    found = model.likelihoods(("new", "from", "new", "new", "<city>"))
    assert found == pytest.approx(np.max(scores, axis=0))


def test_refitted_readings_have_the_weighed_chances_and_keep_rivals_apart():
    thai, turkish, more = (
        Act("inform", "food", "thai"),
        Act("inform", "food", "turkish"),
        Act("reqalts"),
    )
    mixed = {frozenset([thai, more]): 0.8, frozenset([turkish]): 0.2}
    chances = {thai: 0.4, turkish: 0.5, more: 0.45}
    fitted = refit(mixed, chances, Context.of((), {}))
    for act, chance in chances.items():
        assert sum(p for acts, p in fitted.items() if act in acts) == pytest.approx(
            chance, abs=0.02
        )
    assert sum(p for acts, p in fitted.items() if {thai, turkish} <= acts) < 0.06
