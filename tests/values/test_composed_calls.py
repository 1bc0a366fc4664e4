"""Composed values and corrections of a part, on whole lines. It is Monday 2030-03-04."""

from functools import cache

import pytest

from tests.support.typed import TypedCall

TABLE = "a table for two at the Olive Branch on April 12th at 7:15 pm"


@cache
def call(line, *turns):
    return TypedCall(line, *turns)


@pytest.mark.parametrize("named", [(), ("Dana Whitlock",)])
@pytest.mark.parametrize(
    ("text", "changed"),
    [
        ("no, the 13th", {"date": "2030-04-13"}),
        ("no, May", {"date": "2030-05-12"}),
        ("no, eight", {"time": "20:00"}),
        ("no, fifty", {"time": "19:50"}),
        ("no, three", {"guests": "3"}),
    ],
)
def test_a_part_changes_and_the_rest_stays(named, text, changed):
    before = call("restaurants", TABLE, *named)
    assert before.say(text).believed[0] == before.believed[0] | changed


def test_a_refused_date_keeps_its_month():
    refused = call("restaurants", "a table for two on April 31st")
    assert refused.say("oh, the 30th").believed[0]["date"] == "2030-04-30"


@pytest.mark.parametrize(
    ("text", "born"), [("no, 1985", "1985-07-22"), ("no, the 23rd", "1984-07-23")]
)
def test_a_part_of_a_date_of_birth(text, born):
    before = call("clinic", "I need a dermatologist on Thursday at ten", "July 22nd 1984")
    assert before.say(text).believed[0] == before.believed[0] | {"born": born}


def test_a_night_runs_into_the_next_day():
    night = call("flights", "Boston to Denver on Saturday night")
    assert night.say("at 1 am").believed[0]["date"] == "2030-03-10"
