"""The day that a time falls on. The sentences are model-written."""

from datetime import datetime

import pytest

from offhook.acts import Hypothesis
from offhook.dialogue.tasks.vetting import Vetting
from offhook.domain.loading import load_domain
from offhook.turn import Answer, Said
from tests.support.acted import NOW, ActedCall
from tests.support.domains import written
from tests.support.typed import line
from tests.values.test_builtin import cases

FRIDAY_EVENING = datetime(2027, 3, 5, 20)


def told(text, now=FRIDAY_EVENING, slot="date"):
    flights = line("flights")
    said = Said((Hypothesis(f"a flight from Boston to Denver {text}"),))
    turn = flights.respond(flights.start(now, 0).state, said, now)
    while turn.query:
        turn = flights.respond(turn.state, Answer(), now)
    return [act.value for act in turn.heard.acts if (act.act, act.slot) == ("inform", slot)]


@pytest.mark.parametrize(
    ("text", "day"),
    cases(
        {
            "2027-03-05": "tonight at eleven | tonight, before midnight | "
            "tonight at quarter to midnight | tonight for two",
            "2027-03-06": "tonight at midnight | midnight tonight | tonight at half past twelve | "
            "Saturday at 1 am | Saturday night | Saturday night, any time until 1 am",
            "2027-03-07": "Saturday night at 1 am | at two tomorrow night | Saturday at midnight | "
            "late Saturday, around 1 am | on Saturday night for me and my two sisters at 1 am",
        }
    ),
)
def test_the_small_hours_are_on_the_next_day(text, day):
    assert told(text) == [day]


def test_after_midnight_tonight_is_this_night():
    assert told("tonight at 2 am", datetime(2027, 3, 6, 0, 30)) == ["2027-03-06"]


def test_each_leg_has_its_own_night():
    text = "on Monday at 9 am, coming back Wednesday night at 1 am"
    assert (told(text), told(text, slot="return_date")) == (["2027-03-08"], ["2027-03-11"])


@pytest.mark.parametrize(
    ("text", "day"),
    cases(
        {
            "2027-03-05": "in an hour | in twenty minutes, I mean thirty | in two hours' time",
            "2027-03-06": "in 20 hours | in five hours | in three hours, I mean six",
            "2027-03-07": "in 36 hours",
        }
    ),
)
def test_a_time_that_is_counted_from_now_has_its_day(text, day):
    assert told(text) == [day]


@pytest.mark.parametrize(
    ("day", "time", "exists"),
    [("2030-03-10", "02:30", False), ("2030-03-10", "03:00", True), ("2030-11-03", "01:30", True)],
)
def test_a_time_that_the_clocks_skip_is_refused(tmp_path, day, time, exists):
    text = """
timezone: America/New_York
slots: {date: {type: date, when: future}, time: {type: time}}
tasks: {book: {slots: [date, time]}}
"""
    domain = load_domain(written(tmp_path, text))
    task = ActedCall(domain).manager.tasks["book"]
    state = ActedCall(domain).decision.state.with_told("date", day).with_told("time", time)
    vetting = Vetting(state, task, NOW)
    task.vet(vetting, ())
    assert ("time" in vetting.values) == exists
    assert len(vetting.objections) == (not exists)
