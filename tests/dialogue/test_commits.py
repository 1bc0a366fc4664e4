"""What the store and the hooks can answer, and earlier bookings."""

import pytest

from offhook.dialogue.state import Unavailable
from offhook.turn import Answer, Booking, Claim, CommitFailed, CommitUnknown, Refusal
from tests.support.acted import REFERENCE, ActedCall
from tests.support.domains import sample

TABLE = "(day=2030-03-05) (time=19:00) (guests=4)"
PROOF = "(born=1980-05-02) (phone=5550100123)"
VISIT = {
    "treatment": "check-up",
    "day": "2030-03-05",
    "time": "09:00",
    "born": "1980-05-02",
    "phone": "5550100123",
}


def reserving(answer=lambda query: Answer()):
    return ActedCall(sample("pizzeria"), answer).say(TABLE, intent="reserve")


def patient(*bookings):
    return ActedCall(sample("dentist"), lambda query: Answer(bookings=bookings))


def test_a_commit_claims_its_share_of_the_capacity():
    (claim,) = reserving().say("affirm").decision.commit.claims
    assert claim == Claim("reserve", (("day", "2030-03-05"), ("time", "19:00")), count=4, limit=10)


def test_a_full_house_is_said_before_the_read_back():
    call = reserving(lambda query: Answer(taken=dict.fromkeys(query.claims, 7)))
    assert (call.kinds[0], call.asked) == ("full", "time")


def test_losing_the_last_place_to_another_caller_is_no_booking():
    call = reserving().say("affirm")
    call.answer = lambda query: Answer(taken=dict.fromkeys(query.claims, 10))
    assert call.settle(Refusal("full")).kinds[0] == "just_taken"
    assert call.asked == "time"


@pytest.mark.parametrize(
    ("wish", "objection"),
    [("(day=2030-03-11)", "closed_time"), ("(day=2030-03-04) (time=07:00)", "past")],
)
def test_opening_hours_and_the_clock_are_enforced(wish, objection):
    call = reserving().say(f"negate {wish}")
    assert (call.kinds[0], call.asked) == (objection, "time")


def test_a_check_hook_can_refuse_one_slot_in_its_own_words():
    refusal = Refusal("hook", "guests", "Not {that} many on Tuesdays.")
    call = reserving(lambda query: Answer(refusal=refusal if query.kind == "check" else None))
    assert "Not {that} many on Tuesdays." in call.text
    assert call.asked == "guests"


def test_a_twin_is_stored_only_after_a_yes_to_a_second_one():
    call = reserving().say("affirm").settle(Refusal("duplicate"))
    assert call.kinds == ["twin", "read_back", "second_one"]
    assert call.say("affirm").decision.commit.second
    declined = reserving().say("affirm").settle(Refusal("duplicate")).say("negate")
    assert (declined.kinds[0], declined.decision.commit) == ("stands", None)


@pytest.mark.parametrize("outcome", [CommitFailed(), CommitUnknown(REFERENCE), Refusal("hook")])
def test_success_is_never_told_of_what_failed_or_is_unknown(outcome):
    assert "done" not in reserving().say("affirm").settle(outcome).kinds


def test_a_query_that_fails_stops_the_turn():
    with pytest.raises(Unavailable):
        reserving(lambda query: Answer(failed=True))


def test_a_reference_that_was_talked_over_is_said_again():
    call = reserving().say("affirm").settle()
    assert call.say("thankyou bye", played=0).kinds == ["done", "bye"]


def test_a_look_up_keeps_sensitive_values_to_itself():
    call = patient(Booking(REFERENCE, VISIT)).say(PROOF, intent="look_up")
    assert call.queries[0].slots == {"born": "1980-05-02", "phone": "5550100123"}
    assert call.values("inform") == ["check-up", "2030-03-05", "09:00"]


def test_three_wrong_proofs_are_the_last_however_the_call_goes_on():
    call = patient()
    for year, escape in ((1981, "restart"), (1982, "back")):
        assert (
            "not_found"
            in call.say(f"(born={year}-05-02) (phone=5550100123)", intent="cancel").kinds
        )
        call.say(escape)
    assert call.say(PROOF, intent="cancel").decision.hand_over.reason == "unproven"


def test_cancelling_takes_a_yes_to_that_very_booking():
    other = Booking("11112222", {**VISIT, "day": "2030-03-07"})
    call = patient(other, Booking(REFERENCE, VISIT)).say(PROOF, intent="cancel")
    assert not call.say("negate").decision.commit
    commit = call.say("affirm").decision.commit
    assert (commit.cancels, commit.replaces) == (True, REFERENCE)
    assert call.settle().kinds[0] == "cancelled"


def test_a_change_replaces_the_booking_and_does_not_compete_with_it():
    call = patient(Booking(REFERENCE, VISIT)).say(PROOF, intent="move").say("(time=15:00)")
    assert call.queries[-1].replaces == REFERENCE
    commit = call.say("affirm").decision.commit
    assert (commit.slots["time"], commit.slots["day"], commit.replaces) == (
        "15:00",
        "2030-03-05",
        REFERENCE,
    )


def test_a_booking_made_in_this_call_needs_no_proof():
    call = patient().say(f"(treatment=check-up) (day=2030-03-05) (time=09:00) {PROOF}")
    call.say("affirm").settle().say("", intent="cancel")
    assert call.say("affirm").decision.commit.replaces == REFERENCE


def test_an_emergency_comes_before_all_else_and_flags_the_call():
    call = patient().say("emergency operator")
    assert (call.decision.flag, call.decision.hand_over) == ("emergency", None)
    assert "999" in call.text
