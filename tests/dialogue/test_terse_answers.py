"""Terse turns that mean what they say, and look-alikes that mean something else. Model-written."""

import pytest

from tests.support.typed import TypedCall

TABLE = ("restaurants", "a table for two at the Copper Pot on March 8 at 7 pm under Okafor")
FRIDAY = "2030-03-08"


@pytest.mark.parametrize(
    ("line", "said", "day"),
    [
        ("salon", "wash and cut on friday", FRIDAY),
        ("salon", "wash and cut next week", "~is 2030-03-11..2030-03-17"),
        ("salon", "shampoo and set on friday", FRIDAY),
        ("clinic", "stitches out on friday", FRIDAY),
        ("clinic", "mole removed friday", FRIDAY),
        ("clinic", "stop smoking clinic friday", FRIDAY),
        ("salon", "a haircut, I work fridays", "~not fridays"),
        ("salon", "a haircut, I'm away on friday", "~not fridays"),
        ("salon", "a trim, skip monday", "~not mondays"),
        ("salon", "a trim, mondays are bad", "~not mondays"),
    ],
)
def test_it_takes_some_word_to_rule_a_day_out(line, said, day):
    assert TypedCall(line, said).believed[0]["date"] == day


def test_the_no_of_a_day_is_not_that_of_the_service():
    believed = TypedCall("salon", "a haircut, friday is out").believed
    assert believed == [{"service": "haircut", "date": "~not fridays"}]


@pytest.mark.parametrize(
    "said", ["no", "nope", "nah", "no thanks", "not really", "no I don't", "um, no, not really"]
)
def test_a_no_to_having_a_preference_is_anyone(said):
    call = TypedCall("salon", "a haircut", said)
    assert (call.believed, call.asked) == ([{"service": "haircut", "stylist": "dontcare"}], "date")


@pytest.mark.parametrize(
    ("said", "believed"),
    [
        ("no, friday", {"service": "haircut", "stylist": "dontcare", "date": FRIDAY}),
        ("no, a trim", {"service": "trim"}),
        ("no that's wrong", {}),
        ("no, not a haircut", {}),
        ("no that's not what I said", {}),
    ],
)
def test_what_follows_the_no_says_what_it_is_to(said, believed):
    assert TypedCall("salon", "a haircut", said).believed == [believed]


@pytest.mark.parametrize(
    ("said", "lacking"),
    [
        ("wash and cut", "wash"),
        ("cut and wash please", "wash"),
        ("a haircut with a wash", "wash"),
        ("a haircut plus a quick shampoo", "shampoo"),
        ("shampoo and cut on friday", "shampoo"),
        ("cut and style", "style"),
        ("a haircut with a head massage", "massage"),
        ("my hair washed and a haircut", "hair washed"),
    ],
)
def test_what_goes_with_a_service_is_not_dropped_in_silence(said, lacking):
    call = TypedCall("salon", said)
    assert call.believed[0]["service"] == "haircut"
    assert f"don't have {lacking}" in call.text


def test_a_wash_suggests_no_haircut():
    call = TypedCall("salon", "my hair washed and a trim")
    assert "washed" in call.text
    assert "haircut" not in call.text


@pytest.mark.parametrize(
    "said",
    [
        "wash and blow dry",
        "wash, cut and blow dry",
        "a haircut with Nadia",
        "a haircut without a wash",
        "a dry cut",
        "a haircut, and I'll wash my hair first",
    ],
)
def test_nothing_is_lacking_in_these(said):
    assert "don't have" not in TypedCall("salon", said).text


@pytest.mark.parametrize(
    "said",
    [
        "a large with milk and a small",
        "a large and a small",
        "large and small",
        "large and small please",
        "a large one and a small one",
        "one large and one small",
    ],
)
def test_several_answers_go_to_the_items_in_turn(said):
    items = TypedCall("cafe", "a coffee and a tea", said).believed[1:]
    sizes = [(item["product"], item.get("size")) for item in items]
    assert sizes == [("drip coffee", "large"), ("black tea", "small")]


def test_a_size_that_is_put_right_is_one_answer():
    items = TypedCall("cafe", "a coffee and a tea", "a large, sorry a small").believed[1:]
    assert [item.get("size") for item in items] == ["small", None]


def test_more_answers_than_items_are_asked_about():
    call = TypedCall("cafe", "a coffee", "a large and a small")
    assert (call.believed[1:], call.asked) == ([{"product": "drip coffee"}], "size")


@pytest.mark.parametrize(
    "said", ["I meant 18", "no, 18", "no, I said eighteen", "it should be 18", "18 not 8", "18"]
)
def test_a_figure_that_can_only_be_the_day_is_the_day(said):
    call = TypedCall(*TABLE, said)
    assert (call.believed[0]["date"], call.believed[0]["guests"]) == ("2030-03-18", "2")
    assert "March 18" in call.text


def test_a_figure_that_may_be_either_is_asked_about():
    call = TypedCall(*TABLE)
    after = call.say("I meant 25")
    assert after.believed == call.believed
    assert "change" in after.text


@pytest.mark.parametrize("said", ["I meant 18 people", "no, for 18", "make it 18", "I meant 40"])
def test_a_party_that_is_too_large_is_still_told_so(said):
    assert "more than 12" in TypedCall(*TABLE, said).text


@pytest.mark.parametrize(
    ("said", "price"),
    [
        ("two of us fancy Italian on Friday", None),
        ("we really fancy the Copper Pot", None),
        ("somewhere fancy for two", "expensive"),
    ],
)
def test_a_verb_that_spells_a_value_is_none(said, price):
    assert TypedCall("restaurants", said).believed[0].get("price_range") == price
