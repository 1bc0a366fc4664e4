"""The fitted reward, against simulated raters whose weights are known."""

from dataclasses import replace
from random import Random

import pytest

from offhook.acts import Act
from offhook.learning.policy.logged import LoggedCall
from offhook.learning.policy.ratings import fit_reward
from offhook.learning.simulation.simulator import Reward, count_mishaps

TASTE = Reward(success=20, turn=-0.6, wrong=-15, mishap=-2)
ENDINGS = ["success"] * 7 + ["failure"] * 2 + ["wrong"]


def simulated_ratings(taste, count=2000, endings=ENDINGS):
    """Whole stars from 1 to 5: the taste's reward, scaled, plus each rater's whim."""
    random, calls = Random(0), []
    for _ in range(count):
        ending, mishaps = random.choice(endings), random.randint(0, 3)
        turns = random.randint(3, 12) + mishaps
        stars = 3.4 + 0.06 * taste.of(ending, turns, mishaps) + random.gauss(0, 0.4)
        calls.append(LoggedCall(ending, turns, mishaps, min(5, max(1, round(stars)))))
    return calls


def test_the_weights_of_simulated_raters_are_recovered():
    fit = fit_reward(simulated_ratings(TASTE))
    assert fit.refusal is None
    assert fit.reward.success == 20
    assert fit.reward.turn == pytest.approx(TASTE.turn, abs=0.15)
    assert fit.reward.mishap == pytest.approx(TASTE.mishap, abs=0.5)
    assert fit.reward.wrong == pytest.approx(TASTE.wrong, abs=2)
    assert 0.6 < fit.explained < 0.9


def test_a_wrong_booking_keeps_its_cost_where_too_few_were_rated():
    calls = simulated_ratings(TASTE, endings=ENDINGS[:-1]) + [LoggedCall("wrong", 5, 0, 5)] * 3
    fit = fit_reward(calls)
    assert (fit.refusal, fit.reward.wrong) == (None, Reward().wrong)


def test_a_mishap_never_pays():
    assert fit_reward(simulated_ratings(replace(TASTE, mishap=1))).reward.mishap == 0


@pytest.mark.parametrize(
    ("calls", "reason"),
    [
        (simulated_ratings(TASTE, count=49), "50 rated calls"),
        ([replace(call, rating=None) for call in simulated_ratings(TASTE, 99)], "50 rated calls"),
        (simulated_ratings(TASTE, 99, ["success"]), "as many failures"),
        (simulated_ratings(replace(TASTE, success=-10), 500), "prefer success"),
        ([replace(call, rating=5) for call in simulated_ratings(TASTE, 99)], "prefer success"),
        (simulated_ratings(replace(TASTE, success=8, turn=-1.5), 500), "failing at once"),
        (simulated_ratings(replace(TASTE, turn=0.5), 500), "longer call"),
        (simulated_ratings(replace(TASTE, wrong=-2), 500), "wrong booking cheap"),
    ],
)
def test_an_unsound_fit_leaves_the_default(calls, reason):
    fit = fit_reward(calls)
    assert fit.reward == Reward()
    assert reason in fit.refusal


def test_mishaps_are_turns_not_understood_and_values_taken_back():
    replies = [
        (Act("implicit_confirm", "to", "Austin"), Act("implicit_confirm", "time", "08:00")),
        (Act("not_understood"), Act("request", "date")),
        (Act("confirm", "to", "Boston"),),
        (
            Act("offer", "time", "08:15"),
            Act("confirm", "time", "08:15"),
            Act("confirm", "to", "Boston"),
        ),
    ]
    assert [count_mishaps(replies[:end]) for end in range(1, 5)] == [0, 1, 2, 2]
