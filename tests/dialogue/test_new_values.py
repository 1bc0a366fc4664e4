"""What a booking is to become is kept while the caller proves that it is theirs."""

import shutil
from datetime import date

import pytest

from offhook.acts import Act, Hypothesis
from offhook.turn import Answer, Booking, Said
from tests.dialogue.test_standing import PROOF, VISIT, patient
from tests.support.acted import NOW, REFERENCE
from tests.support.domains import written
from tests.support.needs import ROOT
from tests.support.typed import TypedCall, line

LATER = "(day=2030-03-07) (time=15:00)"
TABLE = ("a table for two at the Copper Pot on Friday at 7 pm", "Okafor", "yes")
FRIDAY, SATURDAY, MONDAY = "2030-03-08", "2030-03-09", "2030-03-11"


@pytest.mark.parametrize("turns", [[LATER, PROOF], [f"{LATER} {PROOF}"], ["", f"{PROOF} {LATER}"]])
def test_they_are_read_back_once_the_booking_is_found(turns):
    call = patient(VISIT).say(turns[0], intent="move")
    for turn in turns[1:]:
        call.say(turn)
    assert call.kinds[-1] == "change_it"
    commit = call.say("affirm").decision.commit
    assert commit.replaces == REFERENCE
    assert commit.slots.items() >= {**VISIT.slots, "day": "2030-03-07", "time": "15:00"}.items()


def test_they_outlast_a_wrong_proof():
    call = patient().say(LATER, intent="move").say("(born=1981-05-02) (phone=5550100123)")
    assert "not_found" in call.kinds
    call.answer = lambda query: Answer(bookings=(VISIT,))
    assert call.say(PROOF).read_back.slots["day"] == "2030-03-07"


def test_they_wait_until_the_caller_has_said_which_booking():
    other = Booking("11112222", {**VISIT.slots, "day": "2030-03-12"})
    call = patient(other, VISIT).say("(time=15:00)", intent="move").say(PROOF).say("negate")
    assert (call.read_back.replaces, call.read_back.slots["time"]) == (REFERENCE, "15:00")


def test_a_misread_proof_is_no_new_value():
    call = patient(VISIT).say("", intent="move").say("(day=2030-05-02)").say(PROOF)
    assert call.kinds[-1] == "which_slot"
    assert call.say("(time=15:00)").read_back.slots["day"] == VISIT.slots["day"]


def test_a_relative_change_is_made_once_the_booking_is_found():
    call = patient(VISIT).say("shift(day=+1)", intent="move")
    assert call.kinds == ["request"]
    moved = date.fromisoformat(call.say(PROOF).read_back.slots["day"])
    assert (moved - date.fromisoformat(VISIT.slots["day"])).days == 1


@pytest.mark.parametrize(
    "said",
    [
        "we've got a table on Friday but the sitter is ill, could we do the Friday after",
        "we can't get to the restaurant that night, so could you move it a week later",
    ],
)
def test_an_obstacle_to_a_booking_asks_for_a_change(said):
    turn = ringing_back("restaurants", TABLE, said, REFERENCE, "yes")
    assert (turn.commit.action, turn.commit.slots["date"]) == ("changed", "2030-03-15")


def test_two_more_are_added_to_the_party_that_was_booked():
    said = "I need to change my reservation, two more people are coming"
    assert ringing_back("restaurants", TABLE, said, REFERENCE, "yes").commit.slots["guests"] == "4"


@pytest.fixture(scope="module")
def cafe_with_proofs(tmp_path_factory):
    folder = shutil.copytree(ROOT / "models" / "cafe", tmp_path_factory.mktemp("line") / "proving")
    text = (folder / "domain.yaml").read_text("utf-8")
    text = text.replace("\nslots:\n", "\nslots:\n  reference: {type: digits, length: 8}\n")
    return written(
        folder, text.replace("changes: order\n", "changes: order\n    slots: [reference]\n")
    )


def ringing_back(name, booked, *turns):
    """The last turn of a second call, to a line that has stored what the first one booked."""
    stored = TypedCall(name, *booked).stored
    found = Answer(bookings=(Booking(REFERENCE, stored.slots, stored.items),))
    turn = line(name).start(NOW, 0)
    for text in turns:
        turn = line(name).respond(turn.state, Said((Hypothesis(text),)), NOW)
        while turn.query:
            answer = found if turn.query.kind == "bookings" else Answer()
            turn = line(name).respond(turn.state, answer, NOW)
    return turn


@pytest.mark.parametrize(
    ("turns", "day", "time"),
    [
        (f"can I move my booking to Saturday at 8 / {REFERENCE}", SATURDAY, "20:00"),
        (f"Can I move my reservation {REFERENCE} to next Monday?", MONDAY, "19:00"),
        (
            f"I need to move my table on Friday at seven to Saturday / {REFERENCE}",
            SATURDAY,
            "19:00",
        ),
        (f"could you change my Thursday table to eight o'clock / {REFERENCE}", FRIDAY, "20:00"),
        (f"can we push it back to half past eight / {REFERENCE}", FRIDAY, "20:30"),
    ],
)
def test_in_words(turns, day, time):
    commit = ringing_back("restaurants", TABLE, *turns.split(" / "), "yes").commit
    assert (commit.replaces, commit.slots["date"], commit.slots["time"]) == (REFERENCE, day, time)


@pytest.mark.parametrize("said", ["I need to move my Friday table", "change my Thursday booking"])
def test_a_day_that_says_which_booking_changes_nothing(said):
    turn = ringing_back("restaurants", TABLE, said, REFERENCE)
    assert turn.reply.acts[-1] == Act("which_slot")


@pytest.mark.parametrize(
    "said",
    [
        "can I add a cookie to my order",
        "I ordered an espresso earlier, can I add a cookie",
        "I just placed an order and forgot the cookie",
    ],
)
def test_an_item_is_added_to_an_order_of_an_earlier_call(cafe_with_proofs, said):
    placed = ("an espresso to go, that's all", "yes")
    commit = ringing_back(cafe_with_proofs, placed, said, REFERENCE, "yes").commit
    assert commit.replaces == REFERENCE
    assert [item["product"] for item in commit.items] == ["espresso", "chocolate chip cookie"]
