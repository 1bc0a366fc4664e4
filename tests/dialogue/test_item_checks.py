"""A spoken order that may have been misheard: its checks, its mending, and giving up."""

from itertools import pairwise

import pytest

from offhook.dialogue.policy.rules import Rules
from offhook.domain.loading import load_domain
from offhook_server.lines.cache import find_domain
from tests.support.acted import ActedCall, hear

CAFE = load_domain(find_domain("cafe"))
LATTE = "(product=latte)#1 (size=large)#1 (temperature=iced)#1 (milk=oat milk)#1"
COOKIE = "(product=chocolate chip cookie)#2"


def spoken(*turns):
    call = ActedCall(CAFE, policy=Rules(check_item_below=0.75))
    for turn in turns:
        hear(call, (turn, 0.95))
    return call


def order(call):
    state = call.decision.state
    return list(call.manager.tasks["order"].items(state).values())


def names(call):
    return [item.get("product") for item in order(call)]


@pytest.fixture
def checking():
    return spoken(f"{LATTE} {COOKIE}", "negate")


def test_a_long_item_is_checked_whole_once_and_a_short_sure_one_never(checking):
    assert checking.kinds == ["check_item"]
    assert checking.text.endswith("a large iced latte with oat milk?")
    assert not checking.say("affirm").decision.commit
    assert checking.asked == "service"
    assert checking.say("(service=to go)").read_back


def test_a_typed_order_gets_no_check():
    call = ActedCall(CAFE, policy=Rules(check_item_below=1.1, items_at_once=True))
    assert call.say(LATTE).say("negate").say("(service=to go)").read_back


@pytest.mark.parametrize(
    "answer", [["negate (product=espresso)#1"], ["negate", "(product=espresso)#1"]]
)
def test_a_doubtful_item_is_checked_and_its_correction_replaces_it(answer):
    call = ActedCall(CAFE, policy=Rules(items_at_once=True))
    assert hear(call, ("(product=croissant)#1", 0.5)).kinds == ["check_item"]
    for turn in answer:
        call.say(turn)
    assert names(call) == ["espresso"]


def test_a_bare_no_changes_nothing_and_what_follows_is_about_that_item():
    call = spoken(f"{LATTE} (product=mocha)#2 (size=small)#2", "negate")
    before = order(call)
    assert call.say("negate").kinds == ["which_slot"] and order(call) == before
    call.say("(milk=soy milk)#1")
    assert [item.get("milk") for item in order(call)] == ["soy milk", None]


def test_a_yes_with_another_of_the_same_adds_it(checking):
    checking.say("affirm (product=latte)#1 (size=small)#1")
    assert names(checking) == ["latte", "chocolate chip cookie", "latte"]


def test_an_item_that_is_taken_off_at_its_check_leaves_room_for_the_right_one(checking):
    assert checking.say("negate remove(product=latte)#1").kinds == ["removed", "more_items"]


def test_starting_afresh_at_a_check_leaves_the_other_items(checking):
    checking.say("negate remove#1 refer(=all)#1 (product=espresso)#2 (product=croissant)#3")
    assert names(checking) == ["chocolate chip cookie", "espresso", "croissant"]


def test_an_item_that_was_faintly_heard_keeps_its_options():
    call = hear(ActedCall(CAFE), ("(product=espresso)#1 (caffeine=decaf)#1 (count=2)#1", 0.3))
    assert order(call) == [{"product": "espresso", "caffeine": "decaf", "count": "2"}]


def test_no_wish_for_an_option_is_not_asked_about():
    call = spoken(LATTE, "refer(product=latte)#1 (temperature=dontcare)#1")
    assert call.asked is None and "temperature" not in order(call)[0]


def test_options_that_suit_nothing_in_the_order_belong_to_an_item_that_was_lost():
    call = spoken(COOKIE, "(temperature=iced)#1 (milk=oat milk)#1")
    assert call.asked == "product" and "not_for_item" not in call.kinds
    assert order(call.say("(product=espresso)#1"))[1]["milk"] == "oat milk"


