"""Composed values and corrections of a part, on whole lines. It is Monday 2030-03-04."""

from datetime import datetime
from functools import cache

import pytest

from offhook.acts import Act, Hypothesis, Reading
from offhook.conversation.part_corrections import PartCorrections
from offhook.domain.loading import load_domain
from offhook.domain.words import words
from offhook.languages.en.numerals import value_of
from offhook_server.lines.cache import open_domain
from tests.support.acted import NOW, ActedCall
from tests.support.domains import written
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
        ("no, five", {"guests": "5"}),
        ("my brother and his wife have invited themselves along", {"guests": "4"}),
    ],
)
def test_a_part_changes_and_the_rest_stays(named, text, changed):
    before = call("restaurants", TABLE, *named)
    assert before.say(text).believed[0] == before.believed[0] | changed


def test_a_whole_time_is_not_taken_for_the_part_that_a_lesser_hearing_has():
    evening = call("flights", "from Boston to Denver at 8 pm")
    corrected = evening.say("no, at eight AM", "no, at eight", "no, at eight um")
    assert Act("inform", "time", "08:00") in corrected.heard.acts


def test_a_refused_date_keeps_its_month():
    refused = call("restaurants", "a table for two on April 31st")
    assert refused.say("oh, the 30th").believed[0]["date"] == "2030-04-30"


@pytest.mark.parametrize(
    ("text", "born"), [("no, 1985", "1985-07-22"), ("no, the 23rd", "1984-07-23")]
)
def test_a_part_of_a_date_of_birth(text, born):
    before = call("clinic", "I need a dermatologist on Thursday at ten", "July 22nd 1984")
    assert before.say(text).believed[0] == before.believed[0] | {"born": born}


@pytest.mark.parametrize("party", ["one", "two", "2", "three", "four", "twelve"])
@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("a table for {} tonight", "2030-03-04"),
        ("a table tonight for {}", "2030-03-04"),
        ("a table for {} tonight at 8", "2030-03-04"),
        ("a table for a party of {} tomorrow night", "2030-03-05"),
        ("a table for around {} tomorrow night", "2030-03-05"),
        ("a table on Saturday night, about {} of us", "2030-03-09"),
        ("a table for {} Saturday night at 7", "2030-03-09"),
        ("a table for {} Saturday night at 1 am", "2030-03-10"),
    ],
)
def test_a_party_is_not_one_of_the_small_hours(text, day, party):
    assert Act("inform", "date", day) in call("restaurants", text.format(party)).heard.acts


def test_a_night_runs_into_the_next_day():
    night = call("flights", "Boston to Denver on Saturday night")
    assert night.say("at 1 am").believed[0]["date"] == "2030-03-10"


@pytest.mark.parametrize(
    ("text", "slot", "value"),
    [
        ("a table for four at seven fifteen, I mean fifty", "time", "19:50"),
        ("a table for four at 7 pm, sorry, eight o'clock", "time", "20:00"),
        ("a table for me and two buddies three Fridays from now", "date", "2030-03-22"),
        ("a table for two, not this Friday but the next", "date", "2030-03-15"),
        ("a table for me plus two", "guests", "3"),
        ("me and two others", "guests", "3"),
        ("a table for four people and one high chair", "guests", "4"),
        ("a table for two adults and two kids, sorry, three kids", "guests", "5"),
    ],
)
def test_a_composed_value_comes_through(text, slot, value):
    assert call("restaurants", text).believed[0][slot] == value


@pytest.mark.parametrize(
    ("text", "slot"),
    [
        ("a table for two a few days after Friday", "date"),
        ("a table for two, any time after Easter weekend", "date"),
        ("a table for me and the kids", "guests"),
        ("a table for two in an hour or two", "time"),
    ],
)
def test_what_is_unfinished_is_asked_about(text, slot):
    asked = call("restaurants", text)
    assert slot not in asked.believed[0] and "more exact" in asked.text


@pytest.fixture
def bar(tmp_path):
    text = """
timezone: America/New_York
hours: {saturday: 18:00-03:00}
slots: {date: {type: date, when: future}, time: {type: time}}
tasks:
  book: {slots: [date, time], in_hours: [date, time]}
  collect: {slots: [time], in_hours: [time]}
"""
    return load_domain(written(tmp_path, text))


def test_a_place_is_open_in_the_small_hours(bar):
    tasks, night = ActedCall(bar).manager.tasks, datetime(2030, 3, 9, 23, 30)
    assert tasks["book"].closed_slot({"date": "2030-03-10", "time": "01:00"}, night) is None
    assert tasks["collect"].closed_slot({"time": "00:30"}, night) is None
    assert tasks["collect"].closed_slot({"time": "20:00"}, night) == ("past", "time")


def test_a_time_is_counted_in_the_domains_zone(bar):
    (found,) = bar.types["time"].find(words("in an hour"), datetime(2027, 3, 14, 1, 30))
    assert found.value == "03:30"


@pytest.mark.parametrize(
    "text", ["I can't do the day before Friday", "but not the Thursday after tomorrow"]
)
def test_an_offset_can_be_ruled_out(text):
    heard = call("restaurants", f"a table for two, {text}").heard
    assert Act("wish", "date", "~not 2030-03-07") in heard.acts
    assert Act("inform", "guests", "2") in heard.acts


def test_a_party_that_ends_on_an_unknown_word_is_asked_about():
    asked = call("restaurants", "the Olive Branch tomorrow at 7 pm", "yes")
    assert "guests" not in asked.say("me, my sister and her beau").believed[0]


def test_a_bare_figure_is_no_odd_minute():
    before = call("restaurants", TABLE.replace("7:15", "6:30"), "Dana Whitlock")
    assert before.say("no, eleven").believed[0] == before.believed[0] | {"guests": "11"}


@pytest.mark.parametrize(
    ("text", "slots"), [("no, five", "guests time"), ("no, eight", "time guests")]
)
def test_a_figure_that_fits_the_hour_and_the_party_is_read_as_both(text, slots):
    before = call("restaurants", TABLE, "Dana Whitlock")
    state, asked = before.turn.state.dialogue, before.turn.reply.acts
    domain = open_domain("restaurants").domain
    count = Act("inform", "guests", str(value_of(text)))
    readings = PartCorrections(domain, state.frame, asked, None, NOW).of_speech(
        (Hypothesis(text),), (Reading((Act("negate"), count), 1.0),)
    )
    assert " ".join(dict.fromkeys(each.acts[-1].slot for each in readings)) == slots
