"""Each kind of misreading in an order, in several wordings. The rows are in siblings.txt."""

import re
from pathlib import Path

import pytest

from tests.support.typed import TypedCall, line

HERE = Path(__file__).parent
LINES = {"cafe": "cafe", "tandoori": "takeaway", "takeaway": HERE / "takeaway"}
ROW = re.compile(r"(\w+): (.+) =>(.*?)(?: note (.+?))?(?: ~ (.+))?")
ROWS = [row for row in (HERE / "siblings.txt").read_text().splitlines() if row[:1].isalpha()]


def words(items):
    """In any order, and with a count of one left out."""
    return sorted(
        sorted(set(re.findall(r"[\w?-]+", item.lower())) - {"1"}) for item in items if item
    )


def order_of(call, name):
    dialogue = call.turn.state.dialogue
    task = line(name)._own[0].tasks["order"]
    items = task.items(dialogue).values()
    # The bundled takeaway's usual portion goes unsaid.
    items = [{slot: v for slot, v in item.items() if v != "regular"} for item in items]
    return [" ".join({task.menu.head: "?", **item}.values()) for item in items]


@pytest.mark.parametrize("row", ROWS)
def test_the_order_is_what_was_meant(row):
    name, turns, order, note, reply = ROW.fullmatch(row).groups("")
    call = TypedCall(LINES[name], *turns.split(" / "))
    assert words(order_of(call, LINES[name])) == words(order.strip().split(";")), call.text
    assert reply in call.text
    assert not call.note if note == "-" else note in call.note


@pytest.mark.parametrize(
    "turn",
    [
        "we're on our way over from the dentist, so a cortado for me",
        "we've just finished a ten k and we're starving, four muffins please",
        "can I do a triple espresso, I've got finals",
        "I'm just round the corner, could you have a flat white ready",
    ],
)
def test_a_story_beside_an_order_is_no_note(turn):
    assert not TypedCall("cafe", turn).note


@pytest.mark.parametrize(
    "turns",
    [
        ("a muffin and a mocha", "drop the mober"),
        ("a small latte", "cancel the grissom"),
        ("a medium mocha", "and a medium light hay with oat milk"),
    ],
)
def test_a_misheard_item_is_no_note(turns):
    assert not TypedCall("cafe", *turns).note


@pytest.mark.parametrize(
    "answer",
    [
        "Only small ones, we're not camels.",
        "small, I'm not a camel",
        "small ones, we're not elephants",
        "small, I'm no glutton",
        "small please, we are not millionaires",
        "small, she's not a lumberjack",
        "small, I'm not greedy",
        "small, we're not Americans",
        "small, they're not giants",
        "small, I'm not made of money",
        "small, or I'll be up all night",
        "small, doctor's orders",
        "small, my bladder isn't what it was",
        "just small, we're pensioners, not rugby players",
        "small, it's not a swimming pool I'm after",
        "small, I'm watching my figure",
        "small, don't tell my wife",
        "small, I'm sweet enough",
        "small ones, we're not thirsty",
        "small, I am not an athlete",
    ],
)
def test_a_joke_beside_an_answer_is_no_note(answer):
    call = TypedCall("cafe", "a tea", answer)
    assert (words(order_of(call, "cafe")), call.note) == (words(["small black tea"]), "")
    assert "Sorry" not in call.text


def test_an_order_that_is_given_again_and_again_goes_to_a_person():
    again = ("a cortado and a muffin", "an espresso and a cookie", "a macchiato and a croissant")
    call = TypedCall("cafe", "a flat white", *(f"no, I said {order}" for order in again))
    assert "needs a person" in call.text


def test_a_request_with_its_reason_is_one_note():
    call = TypedCall(
        "takeaway", "a chicken jalfrezi but leave the peppers out, they don't agree with me"
    )
    assert call.note == "leave the peppers out, they don't agree with me (for the Chicken Jalfrezi)"


def test_a_sum_of_money_is_no_dish():
    assert "Sorry" not in TypedCall("takeaway", "a raita", "thirty pence! add a poppadom").text


def test_a_deal_is_ordered_with_we_will_do():
    assert "Got it, a Meal for Two" in TypedCall("takeaway", "we'll do the meal for two").text
