"""How the values of one slot are weighed against each other, and against words like them."""

import numpy as np
import pytest

from offhook.acts import Act
from offhook.learning.understanding.weigher import Verdict, fit_weigher
from offhook.understanding.context import Context
from offhook.understanding.meaning import Meaning
from offhook.understanding.sites import Sentence
from offhook.understanding.spotting.restrictions import Restricted
from offhook.understanding.understander import Analysis
from offhook.understanding.weigher import ReadHearing, usual_acts, weigh
from offhook.understanding.weights import Weights

TOWNS = ("Bergen", "Narvik", "Tromso", "Stavanger", "Kirkenes", "Molde")
BERGEN, NARVIK = (Act("inform", "town", town) for town in TOWNS[:2])


def analysis(*hearings):
    """Each hearing is its text and then its acts. All are as likely."""
    read = []
    for text, *acts in hearings:
        sentence = Sentence(tuple(text.split()), tuple(text.split()), ())
        read.append(ReadHearing(Meaning(sentence, {frozenset(acts): 1.0}, {}, {}, None), 0.0, 0.0))
    return Analysis(Context.of((), {}), tuple(read), (), {}, Restricted(), {}, None)


def chances(traits, *hearings):
    return weigh(Weights([], [], np.zeros((0, 0)), traits), analysis(*hearings).evidence(()))


def test_rival_values_share_one_probability():
    eager = {"value bias": 3.0, "contested": 0.0}
    found = chances(eager, ("bergen", BERGEN), ("narvik", NARVIK))
    assert found[BERGEN] == pytest.approx(found[NARVIK])
    assert 0.9 < sum(found.values()) < 1


def test_two_values_in_one_hearing_are_not_rivals():
    both = ("bergen nei narvik", BERGEN, NARVIK)
    assert min(chances({"contested": 0.0}, both, both).values()) > 0.99


def test_weights_of_format_1_weigh_each_value_alone():
    found = chances({"value bias": 3.0}, ("bergen", BERGEN), ("narvik", NARVIK))
    assert list(found.values()) == pytest.approx([1 / (1 + np.exp(-3))] * 2)


def test_a_list_without_words_or_values_is_weighed():
    assert chances({"contested": 0.0}, ("",), ("",)) == {}


def test_a_value_in_no_hearing_is_found_from_words_like_it_that_were_never_seen():
    def garbled(town, letter):
        text = town[:-1].lower() + letter
        return analysis((text,), (f"{text} takk",))

    weights = fit_weigher(
        [
            Verdict(garbled(town, letter), (Act("inform", "town", town),), None)
            for town in TOWNS
            for letter in "abcdfghijlmpqtuv"
        ]
    )
    found = weigh(weights, analysis(("nar viz",), ("nar wiz",)).evidence(usual_acts(weights)))
    assert max(found, key=found.get) == NARVIK
    assert found[NARVIK] > 0.5
