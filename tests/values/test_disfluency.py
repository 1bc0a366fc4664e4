"""Hesitations and restarts in values, and a day told in pieces. The sentences are model-written."""

import pytest

from offhook.acts import Act
from offhook.domain.words import words
from offhook.languages.en.values.birth_date import BirthDate
from tests.support.typed import TypedCall
from tests.values.test_builtin import NOW, cases, kind, meanings
from tests.values.test_composed import DATE, MONEY, NUMBER, TIME, whole

BORN = BirthDate()


@pytest.mark.parametrize("pause", ["uh", "um, er", "eh", "you know"])
@pytest.mark.parametrize(
    ("value_type", "text"),
    [
        (BORN, "December first sixty four"),
        (BORN, "the third of November nineteen forty one"),
        (DATE, "the Friday before March twenty first"),
        (DATE, "Tuesday the week after next"),
        (TIME, "quarter to nine in the evening"),
        (TIME, "seven forty five pm"),
        (NUMBER, "two hundred and fifty"),
        (NUMBER, "me and two friends"),
        (MONEY, "four dollars and fifty cents"),
    ],
)
def test_a_hesitation_anywhere_changes_nothing(value_type, text, pause):
    said = text.split()
    for at in range(1, len(said)):
        broken = f"{' '.join(said[:at])}, {pause}, {' '.join(said[at:])}"
        assert whole(value_type, broken) == whole(value_type, text), broken


@pytest.mark.parametrize(
    ("value_type", "text", "value"),
    [
        (BORN, "the third of November, nineteen, nineteen forty-one", "1941-11-03"),
        (BORN, "the third of, of November 1941", "1941-11-03"),
        (BORN, "March nineteen, nineteen forty-one", "1941-03-19"),
        (BORN, "March third, nineteen nineteen", "1919-03-03"),
        (BORN, "June the, June the fifth, twenty twenty", "2020-06-05"),
        (DATE, "the Friday after, after Easter", "2027-04-02"),
        (TIME, "half past, half past eight pm", "20:30"),
        (TIME, "ten ten am", "10:10"),
        (NUMBER, "four, yeah, four", "4"),
    ],
)
def test_a_restart_is_passed_over_and_a_meant_repeat_is_not(value_type, text, value):
    found = sorted(value_type.find(words(text), NOW), key=lambda match: -match.weight)
    assert [match.value for match in found if match.weight > 0.5] == [value]


@pytest.mark.parametrize(
    ("value_type", "text", "values"),
    [
        (kind("digits"), "five five five", ["555"]),
        (NUMBER, "six six inch subs", ["6", "6"]),
        (NUMBER, "for two, uh, two o'clock", ["2", "2"]),
        (NUMBER, "seven thirty, uh, four people", ["7", "30", "4"]),
        (TIME, "tonight for two, uh, eight thirty", ["20:30", "02:00"]),
    ],
)
def test_figures_that_are_apart_stay_apart(value_type, text, values):
    assert {*meanings(value_type, text)} <= {*values}
    assert meanings(value_type, text).count(values[0]) == values.count(values[0])


@pytest.mark.parametrize(("text", "count"), [("two, uh, dozen", "24"), ("a, um, couple of", "2")])
def test_a_count_in_an_order_runs_across_a_hesitation(text, count):
    assert Act("inform", "count", count, 1) in TypedCall("cafe", f"{text} cookies").heard.acts


def test_a_restarted_count_belongs_to_one_item():
    order = TypedCall("cafe", "a cortado", "and four, yeah four cookies")
    assert [item.get("count", "1") for item in order.believed[1:]] == ["1", "4"]


@pytest.mark.parametrize(
    ("text", "wish"),
    [
        ("not, not before ten", Act("wish", "time", "~from 10:00")),
        ("any time after, uh, two", Act("wish", "time", "~after 14:00")),
        ("no later, um, than three", Act("wish", "time", "~by 15:00")),
    ],
)
def test_a_wish_is_read_across_a_hesitation(text, wish):
    assert wish in TypedCall("clinic", f"I need a dermatologist on Thursday, {text}").heard.acts


def days_in(call):
    return [act.value for act in call.heard.acts if act.act == "inform" and "date" in act.slot]


@pytest.mark.parametrize(
    ("text", "days"),
    cases(
        {
            "2030-04-05": "on April fifth, it's a, I think it's a Friday | "
            "on April fifth after five, that should be a Friday | "
            "on a Friday, I'd like to leave early, the fifth of April | "
            "on April fifth, I have to be there that Friday",
            "2030-03-15": "next Friday, for two people, I believe it's the fifteenth",
            "2030-04-05 2030-04-12": "on April fifth, coming back Friday | "
            "on April fifth, it's a Friday I think, and back on April twelfth",
            "2030-03-08": "on Friday, not April fifth",
        }
    ),
)
def test_a_weekday_that_agrees_with_a_date_is_that_date(text, days):
    assert days_in(TypedCall("flights", f"a flight from Boston to Denver {text}")) == days.split()


@pytest.mark.parametrize(
    ("value_type", "text", "value"),
    [
        (DATE, "for two, March 20", "2027-03-20"),
        (DATE, "at ten thirty March 25", "2027-03-25"),
        (DATE, "March 20th, eleven", "2027-03-20"),
        (DATE, "the 20th of March, eleven", "2027-03-20"),
        (DATE, "March 20th twenty eight", "2028-03-20"),
        (DATE, "Monday, eh, the day fifteen", "2027-03-15"),
        (TIME, "at seven pm, uh, seven people", "19:00"),
        (DATE, "Friday for two, ten fifteen", "2027-03-05"),
        (TIME, "for two, ten fifteen", "10:15"),
        (TIME, "for one, eleven am", "11:00"),
        (BORN, "born July 4th 1980, 3pm", "1980-07-04"),
    ],
)
def test_a_value_takes_no_figure_from_its_neighbour(value_type, text, value):
    found = value_type.find(words(text), NOW)
    assert [match.value for match in found if match.weight > 0.5] == [value]


@pytest.mark.parametrize(
    "text", ["on the 12th, born July 4th 1980", "born July 4th 1980, on the 12th"]
)
def test_a_date_of_birth_lends_nothing_to_the_visit(text):
    assert days_in(TypedCall("clinic", f"I need a dermatologist, {text}")) == ["2030-03-12"]


def test_a_far_year_does_not_outlast_a_new_day_and_month():
    far = TypedCall("restaurants", "a table for two on March 12th 2032")
    assert far.say("no, March 20th").believed[0]["date"] == "2030-03-20"
    assert far.say("no, the 20th").believed[0]["date"] == "2032-03-20"


@pytest.mark.parametrize(
    ("line", "text", "act"),
    [
        (
            "restaurants",
            "I'm calling for Mr Lindqvist, who'd like lunch at the White Crane on Tuesday, "
            "twelve thirty, party of three",
            Act("inform", "time", "12:30"),
        ),
        ("trains", "the next thing going to Lakewood", Act("wish", "time", "~earliest")),
        (
            "trains",
            "Springfield to Fairview tomorrow at nine, and home again that evening",
            Act("inform", "trip", "day return"),
        ),
        ("flights", "to and fro tickets, Boston to Austin", Act("inform", "trip", "round trip")),
    ],
)
def test_when_and_how_is_not_lost(line, text, act):
    assert act in TypedCall(line, text).heard.acts
