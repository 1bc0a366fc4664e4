"""What is said after an order is placed changes that order, or is said to be a separate one."""

from pathlib import Path

import pytest

from offhook.dialogue.tasks.stored import Stored
from offhook.domain.loading import load_domain
from tests.support.acted import REFERENCE, ActedCall
from tests.support.needs import ROOT
from tests.support.typed import TypedCall

TAKEAWAY = Path(__file__).with_name("takeaway")
SEPARATE = "the earlier one still stands"


@pytest.fixture(scope="module")
def placed():
    call = TypedCall("cafe", "a small latte and a cookie to go, that's all", "yes")
    assert call.stored
    return call


def products(commit):
    return [item["product"].split()[-1] for item in commit.items]


@pytest.mark.parametrize(
    "said",
    [
        "add a muffin to that",
        "oh, and a muffin",
        "can I have a muffin as well",
        "sorry, I forgot the muffin",
        "could you throw in a muffin",
        "I'd also like a muffin",
        "put a muffin on my order",
        "I'll have a muffin with that",
    ],
)
def test_an_addition_changes_the_order(placed, said):
    asked = placed.say(said)
    assert not asked.stored
    assert all(name in asked.text for name in ("latte", "cookie", "muffin"))
    stored = asked.say("yes").stored
    assert (stored.replaces, products(stored)) == (REFERENCE, ["latte", "cookie", "muffin"])


@pytest.mark.parametrize(
    ("said", "now"),
    [
        ("oh, make the latte a large", "a large latte"),
        ("could that be with oat milk", "latte with oat milk"),
        ("actually I'll have it here", "for here"),
        ("swap the cookie for a croissant", "latte, and a croissant"),
        ("drop the cookie", "a small latte, to go"),
        ("the same again", "2 small lattes, and 2 chocolate chip cookies"),
    ],
)
def test_so_does_a_change(placed, said, now):
    asked = placed.say(said)
    assert now in asked.text
    assert asked.say("yes").stored.replaces == REFERENCE


def test_a_change_that_is_refused_stores_nothing(placed):
    left = placed.say("add a muffin to that").say("no, leave it as it is")
    assert not left.stored and "leave it as it is" in left.text


@pytest.mark.parametrize(
    "said", ["a muffin please", "I'd like a muffin", "and a muffin, as a separate order"]
)
def test_anything_else_is_said_to_be_a_separate_order(placed, said):
    call = placed.say(said)
    assert SEPARATE in call.text
    stored = call.say("to go, that's all").say("yes").stored
    assert (stored.replaces, products(stored)) == (None, ["muffin"])


def test_so_it_is_after_a_turn_that_orders_nothing(placed):
    assert SEPARATE in placed.say("yes").say("a muffin").text


@pytest.mark.parametrize("said", ["no, put it on the same order", "add it to my first order"])
def test_a_separate_order_can_join_the_first(placed, said):
    stored = placed.say("a muffin please").say(said).say("yes").stored
    assert (stored.replaces, products(stored)) == (REFERENCE, ["latte", "cookie", "muffin"])


@pytest.mark.parametrize("said", ["add chips to that", "and chips", "add chips to my order"])
def test_a_line_that_cannot_change_orders_says_that_it_is_a_separate_one(said):
    call = TypedCall(TAKEAWAY, "a lamb bhuna, that's all", "seven pm", "yes")
    assert call.stored
    text = call.say(said).text
    assert SEPARATE in text and "chips" in text


def test_an_addition_to_an_order_in_the_making_is_no_change():
    call = TypedCall("cafe", "and a cookie", "add a muffin to that", "to go, that's all", "yes")
    assert (call.stored.replaces, products(call.stored)) == (None, ["cookie", "muffin"])


def test_the_cafe_has_short_numbers_and_leaves_an_earlier_calls_order_alone():
    cafe = load_domain(ROOT / "models" / "cafe")
    assert Stored(cafe).has_order_number("order")
    call = ActedCall(cafe).say("", intent="cancel")
    assert "only_this_call" in call.kinds
    assert not call.queries
