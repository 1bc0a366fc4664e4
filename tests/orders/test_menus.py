"""Typed calls to a line with a full menu. The bundled takeaway's scripts have whole calls."""

from collections import Counter
from datetime import datetime
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from offhook.acts import Hypothesis
from offhook.authoring.scripts import Rehearsal, Script, Step
from offhook.dialogue.tasks.menu import Menu
from offhook.dialogue.tasks.menus.deals import Deals
from offhook.turn import Answer, Said
from tests.support.domains import written
from tests.support.menus import DOMAIN, MENU
from tests.support.typed import TypedCall, line


@pytest.fixture(scope="module")
def wok(tmp_path_factory):
    return line(written(tmp_path_factory.mktemp("menus") / "wok", DOMAIN, menu=MENU))


class Call:
    def __init__(self, conversation, *turns, at="18:00"):
        now = datetime.fromisoformat(f"2030-03-04 {at}")
        script = Script(name="", now=now, turns=(Step(say=""),))
        self._call, self._line = Rehearsal(conversation, script, lambda _: Answer()), conversation
        self.say(*turns)

    def say(self, *turns):
        for words in turns:
            played = list(self._call.play(Said((Hypothesis(words),))))
            self.stored = next((turn.commit for turn in played if turn.commit), None)
            self.text = played[-1].reply.text
        return self

    @property
    def order(self):
        menu = Menu(self._line.domain, self._line.domain.tasks["order"].items)
        items = map(menu.values, self._call.turn.state.dialogue.items.values())
        return [f"{item['count']} {item.get('dish')}" for item in items]


@pytest.mark.parametrize(
    ("words", "order"),
    [
        ("number 24", ["1 Chow Mein"]),
        ("two number elevens", ["2 Sweet & Sour Chicken w/ Fried Rice"]),
        ("a 24 and a 32", ["1 Chow Mein", "1 Fried Rice"]),
        ("24, 30 and 31 please", ["1 Chow Mein", "1 Chips", "1 Boiled Rice"]),
        ("eleven and thirty please", ["1 Sweet & Sour Chicken w/ Fried Rice", "1 Chips"]),
        ("three rice, two fried and a boiled", ["2 Fried Rice", "1 Boiled Rice"]),
        ("I had the roast duck last week, so a chow mein", ["1 Chow Mein"]),
        ("numbers 1 and 3", ["1 Spring Roll (V)", "1 Wings (8)"]),
        ("three number twos and 2 x 30", ["3 Wings (4)", "2 Chips"]),
        ("two 24s and three of the 30", ["2 Chow Mein", "3 Chips"]),
        ("a no. 23a", ["1 Curry Beef/Pork w/ Rice"]),
        ("number one hundred and twenty", ["1 Lunch Box"]),
        ("number a hundred and twenty", ["1 Lunch Box"]),
        ("number 24, the chow mein", ["1 Chow Mein"]),
        ("eleven spring rolls", ["11 Spring Roll (V)"]),
        ("two chow meins, one large one regular", ["1 Chow Mein", "1 Chow Mein"]),
        ("a sweet and sour chicken", ["1 Sweet & Sour Chicken w/ Fried Rice"]),
        ("sweet and sour chicken with fried rice", ["1 Sweet & Sour Chicken w/ Fried Rice"]),
        ("a chow mein with chips", ["1 Chow Mein", "1 Chips"]),
        ("a roast duck with chips", ["1 Roast Duck"]),
        ("a spring roll for starters", ["1 Spring Roll (V)"]),
    ],
)
def test_dishes_are_found_by_number_and_name(wok, words, order):
    assert Call(wok, words).order == order


