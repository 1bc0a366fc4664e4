from random import Random
from statistics import fmean

import pytest

from offhook.learning.simulation.mishearing import Mishearing
from tests.support.beliefs import NOW, TRIPS, acts, domain_of

TURNS = ["affirm", "inform:to:Boston", "negate inform:seats:2 inform:date:2026-02-01", "bye", ""]


def hearings(error_rate, said, count=1000, domain=TRIPS, seed=0):
    model, random = Mishearing(domain, error_rate), Random(seed)
    return [
        model.readings(acts(said), "book", acts("request:to"), random, NOW) for _ in range(count)
    ]


def share_wrong(error_rate, turns, domain=TRIPS, spelled=False):
    model, random = Mishearing(domain, error_rate), Random(0)
    return fmean(
        set(model.readings(turn, None, (), random, NOW, spelled=spelled)[0].acts) != set(turn)
        for turn in turns * 400
    )


@pytest.mark.parametrize("said", TURNS)
@pytest.mark.parametrize("error_rate", [0, 1])
def test_at_the_ends_of_the_scale_no_turn_is_wrong_or_all_are(said, error_rate):
    assert share_wrong(error_rate, [acts(said)]) == error_rate


@pytest.mark.parametrize("error_rate", [0.1, 0.3, 0.6])
def test_the_error_rate_is_the_share_of_wrong_top_readings_in_a_plain_call(error_rate):
    call = ["inform:origin:Miami inform:to:Boston", "inform:seats:2", "inform:date:2026-02-01"]
    turns = [*map(acts, call), acts("affirm")]
    assert share_wrong(error_rate, turns) == pytest.approx(error_rate, abs=0.04)


def test_names_and_digits_are_harder_than_yes_and_no_and_a_long_turn_than_a_short_one():
    domain = domain_of({"name": {"type": "name"}, "phone": {"type": "phone"}})
    yes, name, phone, both = (
        share_wrong(0.3, [acts(said)], domain)
        for said in ("affirm", "inform:name:Lee", "inform:phone:6175550123",
                     "inform:name:Lee inform:phone:6175550123")
    )  # fmt: skip
    assert 2 * yes < min(name, phone)
    assert both > max(name, phone)
    assert 2 * yes < share_wrong(0.3, [acts("inform:name:Lee")], domain, spelled=True) < name


@pytest.mark.parametrize("said", TURNS)
def test_readings_are_distinct_and_ordered_and_name_usable_values(said):
    for heard in hearings(0.5, said, count=150):
        confidences = [reading.probability for reading in heard]
        assert confidences == sorted(confidences, reverse=True)
        assert 0 < sum(confidences) <= 1 + 1e-9
        assert len({frozenset(reading.acts) for reading in heard}) == len(heard)
        for act in (act for reading in heard for act in reading.acts if act.act == "inform"):
            assert TRIPS.slots[act.slot].type.problem(act.value, NOW) in (None, "vague")


def test_confidence_tells_something_and_the_right_acts_are_sometimes_further_down():
    truth = acts("inform:to:Boston")
    right, wrong = hearings(0, "inform:to:Boston"), hearings(1, "inform:to:Boston")
    surer = [a[0].probability > b[0].probability for a, b in zip(right, wrong, strict=True)]
    assert 0.7 < sum(surer) / len(surer) < 0.97
    further = [any(reading.acts == truth for reading in heard) for heard in wrong]
    assert 0.3 < sum(further) / len(further) < 0.8


def test_a_no_is_sometimes_heard_as_a_yes():
    assert any(heard[0].acts == acts("affirm") for heard in hearings(1, "negate", count=500))


def test_a_domain_with_one_value_can_still_be_misheard():
    tiny = domain_of({"to": {"values": ["Boston"]}})
    for heard in hearings(1, "inform:to:Boston", count=200, domain=tiny):
        assert heard[0].acts != acts("inform:to:Boston")


def test_a_seed_fixes_the_readings():
    assert hearings(0.3, TURNS[2], count=50) == hearings(0.3, TURNS[2], count=50)
