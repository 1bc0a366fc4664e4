"""`offhook learn`: what stops a model from being adopted, and what it remembers."""

import json
from contextlib import closing

import pytest

from benchmarks.server import serving
from offhook.acts import Act
from offhook.learning.retraining import Score, is_held_out, is_no_worse, labelled_by_read_back
from offhook.records.corpus import CorpusCall, Label
from offhook_server.store.archive import Which
from offhook_server.store.records import Records
from tests.support.domains import written
from tests.support.server import calling, eventually, offhook
from tests.support.stored import stored_call, turn

DOMAIN = """
greeting: Hello. What would you like?
slots:
  tea: {values: [sencha, assam, rooibos]}
  size: {values: [small, large]}
"""
HELLO = {"prompt_acts": (Act("hello"),), "question": "hello"}


@pytest.fixture
def records(tmp_path):
    with closing(Records(f"sqlite:///{tmp_path}/offhook.db")) as opened:
        yield opened


@pytest.fixture
def shop(tmp_path):
    """In a language without shared phrases, which trains in a moment."""
    return written(tmp_path / "teashop", f"language: eo{DOMAIN}")


def corrected(records, text, *acts, held_out=False):
    while True:
        call_id = stored_call(records, turn(text, **HELLO), domain="teashop")
        if is_held_out(CorpusCall(id=call_id, turns=())) == held_out:
            return records.archive.correct(records.archive.turns(call_id)[0], Label(acts=acts))
        records.archive.delete(Which(call_ids=[call_id]))


def learn(shop, check=True):
    return offhook(shop.parent, "learn", shop, "--without", "policy", check=check)


def test_a_model_that_is_worse_on_held_out_calls_is_not_adopted(records, shop):
    for _ in range(12):
        corrected(records, "a sencha please", Act("deny", "tea", "sencha"))
    corrected(records, "a sencha please", Act("inform", "tea", "sencha"), held_out=True)
    done = learn(shop, check=False)
    assert done.returncode == 1 and "the new one is worse" in done.stderr
    assert "Right, of 1 corrected turns 1 0" in " ".join(done.stdout.split())
    assert records.adoptions.latest("teashop") is None


def test_a_model_that_fails_a_script_is_not_adopted(records, shop):
    (shop / "tests.yaml").write_text(
        "- {name: tea, now: 2030-03-04 09:30, turns: [{say: a sencha please, asks: size}]}"
    )
    for _ in range(12):
        corrected(records, "a sencha please", Act("deny", "tea", "sencha"))
    assert "fails 'tea' at turn 1" in learn(shop, check=False).stderr
    assert records.adoptions.latest("teashop") is None


@pytest.mark.slow
def test_corrections_outlast_their_calls_and_an_edit_of_the_domain(records, tmp_path):
    shop = written(tmp_path / "teashop", DOMAIN)
    corrected(records, "lemme talk to the boss lady", Act("operator"))
    corrected(records, "a rooibos", Act("inform", "tea", "rooibos"))
    corrected(records, "I loathe assam", Act("deny", "tea", "assam"))
    assert "Adopted" in learn(shop).stdout
    records.archive.delete(Which())
    written(shop, DOMAIN.replace("rooibos", "oolong"))
    with serving(shop.parent, shop) as server:
        eventually(lambda: "adopted or restored" in server.log)
        with calling(server, "") as caller:
            caller.type("I loathe oolong", "a rooibos")
    loathing, removed = (heard["acts"] for heard in caller.all("heard"))
    assert loathing == [{"act": "deny", "slot": "tea", "value": "oolong"}]
    assert all(act["act"] != "inform" for act in removed), json.dumps(removed)


def test_only_what_a_yes_bore_out_is_a_label():
    sencha, large = Act("inform", "tea", "sencha"), Act("inform", "size", "large")
    read_back = [{"act": "read_back"}, {"act": "confirm", "slot": "tea", "value": "sencha"}]
    heard = {"nbest": [{"text": "words"}]}
    turns = [{"heard": heard}, {"heard": heard}, {"system": {"acts": read_back}, "heard": heard}]
    call = CorpusCall(id="a", turns=turns)
    for answer, first in (("affirm", (sencha,)), ("negate", None)):
        labelled = labelled_by_read_back(call, [(sencha,), (large,), (Act(answer),)])
        assert [each.label.acts for each in labelled.turns] == [first, None, None]


def test_no_gain_makes_up_for_a_false_yes():
    assert is_no_worse([Score(10, 5, 0)], [Score(10, 5, 0)])
    assert not is_no_worse([Score(10, 5, 0)], [Score(10, 9, 1)])
