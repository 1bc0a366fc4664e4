"""Values among reasons, idioms and broken English. Model-written; it is Monday 2030-03-04."""

import pytest

from offhook.acts import Act
from tests.support.typed import TypedCall

ROUTE = ("flights", "a flight from Houston to Seattle")
TABLE = ("restaurants", "a table for 7 at the Blue Cactus on Friday at 8 pm under Nguyen")


@pytest.mark.parametrize(
    ("turns", "slot", "value"),
    [
        ((*ROUTE, "in April, the day six"), "date", "2030-04-06"),
        ((*ROUTE, "the day nine of May"), "date", "2030-05-09"),
        ((*ROUTE, "on Friday at 2 pm", "it's only her"), "passengers", "1"),
        ((*ROUTE, "I can only go on Thursday"), "date", "2030-03-07"),
        (
            (*ROUTE, "Not this Thursday, the other Thursday, fourteen of March"),
            "date",
            "2030-03-14",
        ),
        (("restaurants", "somewhere Italian, nothing fancy"), "food", "Italian"),
        (("restaurants", "Thai, but nowhere too expensive"), "price_range", "inexpensive"),
        (("restaurants", "a table for a group of four tomorrow night"), "guests", "4"),
    ],
)
def test_the_value_that_is_meant_is_taken(turns, slot, value):
    assert Act("inform", slot, value) in TypedCall(*turns).heard.acts


def test_news_of_two_more_adds_them():
    call = TypedCall(*TABLE, "wait, two more just texted that they're in", "yes")
    assert call.stored.slots["guests"] == "9"


@pytest.mark.parametrize(
    "answer",
    [
        "Half of that is right.",
        "That's the one, driver, the blue house",
        "Go Broncos!",
        "Sure is a lot for a table.",
        "Yes, I've already booked that one.",
    ],
)
def test_what_only_looks_like_a_yes_books_nothing(answer):
    assert not TypedCall(*TABLE, answer).stored


@pytest.mark.parametrize(
    "answer",
    [
        "bang on",
        "yes, before I change my mind",
        "you've got it",
        "yep, quick as you like",
        "ten-four, that's right",
    ],
)
def test_an_idiom_that_says_yes_books(answer):
    assert TypedCall(*TABLE, answer).stored


@pytest.mark.parametrize(
    "answer",
    [
        "Perfect, see you Sunday.",
        "Go ahead, all three seats.",
        "Yep, two for Dover.",
        "Book it? You must be joking.",
    ],
)
def test_a_yes_that_gainsays_the_read_back_books_nothing(answer):
    request = "book two seats from Boston to Denver on Friday at 7:30 am"
    assert not TypedCall("flights", request, answer).stored
