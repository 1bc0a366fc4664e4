"""The belief of a line without real calls is fitted to simulated ones, in the policy's step."""

import json
import shutil

import pytest
from click.testing import CliRunner

from offhook.dialogue.belief.habits import DEFAULT_HABITS
from offhook.dialogue.policy.learned import Learned, like_rules
from offhook.domain.loading import load_domain
from offhook.errors import OffhookError
from offhook.learning.belief import practice
from offhook.learning.evaluation import GoalScore
from offhook.learning.policy import training as policy
from offhook.learning.training import train
from offhook.records.corpus import CorpusCall, CorpusTurn, Recorded
from offhook.trained import MANIFEST, Trained, load_practice
from offhook_server.cli.main import offhook
from offhook_server.lines.policies import add_policy, practised
from tests.support.domains import written

# A language without shared phrases trains in a moment.
DOMAIN = """
language: eo
slots:
  tea: {values: [sencha, assam, rooibos]}
  size: {values: [small, large]}
"""
FITTED = {**DEFAULT_HABITS, "request": DEFAULT_HABITS["open"]}
SCORE = GoalScore(1.0, 0.0)


@pytest.fixture(scope="module")
def domain(tmp_path_factory):
    return load_domain(written(tmp_path_factory.mktemp("source") / "teashop", DOMAIN))


@pytest.fixture(scope="module")
def saved(domain, tmp_path_factory):
    train(domain).save(folder := tmp_path_factory.mktemp("trained"))
    return folder


@pytest.fixture
def folder(saved, tmp_path):
    return shutil.copytree(saved, tmp_path / "line")


@pytest.fixture
def outcomes(monkeypatch):
    """What each practice yields, in turn. One too many raises."""
    coming = []
    monkeypatch.setattr(
        practice, "practise", lambda _: practice.Practice(coming.pop(0), 9, SCORE, SCORE)
    )
    return coming


@pytest.fixture(scope="module")
def calls(saved):
    return list(practice.played(Trained.load(saved), 150))


def test_expectation_propagation_learns_from_the_calls_that_were_played(domain, calls):
    assert len(calls) >= 10
    assert practice._habits(domain, calls)["request"] != DEFAULT_HABITS["request"]


def test_habits_are_kept_only_if_they_track_held_out_calls_better(domain, calls, monkeypatch):
    deaf = {name: habit._replace(expected=(1, 50, 50, 1, 1)) for name, habit in FITTED.items()}
    monkeypatch.setattr(practice, "_habits", lambda *_: deaf)
    outcome = practice.fit_if_better(domain, calls)
    assert outcome.fitted.l2 > outcome.default.l2 and not outcome.habits

    tracker = practice.Tracker
    monkeypatch.setattr(practice, "Tracker", lambda own, habits=deaf: tracker(own, habits))
    monkeypatch.setattr(practice, "_habits", lambda *_: DEFAULT_HABITS)
    assert practice.fit_if_better(domain, calls).habits == DEFAULT_HABITS


def test_the_policy_is_trained_and_served_with_the_fitted_belief(folder, outcomes, monkeypatch):
    outcomes.append(FITTED)
    trackers = []

    def train_policy(domain, tracker, *_, **__):
        trackers.append(tracker)
        return policy.TrainedPolicy(Learned(like_rules(1), True), (0, 1), 1, 0)

    monkeypatch.setattr(policy, "train_policy", train_policy)
    add_policy(Trained.load(folder), folder)
    served = Trained.load(folder)
    assert trackers[0].network.habits == served.tracker.network.habits == FITTED
    assert served.untaught().tracker.network.habits == DEFAULT_HABITS


@pytest.mark.parametrize("habits", [FITTED, {}], ids=["kept", "not kept"])
def test_simulate_practises_once_under_the_rules_too(folder, outcomes, habits):
    outcomes.append(habits)
    for _ in range(2):
        arguments = ["simulate", str(folder), "--policy", "rules", "--calls", "2"]
        assert CliRunner().invoke(offhook, arguments, catch_exceptions=False).exit_code == 0
    assert Trained.load(folder).tracker.network.habits == (habits or DEFAULT_HABITS)
    assert not outcomes


def test_a_folder_of_release_0_1_does_not_practise(folder, outcomes):
    (folder / MANIFEST).write_text(json.dumps({"format": 1, "name": "teashop"}))
    assert practised(Trained.load(folder), folder).tracker.network.habits == DEFAULT_HABITS
    assert load_practice(folder) is None


def test_real_calls_or_leaving_the_method_out_prevent_practice(domain):
    turn = CorpusTurn(heard=Recorded(text="assam"))
    assert not train(domain, [CorpusCall(id="1", turns=(turn, turn))]).practises
    assert not train(domain, without=frozenset({"expectation-propagation"})).practises


def test_damaged_habits_are_named_as_such(folder):
    (folder / "practice.json").write_text('{"request": 3}')
    with pytest.raises(OffhookError, match="damaged"):
        Trained.load(folder)
