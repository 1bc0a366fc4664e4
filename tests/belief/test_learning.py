from random import Random

import numpy as np
import pytest

from offhook.acts import Act, Reading
from offhook.dialogue.belief.corrector import Corrector
from offhook.dialogue.belief.frame import SlotBelief
from offhook.dialogue.belief.habits import HELD, NAMED, NEW, NO_GOAL, SAME, SILENT
from offhook.dialogue.belief.tracker import Tracker
from offhook.learning.belief.calls import score_goals
from offhook.learning.belief.habits import learn_habits, propagate_expectations
from offhook.learning.belief.tracker import METHODS, fit_tracker
from offhook.records.corpus import CorpusCall, CorpusTurn, Label, Recorded, SystemTurn
from tests.support.beliefs import CITIES, domain_of, hear

DOMAIN = domain_of({"to": {"values": CITIES}})
# P(silent, same, new) for a caller who has a goal, by the line's act and whether it named it.
HABITS = {
    ("sold_out", NAMED): (0.1, 0.1, 0.8),
    ("sold_out", HELD): (0.2, 0.7, 0.1),
    ("reqmore", HELD): (0.7, 0.2, 0.1),
}


def sampled_call(random, hearing):
    goal, turns, heard = None, [], []
    for _ in range(8):
        prompt, stance = Act("reqmore"), HELD
        if goal and random.random() < 0.5:
            # The line knows only what it heard.
            city = heard[-1][0].acts[0].value or random.choice(CITIES)
            prompt = Act("sold_out", "to", city)
            stance = NAMED if prompt.value == goal else HELD
        habit = HABITS[prompt.act, stance] if goal else (0.4, 0.0, 0.6)
        (move,) = random.choices((SILENT, SAME, NEW), habit)
        if move == NEW:
            goal = random.choice([city for city in CITIES if city != goal])
        heard.append(hearing(None if move == SILENT else goal, random))
        label = Label(goal={"to": goal} if goal else {})
        turns.append(
            CorpusTurn(system=SystemTurn(acts=(prompt,)), heard=Recorded(text=""), label=label)
        )
    return CorpusCall(id="sampled", turns=tuple(turns)), heard


def said(city, p):
    return Reading((Act("inform", "to", city) if city else Act("ack"),), p)


def honest(city, random):
    """Right 85 times in 100, and says so."""
    if city is None:
        return (said(None, 1.0),)
    pair = [city, random.choice([rival for rival in CITIES if rival != city])]
    first, second = pair if random.random() < 0.85 else reversed(pair)
    return said(first, 0.85), said(second, 0.15)


def misleading(city, random):
    """Whatever is heard at 0.7 is a stray, which only labels can show."""
    if city is None:
        return said(random.choice(CITIES), 0.7), said(None, 0.3)
    return (said(city, 0.98),)


def sampled_calls(count, hearing, seed=0):
    random = Random(seed)
    return [sampled_call(random, hearing) for _ in range(count)]


def test_expectation_propagation_is_counting_when_nothing_is_hidden():
    weights = np.zeros((10, 1, 3))
    weights[:7, 0, 0] = weights[7:, 0, 2] = 1
    counts = propagate_expectations(np.ones((1, 3)), weights, np.zeros(10))
    assert counts[0] == pytest.approx([8, 1, 4])


def test_expectation_propagation_matches_the_integrated_posterior():
    weights = np.random.default_rng(0).random((30, 1, 2)) ** 3
    grid = np.linspace(0, 1, 2001)
    density = grid * (1 - grid) * np.prod(weights[:, 0] @ [grid, 1 - grid], axis=0)
    mean = np.average(grid, weights=density)
    a, b = propagate_expectations(np.full((1, 2), 2.0), weights, np.zeros(30))[0]
    assert a / (a + b) == pytest.approx(mean, abs=0.005)
    variance = np.average((grid - mean) ** 2, weights=density)
    assert a * b / ((a + b) ** 2 * (a + b + 1)) == pytest.approx(variance, rel=0.1)


def test_known_habits_are_recovered_from_noisy_calls_without_labels():
    habits = learn_habits(DOMAIN, sampled_calls(500, honest))
    for (act, stance), truth in HABITS.items():
        learned = habits["open" if act == "reqmore" else act].moves[stance]
        assert learned[:3] == pytest.approx(truth, abs=0.06)
    assert habits["open"].moves[NO_GOAL][NEW] == pytest.approx(0.6, abs=0.05)


