"""Whoever asks to cancel or change hears what now stands, and nothing false of any booking."""

from dataclasses import replace
from datetime import datetime

import pytest

from offhook.acts import Amendment
from offhook.turn import Answer, Booking, Refusal
from tests.support.acted import REFERENCE, ActedCall
from tests.support.domains import sample

PROOF = "(born=1980-05-02) (phone=5550100123)"
NEW_VISIT = f"(treatment=check-up) (day=2030-03-07) (time=09:00) {PROOF}"
VISIT = Booking(
    REFERENCE,
    {
        "treatment": "check-up",
        "day": "2030-03-05",
        "time": "09:00",
        "born": "1980-05-02",
        "phone": "5550100123",
    },
)
CANCEL, CHANGE = Amendment("cancel"), Amendment("change")


def patient(*bookings, **options):
    return ActedCall(sample("dentist"), lambda query: Answer(bookings=bookings), **options)


def with_a_table():
    """The pizzeria can cancel and change orders, but not tables."""
    table = "(day=2030-03-05) (time=19:00) (guests=4)"
    return ActedCall(sample("pizzeria")).say(table, intent="reserve").say("affirm").settle()


@pytest.mark.parametrize(("asked", "told"), [(CANCEL, "cannot_cancel"), (CHANGE, "cannot_change")])
@pytest.mark.parametrize("read_as", ["restart", "", "(time=20:00)"])
def test_a_line_that_cannot_says_that_the_booking_stands(asked, told, read_as):
    call = with_a_table().say(read_as, amendment=asked)
    assert (call.kinds[0], call.kinds[-1]) == (told, "reqmore")


def test_starting_over_says_that_the_booking_stands():
    assert with_a_table().say("restart").kinds[:2] == ["restart", "still_stands"]


@pytest.mark.parametrize("way_out", ["restart", "bye", "operator"])
@pytest.mark.parametrize("intent", ["cancel", "move"])
@pytest.mark.parametrize("proof", ["", PROOF])
def test_leaving_a_cancellation_or_change_unfinished_says_so(way_out, intent, proof):
    call = patient(VISIT).say(proof, intent=intent).say(way_out)
    assert {"still_stands", "untouched"} & {*call.kinds}


def test_turning_to_another_task_says_that_nothing_was_cancelled():
    assert "still_stands" in patient(VISIT).say(PROOF, intent="cancel").say("", "book").kinds


@pytest.mark.parametrize(("asked", "intent"), [(CANCEL, None), (None, "cancel"), (CHANGE, None)])
def test_what_seemed_a_new_booking_may_have_been_an_earlier_one(asked, intent):
    call = (
        patient(VISIT).say("(treatment=check-up)", intent="book").say("", intent, amendment=asked)
    )
    assert call.kinds[-1] in ("cancel_earlier", "change_earlier")
    assert call.say("affirm").asked == "born"
    assert "booking" in call.say(PROOF).kinds


def test_a_correction_is_no_cancellation():
    call = patient().say("(treatment=check-up)").say("(treatment=cleaning)", amendment=CANCEL)
    assert call.asked == "day"


def test_a_change_can_become_a_cancellation_or_be_left():
    call = patient(VISIT).say(PROOF, intent="move").say("(time=15:00)")
    assert call.say("restart", amendment=CANCEL).kinds[-1] == "cancel_it"
    call.say("(time=15:00)", amendment=CHANGE)
    assert call.say("", amendment=replace(CHANGE, withdrawn=True)).kinds[0] == "stands"


@pytest.mark.parametrize("turns", [["(time=09:00)"], ["(time=15:00)", "negate (time=09:00)"]])
def test_a_change_that_changes_nothing_is_not_offered(turns):
    call = patient(VISIT).say(PROOF, intent="move")
    for turn in turns:
        call.say(turn)
    assert call.kinds[:2] == ["unchanged", "which_slot"]
    assert not call.say("affirm").decision.commit


@pytest.mark.parametrize(
    ("intent", "turns", "told"),
    [("cancel", [], "cancelled"), ("move", ["(time=15:00)"], "changed")],
)
def test_an_outcome_that_was_talked_over_is_told_again(intent, turns, told):
    call = patient(VISIT).say(PROOF, intent=intent)
    for turn in (*turns, "affirm"):
        call.say(turn)
    assert call.settle().say("thankyou bye", played=0).kinds == [told, "bye"]


