"""Whole typed calls, each for a kind of fault that callers met. Model-written."""

import pytest

from offhook.acts import has
from offhook.languages import language_for
from offhook.languages.value_type import ANY_DAY, SlotLimits
from tests.support.typed import TypedCall


def test_the_following_sunday_counts_from_the_day_out():
    said = "Denver to Miami, out on the 19th and home again the following Sunday"
    believed = TypedCall("flights", said).believed[0]
    assert (believed["date"], believed["return_date"]) == ("2030-03-19", "2030-03-24")


def test_an_occasion_is_a_time_to_arrive_by():
    call = TypedCall("trains", "I've an exam in Riverside at ten tomorrow, coming from Newport")
    assert call.believed[0]["time"] == "~by 10:00, arriving"


@pytest.mark.parametrize(
    ("said", "tickets"), [("oh, Sam's just dropped out", "3"), ("so that's another two", "6")]
)
def test_the_party_changes_after_booking(said, tickets):
    call = TypedCall("trains", "book four tickets from Newport to Kingston Friday at 9 am", "yes")
    assert call.stored
    assert call.say(said).say("yes").stored.slots["tickets"] == tickets


def test_okay_takes_an_offer_but_commits_nothing():
    call = TypedCall("flights", "book one seat on the cheapest flight Boston to Denver on Friday")
    assert has(call.say("okay").turn.reply.acts, "read_back")
    assert not call.say("okay").say("okay").stored


def test_a_caller_without_the_proof_is_told_the_way_out():
    call = TypedCall("flights", "I need to change my flight", "I haven't got one")
    assert "start over" in call.text
    assert call.say("it's a new booking").asked == "origin"


def test_a_flats_number_takes_nothing_from_the_house():
    english = language_for("en")
    address = english.value_types["address"](SlotLimits())
    found = address.find(english.words("Flat 3, 52 Albert Road"), ANY_DAY)
    assert [match.value for match in found] == ["52 Albert Road, Flat 3"]


def test_a_comma_keeps_a_time_apart_from_a_count():
    believed = TypedCall(
        "restaurants", "the Copper Pot tomorrow, seven thirty, four people"
    ).believed[0]
    assert (believed["time"], believed["guests"]) == ("19:30", "4")


def test_the_one_in_the_evening_is_not_at_one():
    call = TypedCall(
        "flights", "book Boston to Denver on Friday", "any time", "the one in the evening"
    )
    assert "8:15 PM" in call.text and "1:00" not in call.text


def test_two_bounds_on_a_time_ask_for_no_return():
    call = TypedCall(
        "trains", "book Ashford to Lakewood tomorrow", "after ten, but it should go before three"
    )
    assert "return_time" not in call.believed[0]


@pytest.mark.parametrize("said", ["Six, six thirty, either one.", "half six, if there is one"])
def test_an_answer_to_the_time_is_no_date_and_no_one_oclock(said):
    believed = TypedCall("restaurants", "book the Copper Pot for tomorrow", said).believed[0]
    assert (believed["date"], believed["time"]) == ("2030-03-05", "18:30")


def test_an_offer_to_spell_is_no_part_of_the_name():
    table = "a table for two at the Copper Pot tomorrow at 7 pm"
    call = TypedCall("restaurants", table, "Nowak. I spell you: N, O, W, A, K.")
    assert call.believed[0]["name"] == "Nowak"


@pytest.mark.parametrize("lead", ["No. It's spelled", "No, you spell it", "No, it is written"])
def test_the_words_that_announce_a_spelling_are_no_part_of_the_name(lead):
    call = TypedCall("salon", "a haircut tomorrow at 3 pm", "Shimanski")
    assert call.say(f"{lead} S, Z, Y, M, A, N, S, K, I").believed[0]["name"] == "Szymanski"


@pytest.mark.parametrize(
    ("said", "count"),
    [
        ("Change the rice to just one portion", "1"),
        ("make the rice two portions please", "2"),
        ("change the pilau rice to three servings", "3"),
        ("how big is one portion", "8"),
    ],
)
def test_a_new_count_may_be_given_in_portions(said, count):
    order = "eight portions of pilau rice and a chicken korma"
    call = TypedCall("takeaway", order, "that's all", "collection", "7 pm", "John Smith", said)
    assert call.believed[1:] == [{"dish": "Pilau Rice", "count": count}, {"dish": "Chicken Korma"}]


@pytest.mark.parametrize("between", [(), ("that's all",), ("that's all", "to go")])
@pytest.mark.parametrize(
    "said",
    [
        "No, only one is decaf, the other is regular",
        "only one of them is decaf",
        "one is decaf and the other is not",
    ],
)
def test_an_option_that_only_one_has_is_taken_off_the_other(between, said):
    call = TypedCall("cafe", "two large decaf lattes", *between, said)
    latte = {"product": "latte", "size": "large", "count": "1"}
    assert call.believed[1:] == [{**latte, "caffeine": "decaf"}, latte]


def test_the_others_may_be_given_another_value_of_the_option():
    call = TypedCall("cafe", "three large lattes", "only one is large, the others are small")
    sizes = [(item["count"], item["size"]) for item in call.believed[1:]]
    assert sizes == [("1", "large"), ("2", "small")]