@pytest.mark.parametrize(
    ("words", "order"),
    [
        ("make it three", ["1 Chow Mein", "3 Chips"]),
        ("take off number 24", ["1 Chips"]),
        ("change the 30 to a 31", ["1 Chow Mein", "1 Boiled Rice"]),
        ("take off the 24", ["1 Chips"]),
        ("I'll pay cash, I've only got a thirty", ["1 Chow Mein", "1 Chips"]),
        ("no, the boiled rice", ["1 Chow Mein", "1 Boiled Rice"]),
        ("leave the chips, we've got some in", ["1 Chow Mein"]),
        ("no, I'll stick with the chips", ["1 Chow Mein", "1 Chips"]),
        ("no rice, just a roast duck", ["1 Chow Mein", "1 Chips", "1 Roast Duck"]),
        ("ring the bell twice", ["1 Chow Mein", "1 Chips"]),
        ("and a number 99", ["1 Chow Mein", "1 Chips"]),
        ("what sides do you have", ["1 Chow Mein", "1 Chips"]),
    ],
)
def test_an_order_is_changed_by_numbers_and_not_by_questions(wok, words, order):
    assert Call(wok, "a 24 and a 30", words).order == order


def test_several_of_a_kind_are_named_one_by_one(wok):
    call = Call(wok, "three rice", "a boiled rice")
    assert call.order == ["1 Boiled Rice", "2 None"]
    assert call.say("fried").order == ["1 Boiled Rice", "2 Fried Rice"]


@pytest.mark.parametrize(
    ("words", "time"),
    [
        ("I'm forty minutes away", "6:40"),
        ("I'll be there in thirty", "6:30"),
        ("not before eight", "8:00"),
    ],
)
def test_a_time_may_be_a_wait_or_a_bound(wok, words, time):
    assert (
        f"collection, {time} PM."
        in Call(wok, "a chow mein for collection", "that's all", words).text
    )


def test_the_order_so_far_is_told(wok):
    assert "nothing in your order" in Call(wok, "what have I ordered").text
    assert "Chips" in Call(wok, "chips", "a 31", "can you read my order back").text


def test_a_word_beside_a_slash_is_not_lost(wok):
    call = Call(wok, "a curry pork with rice and a satay tofu", "that's all", "collection", "8 pm")
    stored = call.say("yes").stored
    assert stored.items[0]["meat"] == "pork"
    assert stored.slots["note"] == "tofu for the Satay Lamb/Tofu"


def test_a_choice_is_asked_for_and_priced(wok):
    call = Call(wok, "a roast duck")
    assert "chips, or noodles" in call.text
    assert "£10.50" in call.say("noodles", "how much is that").text
    assert Call(wok, "a roast duck", "chips").order == ["1 Roast Duck"]


def test_a_total_waits_for_what_is_missing(wok):
    call = Call(wok, "a chow mein and a roast duck", "how much is that")
    assert "£" not in call.text
    assert "£16" in call.say("chips").text


@pytest.mark.parametrize(
    ("dishes", "postcode", "fee", "total"),
    [
        ("two", "LS6 2AB", "2", "14"),
        ("two", "LS16 5JT", "3.50", "15.50"),
        ("five", "LS6 2AB", "0", "30"),
    ],
)
def test_the_total_holds_the_fee_of_the_postcode(wok, dishes, postcode, fee, total):
    call = Call(wok, f"{dishes} chow meins", "that's all", "delivery", postcode, "8 pm")
    assert f"£{total}." in call.text
    slots = call.say("yes").stored.slots
    assert (slots["delivery_fee"], slots["total"], slots["currency"]) == (fee, total, "GBP")


def test_a_fee_that_is_not_yet_known_is_said_to_be_missing(wok):
    call = Call(wok, "two chow meins for delivery", "how much is that")
    assert "£12. A delivery may cost more." in call.text
    assert "between £2 and £3.50" in call.say("how much is delivery").text


def test_a_change_keeps_to_the_minimum(wok):
    call = Call(wok, "two chow meins and chips", "that's all", "delivery", "LS6 2AB", "8 pm", "yes")
    assert "£8 short" in call.say("take off the chow mein").text
    assert call.say("yes").stored is None


def test_a_postcode_outside_the_area_can_be_put_right(wok):
    call = Call(wok, "two chow meins", "that's all", "delivery", "LS9 2AB")
    assert "don't deliver" in call.text
    assert call.say("no, it's LS6 2AB", "8 pm", "yes").stored.slots["postcode"] == "LS6 2AB"


