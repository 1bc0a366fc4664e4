"""The mathematics: distributions sum to 1, and dynamic programmes agree with brute force."""

import math
from collections import Counter
from itertools import product
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from offhook.acts import Act
from offhook.domain.words import words
from offhook.languages.ngram import EDGE, Trigram, trigrams
from offhook.learning.rescoring.clusters import cluster_contexts, cluster_words
from offhook.learning.rescoring.tags import expected_counts
from offhook.learning.rescoring.weights import fit_weights, mixture_weights
from offhook.rescoring.classes import ValueClass, lattice_of
from offhook.rescoring.contexts import context_of, nearest_kind
from offhook.rescoring.model import COMPONENTS, mixed
from offhook.rescoring.tags import TagBatch, TagModel
from tests.support.language import NOW, small_domain

SENTENCES = [[1, 2, 0], [0], [2, 2, 1, 0], [1, 0]]


def counted(sentences):
    return Counter(gram for sentence in sentences for gram in trigrams(sentence))


def random_tags():
    random = np.random.default_rng(0)
    return TagModel(random.dirichlet(np.ones(3), (3, 3)), random.dirichlet(np.ones(3), 3).T)


def tag_paths(model, sentence):
    for tags in product(range(3), repeat=len(sentence)):
        steps = list(zip((0, *tags), (0, 0, *tags), tags, strict=False))
        emitted = list(zip(sentence, tags, strict=True))
        chances = [model.transitions[s] for s in steps] + [model.emissions[e] for e in emitted]
        yield steps, emitted, math.prod(chances)


@given(st.lists(st.text("abc", max_size=6)), st.text("abcd", min_size=2, max_size=2), st.booleans())
def test_a_trigram_sums_to_one(sentences, history, refines):
    trigram = Trigram(counted(sentences), refines=refines)
    assert sum(trigram.probability((*history, s), 1 / 5) for s in (*"abcd", EDGE)) == pytest.approx(
        1
    )


def test_estimated_discounts_keep_every_probability_positive():
    random, letters = Random(0), "abcdefghijklmnopqrstuvwxyz"
    trigram = Trigram(counted(random.choices(letters, range(1, 27), k=5) for _ in range(2000)))
    found = [trigram.probability(("y", "z", s), 1 / 27) for s in (*letters, EDGE)]
    assert min(found) > 0
    assert sum(found) == pytest.approx(1)


@pytest.mark.parametrize("context", ["request:city", "request:other", "never_seen:", ""])
@pytest.mark.parametrize("history", [(), ("to",), ("[city]", "<unknown>"), ("going", "to")])
def test_each_component_and_the_mixture_sum_to_one(fitted, context, history):
    model, cache = fitted.model, ("to", "[city]", EDGE, "strange", "words", EDGE)
    rows, mixture = [], []
    for symbol in model.vocabulary:
        sentence = history if symbol == EDGE else (*history, symbol)
        table = model.components([sentence], context, cache)
        rows.append(table[len(history)])
        mixture.append(mixed(table, [sentence], fitted.mixture.in_context)[0][len(history)])
    assert np.sum(rows, axis=0) == pytest.approx([1] * len(COMPONENTS))
    assert sum(mixture) == pytest.approx(1)


def test_a_class_shares_at_most_one_among_its_wordings():
    cities = small_domain().slots["city"].type
    value_class = ValueClass(cities, {"boston": 7, "new york": 2})
    strings = [s for n in (1, 2, 3) for s in product(sorted(cities.vocabulary()), repeat=n)]
    chances = {said: math.exp(value_class.log_probability(said)) for said in strings}
    assert 0.95 < sum(chances.values()) <= 1
    assert chances["boston",] > chances["new", "york"] > chances["denver",] > chances["york",]


def test_forward_matches_brute_force():
    model = random_tags()
    prefixes = [sentence[: end + 1] for sentence in SENTENCES for end in range(len(sentence))]

    def chance(sentence):
        return sum(p for _, _, p in tag_paths(model, sentence))

    expected = [chance(prefix) / chance(prefix[:-1]) for prefix in prefixes]
    assert model.probabilities(SENTENCES) == pytest.approx(expected)