def test_an_item_that_got_no_answer_is_not_doubled_when_the_order_is_said_again():
    call = spoken(f"(size=large)#1 (temperature=iced)#1 {COOKIE}", f"{LATTE} {COOKIE}")
    assert names(call) == ["latte", "chocolate chip cookie"]


def test_a_change_is_about_the_namesake_that_needs_it():
    call = spoken("(product=croissant)#1 (count=9)#1 (product=croissant)#2 (served=warmed)#2")
    call.say("refer(product=croissant)#1 (count=1)#1")
    assert [item["count"] for item in order(call)] == ["1", "1"]


@pytest.mark.parametrize(
    "attempt",
    [
        ["negate (product={new})#1"],
        ["remove(product={old})#1", "(product={new})#1"],
        ["negate remove#1 refer(=all)#1 (product={new})#2 (product=croissant)#3"],
        ["negate (product=espresso)#1"],
    ],
)
def test_an_order_that_is_misheard_three_times_goes_to_a_person(attempt):
    heard = ["espresso", "cortado", "macchiato", "flat white"]
    call = spoken("(product=espresso)#1")
    for old, new in pairwise(heard):
        assert not call.decision.hand_over
        for turn in attempt:
            if not call.decision.hand_over:
                hear(call, (turn.format(old=old, new=new), 0.95))
    assert call.decision.hand_over.reason == "misunderstood"


def test_one_mistake_in_each_of_many_items_is_no_reason_to_give_up():
    call = spoken()
    for name in ("latte", "mocha", "americano", "cappuccino"):
        hear(call, (f"(product={name})#1 (size=small)#1", 0.95))
        assert not hear(call, ("negate (size=large)#1", 0.95)).decision.hand_over
    for name in ("latte", "mocha", "americano"):
        assert not hear(call, (f"remove(product={name})#1", 0.95)).decision.hand_over
    assert names(call) == ["cappuccino"]


def test_an_item_that_is_named_with_no_change_is_checked_at_once():
    call = ActedCall(CAFE, policy=Rules(check_item_below=0.0))
    call.say("(product=espresso)#1")
    assert hear(call, ("refer(product=espresso)#1", 0.99)).kinds == ["check_item"]


def test_a_check_of_an_item_that_got_no_answer_is_made_again():
    call = ActedCall(CAFE, policy=Rules(check_item_below=1.1, items_at_once=True))
    assert hear(call, (LATTE, 0.99)).kinds == ["check_item"]
    call.manager = ActedCall(CAFE, policy=Rules(check_item_below=0.0)).manager
    assert hear(call, ("", 0.99)).kinds == ["not_understood", "check_item"]


def test_a_third_no_that_adds_an_option_is_heard_out():
    call = ActedCall(CAFE, policy=Rules(check_item_below=0.0))
    call.say("(product=espresso)#1").say("that_is_all (service=to go)")
    for _ in range(2):
        assert call.say("negate").say("(service=to go)").read_back
    call.say("negate refer(product=espresso)#1 (caffeine=decaf)#1")
    assert call.read_back.items[0]["caffeine"] == "decaf"


def test_an_item_that_turns_up_in_a_finished_order_is_checked_by_itself():
    call = spoken("(product=croissant)#1", "negate", "(service=to go)")
    assert hear(call, ("(product=espresso)#1", 0.99)).kinds == ["check_item"]


def test_naming_an_item_that_was_lost_takes_nothing_back():
    call = spoken("(temperature=hot)#1 (count=3)#1", "(product=cortado)#1")
    assert names(call) == ["cortado"] and not call.decision.state.retractions


def test_an_item_is_as_clear_as_the_least_clear_turn_that_told_of_it():
    call = hear(ActedCall(CAFE), ("(product=latte)#1", 0.7))
    assert hear(call, ("(size=large)#1", 0.99)).decision.state.clarity == {1: 0.7}