def test_a_corpus_of_steady_callers_does_not_teach_it_to_ignore_a_change():
    call, _ = sampled_call(Random(0), honest)
    tracker = fit_tracker(DOMAIN, [(call, [(said("Boston", 1.0),)] * 8)] * 90, frozenset())
    frame = {"to": SlotBelief.certain("Boston")}
    assert hear(tracker, frame, "reqmore", {"inform:to:Miami": 0.8})["to"].best[0] == "Miami"


@pytest.fixture(scope="module")
def trained():
    return fit_tracker(DOMAIN, sampled_calls(200, misleading), frozenset())


def test_labels_teach_what_the_network_cannot_learn(trained):
    unseen = sampled_calls(50, misleading, seed=1)
    network = Tracker(DOMAIN, trained.network.habits)
    assert score_goals(network, unseen).joint_goal < 0.88
    assert score_goals(trained, unseen).joint_goal > 0.93


@pytest.mark.parametrize(
    ("prompt", "heard"),
    [
        ("read_back::book confirm:to:Boston", {"inform:to:Miami": 0.7}),
        ("confirm:to:Boston", {"negate": 0.9}),
        ("reqmore", {"change:to": 0.7}),
        ("reqmore", {"inform:to:Miami": 0.85}),
    ],
)
def test_clear_changes_and_turns_unlike_the_corpus_are_left_to_the_network(trained, prompt, heard):
    frame = {"to": SlotBelief.certain("Boston")}
    network = Tracker(DOMAIN, trained.network.habits)
    assert hear(trained, frame, prompt, heard) == hear(network, frame, prompt, heard)
    assert hear(trained, frame, prompt, heard)["to"].goal["Boston"] < 0.5


def test_a_trained_tracker_survives_saving(trained, tmp_path):
    trained.save(tmp_path)
    calls = sampled_calls(5, misleading, seed=2)
    assert score_goals(Tracker.load(tmp_path, DOMAIN), calls) == score_goals(trained, calls)


@pytest.mark.parametrize(("count", "without"), [(0, ()), (120, METHODS)])
def test_with_no_calls_or_no_methods_the_defaults_stay(count, without):
    tracker = fit_tracker(DOMAIN, sampled_calls(count, honest), frozenset(without))
    assert tracker.corrector is None
    assert tracker.network.habits == Tracker(DOMAIN).network.habits


def favouring_boston(count, seed):
    """Boston and a stray are always heard alike, and only the labels show which callers want."""
    random, calls = Random(seed), []
    turn = CorpusTurn(
        system=SystemTurn(acts=(Act("reqmore"),)),
        heard=Recorded(text=""),
        label=Label(goal={"to": "Boston"}),
    )
    for _ in range(count):
        pair = ["Boston", random.choice([city for city in CITIES if city != "Boston"])]
        first, second = random.sample(pair, 2)
        heard = [(said(first, 0.52), said(second, 0.48)), (said(None, 1.0),)]
        calls.append((CorpusCall(id="sampled", turns=(turn, turn)), heard))
    return calls


def test_a_doubt_between_values_is_settled_by_what_callers_mostly_want():
    tracker = fit_tracker(DOMAIN, favouring_boston(120, seed=0), frozenset())
    assert score_goals(tracker, favouring_boston(30, seed=1)).joint_goal == 1


def test_a_corrector_of_format_1_is_given_the_features_that_it_was_trained_on():
    # One unit that follows the 12th feature: the chance that the value was heard.
    weights = [[0.0]] * 26
    weights[11] = [4.0]
    corrector = Corrector.model_validate(
        {
            "experience": {"slots": ["to"], "contexts": ["open"], "caller_acts": ["inform"]},
            "hidden_weights": weights,
            "hidden_biases": [0.0],
            "output_weights": [1.0],
            "output_bias": -2.0,
        }
    )
    network, heard = Tracker(DOMAIN), {"inform:to:Miami": 0.5}
    plain = hear(network, network.start(), "reqmore", heard)["to"].goal["Miami"]
    after = hear(Tracker(DOMAIN, corrector=corrector), network.start(), "reqmore", heard)
    share = 0.5 / (0.5 + 2 / (1 + np.exp(2)))
    assert after["to"].goal["Miami"] == pytest.approx((plain + share) / 2)