def test_an_emergency_number_that_was_talked_over_is_told_again():
    assert patient().say("emergency").say("hello", played=0).kinds[0] == "emergency"


@pytest.mark.parametrize(("intent", "asks"), [("cancel", "cancel_it"), ("move", "which_slot")])
def test_a_booking_that_another_call_changed_is_told_as_it_now_is(intent, asks):
    call = patient(VISIT).say(PROOF, intent=intent)
    if intent == "move":
        call.say("(time=15:00)")
    assert call.say("affirm").decision.commit.before == VISIT
    moved = replace(VISIT, slots={**VISIT.slots, "day": "2030-03-07"})
    assert call.settle(Refusal("outdated", booking=moved)).kinds == ["outdated", "booking", asks]
    assert "2030-03-07" in call.values("inform") or "March 7" in call.text


@pytest.mark.parametrize("intent", ["look_up", "move", "cancel"])
@pytest.mark.parametrize("now", [datetime(2030, 3, 30), datetime(2030, 3, 5, 9, 30)])
def test_a_visit_that_has_passed_is_not_upcoming(intent, now):
    call = patient(VISIT, now=now).say(PROOF, intent=intent)
    assert call.kinds == ["passed", "reqmore"]
    assert not call.say("affirm").decision.commit


def test_a_patient_with_an_upcoming_visit_hears_of_it_before_booking_another():
    call = patient(VISIT).say(NEW_VISIT)
    assert call.kinds[-3:] == ["other_booking", "read_back", "second_one"]
    assert "March 5" in call.text
    assert call.say("affirm").decision.commit.action == "new"
    assert "other_booking" not in patient(VISIT, now=datetime(2030, 3, 6)).say(NEW_VISIT).kinds


def test_that_patient_may_move_the_visit_instead():
    call = patient(VISIT).say(NEW_VISIT).say("negate", amendment=CHANGE)
    commit = call.say("affirm").decision.commit
    assert (commit.replaces, commit.slots["day"]) == (REFERENCE, "2030-03-07")


def test_a_goodbye_does_not_deny_what_was_stored():
    call = with_a_table().say("(day=2030-03-06)", intent="reserve")
    assert call.say("bye").kinds == ["unfinished_other", "bye"]


def test_starting_over_with_values_that_need_the_store_asks_it_once():
    call = with_a_table().say("(day=2030-03-06)", intent="reserve")
    asked = len(call.queries)
    call.answer = lambda query: Answer() if len(call.queries) < 20 else pytest.fail("a loop")
    assert call.say("restart (day=2030-03-07) (time=19:00) (guests=2)", "reserve").read_back
    assert len(call.queries) == asked + 2


def test_a_card_number_in_an_old_note_is_not_read_out():
    note = "I need a ramp, my card is 4111 1111 1111 1111"
    call = patient(replace(VISIT, slots={**VISIT.slots, "note": note})).say(PROOF, intent="move")
    text = call.say("(time=15:00)").text
    assert "ramp" in text and "1111" not in text


def test_what_is_not_understood_after_a_booking_is_told_that_it_stands():
    assert with_a_table().say("").kinds == ["not_understood", "still_stands", "reqmore"]


def test_whoever_may_mean_a_part_of_a_booking_is_warned_that_all_would_go():
    def ordered(items):
        call = ActedCall(sample("pizzeria")).say(f"{items} (method=collection)", "order")
        return call.say("negate").say("affirm").settle()

    one = "(dish=margherita)#1 (size=large)#1"
    assert "all_of_it" not in ordered(one).say("", amendment=CANCEL).kinds
    for items in (f"{one} (count=2)#1", f"{one} (dish=cola)#2 (size=large)#2"):
        assert "all_of_it" in ordered(items).say("", amendment=CANCEL).kinds
    call = ordered(items).say("remove(dish=cola)#1", amendment=CANCEL)
    assert "cancel_it" not in call.kinds


def test_a_second_booking_does_not_hide_the_first():
    call = patient(replace(VISIT, reference="11112222")).say(NEW_VISIT).say("affirm").settle()
    assert call.say("", amendment=CHANGE).kinds == ["several", "booking", "that_one"]
    assert "2030-03-05" in call.say("negate").values("inform")


def test_as_a_call_opens_a_bare_change_is_of_an_earlier_booking():
    assert patient(VISIT).say("", amendment=CHANGE).asked == "born"
    assert patient(VISIT).say("", "book").say("(time=15:00)", amendment=CHANGE).asked != "born"