@pytest.mark.parametrize(
    ("at", "words", "time"),
    [
        ("18:02", "as soon as possible", "18:25"),
        ("18:02", "half an hour", "18:32"),
        ("18:02", "ten past six", "18:25"),
        ("18:02", "half nine", "21:30"),
        ("10:00", "whenever it's ready", "12:20"),
        ("23:50", "as soon as you can", "00:10"),
    ],
)
def test_the_time_allows_for_getting_it_ready(wok, at, words, time):
    call = Call(wok, "a chow mein", "that's all", "collection", words, "yes", at=at)
    assert call.stored.slots["time"] == time


def test_the_soonest_time_follows_a_change_to_delivery(wok):
    call = Call(wok, "two chow meins", "that's all", "collection", "as soon as possible")
    assert call.say("no, for delivery", "LS6 2AB", "yes").stored.slots["time"] == "18:45"


def test_after_the_last_order_the_next_opening_is_offered(wok):
    call = Call(wok, "a chow mein", at="00:50")
    assert "12:20" in call.say("that's all", "collection", "as soon as possible").text


def test_a_deal_covers_only_its_parts(wok):
    call = Call(wok, "a lunch box", "two large chow meins", "chips", "and a spring roll")
    stored = call.say("that's all", "collection", "8 pm", "yes").stored
    assert [(item["dish"], item["total"], "part_of" in item) for item in stored.items] == [
        ("Lunch Box", "10", False),
        ("Chow Mein", "1.50", True),
        ("Chips", "0", True),
        ("Chow Mein", "7.50", False),
        ("Spring Roll (V)", "1.50", False),
    ]
    assert call.say("and a boiled rice", "yes").stored.slots["total"] == "22.50"


def test_a_deal_takes_in_earlier_dishes_only_when_told_to(wok):
    assert "Lunch Box" in Call(wok, "a chow mein and chips", "and a lunch box").text.split(".")[1]
    for turns in (
        ["a chow mein and chips", "make that a lunch box"],
        ["a 24 and chips as a lunch box"],
    ):
        assert "£10." in Call(wok, *turns, "how much is that").text


def test_a_deal_that_is_taken_off_takes_its_parts(wok):
    call = Call(wok, "a lunch box", "a chow mein", "two chips", "cancel the lunch box")
    assert call.order == ["1 Chips"]


DISHES = ["Lunch Box", "Spring Roll (V)", "Chow Mein", "Satay Lamb/Tofu", "Chips", "Fried Rice"]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(DISHES), st.integers(1, 4)), max_size=8))
def test_deals_lose_no_dish_and_raise_no_price(wok, ordered):
    menu = Menu(wok.domain, wok.domain.tasks["order"].items)
    items = {n: {"dish": dish, "count": str(count)} for n, (dish, count) in enumerate(ordered)}
    deals = Deals(menu, items)
    priced = list(deals.priced())

    def tally(each):
        return Counter(item["dish"] for item in each for _ in range(int(item["count"])))

    def cost(each):
        return sum(Decimal(item["total"]) for item in each)

    assert tally(priced) == tally(items.values())
    saved = sum(saving for _, saving in deals.savings())
    assert 0 <= cost(priced) - saved <= cost(map(menu.priced, items.values()))


@pytest.mark.parametrize(
    ("turns", "heard", "not_heard"),
    [
        (["flat whites for me and my wife"], "2 flat whites", "a flat"),
        (["I've had two coffees already, so a small green tea"], "a small green tea", "coffee"),
        (["a small latte without the caffeine"], "decaf latte", "note"),
        (["a small tea with a wee drop of honey, not too much"], "light honey", "no honey"),
        (["some muffins"], "How many", "a blueberry"),
        (["a small latte and a small mocha", "Mine's decaf, the latte"], "decaf latte", "mocha"),
        (
            ["a small latte and a cookie", "No, honey, no cookies", "what's in it"],
            "espresso",
            "honey",
        ),
        (["a small latte to go", "No, honey, that's all"], "a small latte, to go", "honey"),
        (["a small latte", "that's all", "Sam"], "take it away", "sam"),
    ],
)
def test_everyday_words_in_a_cafe(turns, heard, not_heard):
    text = TypedCall("cafe", *turns).text
    assert heard in text
    assert not_heard not in text