def test_baum_welch_counts_match_brute_force():
    model, weights = random_tags(), np.array([2.0, 1.0, 3.0, 5.0])
    transitions, emissions = np.zeros((3, 3, 3)), np.zeros((3, 3))
    for sentence, weight in zip(SENTENCES, weights, strict=True):
        paths = list(tag_paths(model, sentence))
        total = sum(p for _, _, p in paths)
        for steps, emitted, chance in paths:
            for step, emission in zip(steps, emitted, strict=True):
                transitions[step] += weight * chance / total
                emissions[emission] += weight * chance / total
    found = expected_counts(model, TagBatch(SENTENCES), weights)
    assert found[0] == pytest.approx(transitions)
    assert found[1] == pytest.approx(emissions)


@given(
    st.lists(
        st.sampled_from(["to", "new", "york", "four", "two", "nine", "no", "please", "bostin"]),
        max_size=6,
    )
)
def test_viterbi_finds_the_best_split(fitted, said):
    model, context = fitted.model, "request:code"
    lattice = lattice_of(fitted.domain, words(" ".join(said)), NOW)

    def paths(start):
        if start == len(lattice):
            return [()]
        return [(t, *rest) for t in lattice[start] for rest in paths(start + len(t.said))]

    def score(path):
        table = model.components([model.symbols(path)], context, ())
        chances = table[:, COMPONENTS.index("context")]
        return np.log(chances).sum() + sum(map(model.log_wording, path))

    assert score(model.best_path(lattice, context)) == pytest.approx(max(map(score, paths(0))))


def test_words_that_are_used_alike_share_a_cluster():
    kinds = [("i", "we"), ("want", "need", "like"), ("tea", "milk")]
    clusters = cluster_words(counted(product(*kinds)), 3)
    assert sorted([clusters[word] for word in kind].count(clusters[kind[0]]) for kind in kinds) == [
        2,
        2,
        3,
    ]
    assert len(set(clusters.values())) == 3


def test_no_single_move_improves_the_word_clusters():
    random = Random(1)
    grams = counted(random.choices("abcdefg", range(1, 8), k=4) for _ in range(30))

    def likelihood(clusters):
        pairs, sizes = Counter(), Counter()
        for (_, first, second), count in grams.items():
            pairs[clusters.get(first), clusters.get(second)] += count
            sizes[clusters.get(second)] += count
        return sum(n * math.log(n / sizes[a] / sizes[b]) for (a, b), n in pairs.items())

    found = cluster_words(grams, 3)
    moves = [likelihood(found | {word: other}) for word in found for other in (1, 2, 3)]
    assert max(moves) == pytest.approx(likelihood(found))


def test_contexts_that_are_answered_alike_share_a_group():
    answers = {"confirm:a": "yyn", "confirm:b": "yn", "request:a": "123", "request:b": "3211"}
    groups = cluster_contexts({name: counted(said) for name, said in answers.items()}, 2)
    assert groups["confirm:a"] == groups["confirm:b"] != groups["request:a"] == groups["request:b"]


def test_a_context_is_the_question_and_its_first_two_slots():
    confirms = tuple(Act("confirm", slot, "x") for slot in ("to", "from", "day"))
    assert context_of((Act("read_back"), *confirms)) == "confirm:from confirm:to"
    assert context_of((Act("offer", "name", "x"), Act("sorry"))) == "offer:name sorry:"
    assert nearest_kind("offer:name sorry:", ["request", "inform offer", "offer"]) == "offer"
    assert nearest_kind("sorry:", ["request"]) is None


def test_em_recovers_a_mixture():
    components = np.array([[0.9, 0.1]] * 7400 + [[0.1, 0.9]] * 2600)
    assert mixture_weights(components, np.array([0.5, 0.5])) == pytest.approx([0.8, 0.2], abs=0.01)


def test_fitted_weights_give_the_odds_that_were_seen():
    contests = [[({"good": 1}, won), ({}, not won)] for won in [True, True, True, False] * 500]
    assert fit_weights(contests)["good"] == pytest.approx(math.log(3), abs=0.02)
