"""The simulated caller has the habits that were measured on real ones."""

from dataclasses import replace
from random import Random
from statistics import fmean

import pytest

from offhook.acts import Act, has
from offhook.dialogue.belief.tracker import Tracker
from offhook.dialogue.policy.rules import Rules
from offhook.dialogue.tasks.catalogue import Tasks
from offhook.domain.loading import load_domain
from offhook.languages.wish import is_wish, read_wish
from offhook.learning.simulation.agenda import AgendaCaller
from offhook.learning.simulation.attention import chance_to_notice
from offhook.learning.simulation.goal import Goal
from offhook.learning.simulation.simulator import NOW, Simulator
from offhook_server.lines.cache import find_domain
from tests.support.domains import flights
from tests.support.logs import pizzas

WANTED = {"pizza": "marinara", "size": "small", "count": "2", "dip": "chili"}


def repeating(name, values):
    return tuple(Act(name, slot, value) for slot, value in values.items())


def after_telling_all(seed):
    caller = AgendaCaller(Goal(pizzas(), Tasks(pizzas())["order"], WANTED, NOW), Random(seed))
    for slot in (*WANTED, *WANTED):
        caller.respond((Act("request", slot),))
    return caller


@pytest.mark.parametrize(("values", "passed"), [(1, 0.186), (2, 0.312), (3, 0.400)])
def test_attention_fits_the_echoes_of_real_calls(values, passed):
    echo = repeating("implicit_confirm", dict(list(WANTED.items())[:values]))
    assert 1 - chance_to_notice(echo, in_passing=True) == pytest.approx(passed, abs=0.02)


def test_a_wrong_value_passes_more_often_in_a_read_back_than_by_itself():
    def agrees(acts):
        callers = (
            each for each in map(after_telling_all, range(400)) if each.goal.values == WANTED
        )
        answers = filter(None, (caller.respond(acts) for caller in callers))
        return fmean(has(answer[0], "affirm") for answer in answers)

    whole = (Act("read_back", value="order"), *repeating("confirm", WANTED | {"size": "large"}))
    assert agrees(whole) == pytest.approx(0.36, abs=0.07)
    assert agrees((Act("confirm", "size", "large"),)) == pytest.approx(0.07, abs=0.04)


@pytest.fixture(scope="module")
def clear_calls():
    return Simulator(flights(), Tracker(flights()), Rules()).calls(0.0, 120, "clear")


def test_callers_hold_spans_exclusions_and_preferences(clear_calls):
    said = (act.value for call in clear_calls for turn in call.exchanges for act in turn.true_acts)
    ops = {op for value in filter(is_wish, said) for op, _ in read_wish(value).clauses}
    assert ops >= {"is", "not", "from", "by"} and ops & {"earliest", "latest"}


def test_nothing_wrong_is_booked_where_nothing_is_misheard(clear_calls):
    assert not any(call.ending == "wrong" for call in clear_calls)


def test_a_value_is_judged_by_the_wish():
    goal = Goal.sample(flights(), Tasks(flights())["book"], Random(0), NOW)
    goal = replace(goal, loose={"time": read_wish("~from 00:30")})
    assert goal.accepts("time", "23:00") and not goal.accepts("time", "00:10")
    assert not goal.accepts("note", "a window seat")


@pytest.mark.parametrize("name", ["clinic", "salon", "takeaway"])
def test_callers_who_are_heard_clearly_get_what_they_want_from_a_diary_or_a_full_menu(name):
    domain = load_domain(find_domain(name))
    episodes = Simulator(domain, Tracker(domain), Rules()).calls(0.0, 25, "clear")
    assert {episode.ending for episode in episodes} == {"success"}


def test_a_wrong_value_that_passes_unnoticed_costs_no_patience(monkeypatch):
    monkeypatch.setattr("offhook.learning.simulation.agenda.chance_to_notice", lambda *_: 0.0)
    callers = (each for each in map(after_telling_all, range(20)) if each.goal.values == WANTED)
    caller = next(callers)
    assert all(caller.respond((Act("confirm", "size", "large"),)) for _ in range(12))


def test_a_wrong_value_can_be_noticed_in_a_refusal():
    refusal = Act("invalid", "size", "large"), Act("request", "dip")
    answers = filter(None, (after_telling_all(seed).respond(refusal) for seed in range(40)))
    assert fmean(Act("inform", "size", "small") in acts for acts, _ in answers) > 0.6
