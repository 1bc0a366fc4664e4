from dataclasses import replace
from datetime import datetime

import pytest

from offhook.turn import Answer, Booking
from tests.support.acted import REFERENCE, ActedCall
from tests.support.domains import sample

TWO_ITEMS = "(dish=margherita)#1 (size=large)#1 (count=2)#2 (dish=cola)#2"
MARGHERITA = {"dish": "margherita", "size": "large", "crust": "thin", "count": "1"}
COLAS = {"dish": "cola", "count": "2"}


@pytest.fixture
def call():
    return ActedCall(sample("pizzeria"))


@pytest.fixture
def ordered(call):
    return call.say(TWO_ITEMS).say("negate").say("(method=collection)")


def plain(commit):
    return [{n: v for n, v in item.items() if n not in ("price", "total")} for item in commit.items]


def test_several_items_in_one_breath_are_priced_and_stored(ordered):
    commit = ordered.say("affirm").decision.commit
    assert plain(commit) == [MARGHERITA, COLAS]
    assert commit.slots == {"method": "collection", "total": "14", "currency": "USD"}


def test_only_what_the_menu_leaves_open_is_asked(call):
    assert call.say("(dish=calzone)#1 (dish=margherita)#2").asked == "size"
    call.say("(size=small)").say("negate").say("(method=collection)")
    assert [item["size"] for item in call.read_back.items] == ["large", "small"]


@pytest.mark.parametrize(
    ("change", "items"),
    [
        ("refer(dish=margherita)#1 (size=small)#1", [{**MARGHERITA, "size": "small"}, COLAS]),
        ("affirm (size=small)", [{**MARGHERITA, "size": "small"}, COLAS]),
        ("remove(dish=cola)#1", [MARGHERITA]),
        ("negate (dish=cola)#1 (count=3)#1", [MARGHERITA, {**COLAS, "count": "3"}]),
        ("affirm (dish=cola)#1", [MARGHERITA, {**COLAS, "count": "3"}]),
        (
            "refer(dish=margherita)#1 (dish=calzone)#1",
            [{**MARGHERITA, "dish": "calzone"}, COLAS],
        ),
    ],
)
def test_a_change_touches_one_item_and_is_read_back(ordered, change, items):
    assert not ordered.say(change).decision.commit
    assert plain(ordered.read_back) == items


def test_a_list_slot_takes_additions_and_refusals(ordered):
    ordered.say("refer(dish=margherita)#1 (toppings=olives)#1 deny(toppings=onions)#1")
    pizza = ordered.read_back.items[0]
    assert (pizza["toppings"], pizza["price"]) == ("olives, no onions", "10.50")
    assert "no onions" in ordered.text
    ordered.say("deny(toppings=olives)")
    assert ordered.read_back.items[0]["toppings"] == "no onions"


def test_removing_what_was_not_ordered_changes_nothing(ordered):
    assert "not_ordered" in ordered.say("remove(dish=calzone)#1").kinds
    assert plain(ordered.read_back) == [MARGHERITA, COLAS]


@pytest.mark.parametrize(
    ("order", "objection", "asked"),
    [
        ("(dish=diavola)#1", "sold_out", "dish"),
        ("(dish=marinara)#1 (size=large)#1", "sold_out", "size"),
        ("(dish=calzone)#1 (size=small)#1", "not_for_item", None),
        ("(dish=cola)#1 (crust=thick)#1", "not_for_item", None),
        ("(dish=cola)#1 (count=50)#1", "too_large", "count"),
    ],
)
def test_what_cannot_be_had_is_refused(call, order, objection, asked):
    assert objection in call.say(order).kinds
    assert call.asked == asked


def test_a_question_about_an_item_orders_nothing(call):
    call.say("request(price) (dish=cola)")
    assert "$2" in call.text
    assert not call.decision.state.items


def test_a_conditional_slot_is_asked_only_where_it_applies(call):
    assert call.say(TWO_ITEMS).say("negate").say("(method=delivery)").asked == "street"
    call.say("(street=12 Baker Street)").say("negate (method=collection)")
    assert "street" not in call.read_back.slots


def test_an_address_that_was_wrong_is_spelled(call):
    call.say(TWO_ITEMS).say("negate").say("(method=delivery)").say("(street=12 Bacon Street)")
    assert call.say("change(street)").kinds == ["spell_address"]


def test_no_order_is_taken_out_of_hours():
    call = ActedCall(sample("pizzeria"), now=datetime(2030, 3, 4, 19, 0))
    assert "closed_now" in call.say(TWO_ITEMS).kinds
    assert not call.decision.state.items


def test_the_line_comes_back_to_an_order_that_was_set_aside(call):
    call.say(TWO_ITEMS).say("(day=2030-03-05) (time=19:00) (guests=2)", intent="reserve")
    assert call.say("affirm").decision.commit.task == "reserve"
    assert "resume" in call.settle().kinds
    assert plain(call.say("negate").say("(method=collection)").read_back) == [MARGHERITA, COLAS]


def test_an_earlier_order_is_changed_by_its_reference():
    booking = Booking(REFERENCE, {"method": "collection"}, (MARGHERITA, COLAS))
    call = ActedCall(sample("pizzeria"), lambda query: Answer(bookings=(booking,)))
    call.say("", intent="change_order").say(f"(reference={REFERENCE})")
    commit = call.say("remove(dish=cola)#1").say("affirm").decision.commit
    assert (commit.task, commit.replaces, plain(commit)) == ("order", REFERENCE, [MARGHERITA])


def test_cancel_in_mid_order_drops_it_and_asks_for_no_proof(ordered):
    assert "draft_dropped" in ordered.say("", intent="cancel_order").kinds
    assert not ordered.queries


def test_goodbye_at_anything_else_does_not_lose_the_order(call):
    assert call.say(TWO_ITEMS).say("thankyou bye").asked == "method"


def test_an_endless_order_goes_to_a_person(ordered):
    state = ordered.decision.state
    # Like items become one only once the order is complete.
    crowded = replace(state, items=dict.fromkeys(range(1, 21), state.items[2]), ordered_all=False)
    ordered.decision = replace(ordered.decision, state=crowded)
    assert ordered.say("(dish=cola)#1").decision.hand_over.reason == "too_much"
