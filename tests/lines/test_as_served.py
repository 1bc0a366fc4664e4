"""`offhook test` and the gate of `offhook learn` play scripts as `serve` would answer them."""

import shutil
from contextlib import closing

import pytest
from click.testing import CliRunner

from offhook.acts import Act
from offhook.dialogue.policy.learned import Learned, like_rules
from offhook.learning.policy import training as policy
from offhook.records.corpus import Label
from offhook_server.cli.main import offhook
from offhook_server.store.records import Records
from tests.support.domains import written
from tests.support.stored import stored_call, turn

# A language without shared phrases trains in a moment, and no test here turns on the words.
DOMAIN = """
language: eo
greeting: Hello. What would you like?
slots:
  tea: {values: [sencha, assam, rooibos]}
  size: {values: [small, large]}
"""
# The rules repeat the tea as they ask for its size, and a policy that defies them does not.
SCRIPT = "- {name: tea, now: 2030-03-04 09:30, turns: [{say: sencha, hear: sencha}]}"
CONTRARY, AGREEABLE = Learned(like_rules(-1), True), Learned(like_rules(1), True)


@pytest.fixture(scope="module")
def warm_cache(tmp_path_factory):
    """The shop's model, without a policy."""
    folder = tmp_path_factory.mktemp("warm")
    training = ["train", str(written(folder / "teashop", DOMAIN)), "--without", "policy"]
    done = CliRunner().invoke(offhook, training, env={"OFFHOOK_CACHE_DIR": str(folder / "cache")})
    assert done.exit_code == 0, done.output
    return folder / "cache"


@pytest.fixture
def shop(tmp_path, monkeypatch, warm_cache):
    monkeypatch.setenv("OFFHOOK_CACHE_DIR", str(shutil.copytree(warm_cache, tmp_path / "cache")))
    monkeypatch.setenv("OFFHOOK_DATA_DIR", str(tmp_path))
    monkeypatch.delenv("OFFHOOK_POLICY")
    folder = written(tmp_path / "teashop", DOMAIN)
    (folder / "tests.yaml").write_text(SCRIPT)
    return folder


@pytest.fixture
def lessons(monkeypatch):
    """What each training of a policy yields, in turn. One too many raises."""
    coming = []
    monkeypatch.setattr(
        policy, "train_policy", lambda *_, **__: policy.TrainedPolicy(coming.pop(0), (0, 1), 1, 0)
    )
    return coming


def run(*arguments):
    done = CliRunner().invoke(offhook, list(map(str, arguments)), catch_exceptions=False)
    return done.exit_code, done.stdout + done.stderr


def correct(text, act):
    with closing(Records()) as records:
        said = turn(text, prompt_acts=(Act("hello"),), question="hello")
        (stored,) = records.archive.turns(stored_call(records, said, domain="teashop"))
        records.archive.correct(stored, Label(acts=(act,)))


def test_a_script_fails_under_the_learned_policy_whether_or_not_that_is_cached(shop, lessons):
    lessons.append(CONTRARY)
    for _ in range(2):
        status, said = run("test", shop)
        assert status == 1 and "1 of 1 conversations went as scripted, under the rules" in said
        assert "0 of 1 conversations went as scripted, under the learned policy" in said
    assert run("test", shop, "--policy", "rules")[0] == 0


def test_the_rules_are_played_although_a_policy_is_cached(shop, lessons):
    lessons.append(CONTRARY)
    run("train", shop)
    (shop / "tests.yaml").write_text(SCRIPT.replace("hear", "not_hear"))
    status, said = run("test", shop)
    assert status == 1 and "0 of 1 conversations went as scripted, under the rules" in said


def test_a_policy_that_lost_to_the_rules_is_not_played(shop, lessons):
    lessons.append(Learned(CONTRARY.weights, beats_rules=False))
    assert run("test", shop)[0] == 0 and not lessons


def test_the_rules_setting_trains_no_policy(shop, lessons, monkeypatch):
    monkeypatch.setenv("OFFHOOK_POLICY", "rules")
    correct("a rooibos", Act("inform", "tea", "rooibos"))
    assert run("test", shop)[0] == 0
    assert "Adopted" in run("learn", shop)[1]


def test_a_trained_folder_is_played_as_it_stands(shop, lessons, tmp_path):
    run("train", shop, "--without", "policy", "--out", out := tmp_path / "out")
    (out / "tests.yaml").write_text(SCRIPT)
    assert run("test", out)[0] == 0
    CONTRARY.save(out)
    assert run("test", out)[0] == 1
    assert run("test", out, "--policy", "rules")[0] == 0


@pytest.mark.parametrize("options", [(), ("--without", "policy")], ids=["its own", "the domain's"])
def test_a_model_that_fails_under_its_policy_is_not_adopted(shop, lessons, options):
    lessons.append(CONTRARY)
    correct("a rooibos", Act("inform", "tea", "rooibos"))
    status, said = run("learn", shop, *options)
    assert status == 1 and "fails 'tea' at turn 1, under the learned policy" in said
    with closing(Records()) as records:
        assert records.adoptions.latest("teashop") is None


def test_the_adopted_model_is_played_with_its_own_policy(shop, lessons):
    lessons += [CONTRARY, AGREEABLE]
    assert run("test", shop)[0] == 1
    correct("a rooibos", Act("inform", "tea", "rooibos"))
    assert "Adopted" in run("learn", shop)[1]
    status, said = run("test", shop)
    assert status == 0 and "under the learned policy" in said and "under the rules" not in said
    run("learn", shop, "--restore")
    assert run("test", shop)[0] == 1
