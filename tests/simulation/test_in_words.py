from collections import Counter
from random import Random
from statistics import fmean

import pytest
from click.testing import CliRunner

from offhook.acts import Act, Hypothesis, Move
from offhook.conversation.conversation import Conversation
from offhook.dialogue.policy.rules import Rules
from offhook.learning.simulation.comparing import is_right, slips
from offhook.learning.simulation.simulator import NOW, Simulator
from offhook.learning.simulation.words.errors import WordErrors
from offhook.learning.simulation.words.mouth import Mouth
from offhook.learning.simulation.words.simulator import WordSimulator
from offhook_server.cli.main import offhook
from offhook_server.cli.training import simulate
from offhook_server.lines.cache import bundled_names, open_domain
from tests.support.beliefs import TRIPS, acts, domain_of


@pytest.fixture(scope="module")
def restaurants():
    return open_domain("restaurants")


def understood(trained, words, asked):
    conversation = Conversation(trained)
    state = conversation.start(NOW, 0).state
    return conversation.overhear(state, asked, (Hypothesis(words),), NOW)[1].acts


@pytest.mark.parametrize("name", bundled_names())
def test_without_mishearing_a_call_in_words_gets_its_booking(name):
    episodes = WordSimulator(open_domain(name), Rules()).calls(0.0, 4, seed=0)
    assert [episode.ending for episode in episodes] == ["success"] * 4


def test_a_seed_fixes_a_call_and_gives_it_the_goal_of_the_call_in_acts(restaurants):
    words = WordSimulator(restaurants, Rules())
    plain = Simulator(restaurants.domain, restaurants.tracker, Rules()).call(0.3, "1")
    episode = words.call(0.3, "1")
    assert episode == words.call(0.3, "1")
    assert episode.exchanges[0].true_acts == plain.exchanges[0].true_acts


def test_about_the_given_share_of_best_readings_is_wrong():
    episodes = WordSimulator(open_domain("flights"), Rules()).calls(0.3, 20, seed=0)
    turns = [turn for episode in episodes for turn in episode.exchanges]
    wrong = fmean(not is_right(turn.true_acts, turn.readings[0].acts) for turn in turns)
    assert 0.18 < wrong < 0.45


@pytest.mark.parametrize(
    ("slot", "value"),
    [("time", "~from 17:00"), ("time", "~earliest"), ("date", "~is 2030-03-05..2030-03-09")],
)
def test_a_wish_is_said_so_that_it_is_understood(restaurants, slot, value):
    meant, asked = (Act("inform", slot, value),), (Act("request", slot),)
    words = Mouth(restaurants.domain, NOW).sentence(meant, None, (), Random(0))
    assert is_right(meant, understood(restaurants, words, asked)), words


@pytest.mark.parametrize("name", ["Patel", "Dana Walker"])
def test_a_name_is_spelled_only_when_the_line_asks_for_that(restaurants, name):
    meant, asked = (Act("inform", "name", name),), (Act("request", "name"),)
    said, spelled = (
        Mouth(restaurants.domain, NOW).sentence(meant, None, (Move(key, asked),), Random(0))
        for key in ("request", "spell_name")
    )
    assert "-" not in said and "-E-" in spelled
    assert understood(restaurants, spelled, asked) == meant


@pytest.mark.parametrize("said", ["", "reqalts", "deny:to:Boston", "request:price", "choose::2"])
def test_any_turn_has_words(said):
    assert any(map(str.isalpha, Mouth(TRIPS, NOW).sentence(acts(said), None, (), Random(0))))


@pytest.mark.parametrize(
    ("said", "asked", "keys"),
    [
        ("negate", "confirm:to:Boston", "2"),
        ("inform:seats:4", "request:seats", "4"),
        ("inform:date:2030-03-21", "request:date", "0321"),
        ("inform:to:Miami", "select:to:Boston select:to:Miami", "2"),
        ("inform:to:Miami", "request:to", "6426"),
        ("inform:seats:dontcare", "request:seats", None),
    ],
)
def test_an_answer_is_keyed_as_the_line_reads_keys(said, asked, keys):
    assert Mouth(TRIPS, NOW).keys(*acts(said), acts(asked)) == keys


def test_lists_are_short_ordered_and_of_sound_alikes():
    errors, random = WordErrors(TRIPS, NOW), Random(0)
    lists = [errors.hear("Boston.", 1.0, str(caller), random) for caller in range(300)]
    for nbest in lists:
        assert 1 <= len({h.text for h in nbest}) == len(nbest) <= 4
        assert [h.score for h in nbest] == sorted((h.score for h in nbest), reverse=True)
    best = Counter(nbest[0].text for nbest in lists)
    assert best["Austin."] > 20 and best[""] and not best["Miami."]
    mended = [any(h.text == "Boston." for h in n) for n in lists if n[0].text != "Boston."]
    assert 0.3 < fmean(mended) < 0.8


def test_only_a_name_is_respelled():
    errors, random = WordErrors(TRIPS, NOW), Random(0)
    known = TRIPS.language.common_words
    word, name = (
        {errors.hear(text, 9.0, str(n), random)[0].text.lower() for n in range(50)}
        for text in ("drop", "Drop")
    )
    assert all(set(heard.split()) <= known | {"drop"} for heard in word)
    assert name - known - {"drop"}


def test_one_caller_is_often_misheard_in_the_same_way_twice():
    errors, random = WordErrors(domain_of({"name": {"type": "name"}}), NOW), Random(0)

    def repeats(second):
        pairs = (
            [errors.hear("Whitlock", 0.2, who, random)[0].text for who in (str(n), second(n))]
            for n in range(600)
        )
        return fmean(one == other for one, other in pairs if one != "Whitlock")

    assert repeats(str) > 0.1 + repeats(lambda n: f"not {n}")


@pytest.mark.parametrize(
    ("meant", "heard", "slip"),
    [
        ("inform:to:Boston", "inform:to:Austin", "substituted"),
        ("inform:to:Boston", "inform:origin:Boston", "slot"),
        ("negate", "affirm", "yes_no"),
        ("affirm inform:seats:2", "affirm", "dropped"),
        ("affirm inform:seats:2", "", "rejected"),
    ],
)
def test_each_slip_is_named(meant, heard, slip):
    assert set(slips(acts(meant), acts(heard)).values()) == {slip}


def test_simulate_shows_the_words_and_what_was_heard(monkeypatch):
    monkeypatch.setattr(simulate, "practised", lambda trained, folder: trained)
    arguments = "simulate flights --words --policy rules --error-rate 0.5 --calls 2 --show 2"
    done = CliRunner().invoke(offhook, arguments.split(), catch_exceptions=False)
    said = [line for line in done.stdout.splitlines() if line.startswith("Caller:")]
    assert "2 simulated calls in words" in done.stdout
    assert not any(line.startswith("Caller: inform(") for line in said)
    assert any(', "' in line.partition("[heard")[2] for line in said)
