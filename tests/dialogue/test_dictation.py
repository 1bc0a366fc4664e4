"""Typed calls in which a name, an address, a postcode, a phone number and an e-mail are taken."""

from pathlib import Path

import pytest

from offhook.acts import Hypothesis
from offhook.turn import Answer, Said, TransferFailed
from tests.support.acted import NOW
from tests.support.typed import TypedCall, line

COURIER = Path(__file__).parent / "domains" / "courier"
CALLER, NUMBER = "+447700900123", "07700900123"
TO_PHONE = ("I'd like a delivery", "Okafor", "8 Kingsway", "B33 8TH")
OFFER = "the number you're calling from"


def call(*turns, caller=None, name=COURIER):
    typed = TypedCall(name)
    typed.turn = line(name).start(NOW, 0, caller)
    for text in turns:
        typed = typed.say(text)
    return typed


def test_a_whole_call_stores_each_value_as_it_was_given():
    done = call(
        *("I'd like a delivery", "Siobhán O'Brien-McKay", "Flat 3, Rose Court, 27 The Crescent"),
        *("G1 1ST", "+44 20 7946 0958", "j o at example dot com", "Friday", "yes"),
    )
    assert done.stored.slots == {
        "name": "Siobhán O'Brien-McKay",
        "address": "Flat 3, Rose Court, 27 The Crescent",
        "postcode": "G1 1ST",
        "phone": "02079460958",
        "email": "jo@example.com",
        "day": "2030-03-08",
    }


@pytest.mark.parametrize(
    ("said", "name"),
    [
        *((name, name) for name in ("Sunday Okoro", "April May", "June Park", "Friday Adeyemi")),
        *(("Mr. Long", "Long"), ("Mrs Friday", "Friday"), ("it's Will Hope", "Will Hope")),
    ],
)
def test_a_name_that_was_asked_for_changes_no_day(said, name):
    assert call("I'd like a delivery", said).believed == [{"name": name}]


def test_a_day_or_a_command_is_not_taken_for_what_was_asked():
    assert call("I'd like a delivery", "make it tomorrow").believed == [{"day": "2030-03-05"}]
    for before in (TO_PHONE[:1], TO_PHONE[:2], TO_PHONE[:3]):
        assert call(*before, "operator").turn.hand_over
        assert call(*before, "sorry, say that again").believed == call(*before).believed


@pytest.mark.parametrize("address", ["Honeysuckle Cottage", "19 Mill Hill", "22 Park Lane Court"])
def test_an_address_that_was_asked_for_is_taken_as_said(address):
    assert call(*TO_PHONE[:2], address).believed == [{"name": "Okafor", "address": address}]


def test_an_address_and_its_postcode_may_come_together():
    (believed,) = call(*TO_PHONE[:2], "12 Oak Lane, LS1 4AP").believed
    assert (believed["address"], believed["postcode"]) == ("12 Oak Lane", "LS1 4AP")


def test_a_spelled_surname_mends_the_name_that_was_turned_down():
    typed = call("I'd like a delivery", "Dana Witlock", "the name is wrong", "W H I T L O C K")
    assert typed.believed == [{"name": "Dana Whitlock"}]


def test_a_value_that_was_turned_down_does_not_come_back():
    typed = call("I'd like a delivery").say("Dana Smith", "Dana Smyth").say("the name is wrong")
    typed = typed.say("Dana Smith", "Dana Smyth")
    assert typed.believed == [{"name": "Dana Smyth"}]
    assert "Dana Smith" not in typed.turn.state.dialogue.frame["name"].goal


def test_the_halves_of_a_postcode_add_up():
    assert call(*TO_PHONE[:3], "L S 1", "4 A P").believed[0]["postcode"] == "LS1 4AP"


def test_a_no_with_a_part_corrects_the_value_that_was_just_repeated():
    assert call(*TO_PHONE[:2], "14 Oak Lane", "no, 40").believed[0]["address"] == "40 Oak Lane"
    assert call(*TO_PHONE, "no, 8TJ").believed[0]["postcode"] == "B33 8TJ"
    assert call(*TO_PHONE[:2], "no, it's Okoro").believed == [{"name": "Okoro"}]


def test_the_end_of_a_number_is_corrected_at_the_read_back():
    told = call(*TO_PHONE, "020 7946 0958", "jo@example.com", "Friday")
    assert told.say("no, it ends in 0123").say("yes").stored.slots["phone"] == "02079460123"


def test_a_number_that_broke_off_is_completed_by_its_rest():
    short = call(*TO_PHONE, "07700 900")
    assert short.asked == "phone"
    assert short.say("123").believed[0]["phone"] == NUMBER


def test_starting_over_forgets_the_attempts():
    typed = call("I'd like a delivery", "Dana Whitlock", "start over", *TO_PHONE[:1], "Dana")
    assert typed.believed == [{"name": "Dana"}]


@pytest.mark.parametrize("answer", ["yes", "yes please", "this number", "the one I'm calling from"])
def test_the_calling_number_need_not_be_dictated(answer):
    asked = call(*TO_PHONE, caller=CALLER)
    assert OFFER in asked.text
    assert "7700" not in repr(asked.turn.reply)
    taken = asked.say(answer)
    assert (taken.believed[0]["phone"], taken.asked) == (NUMBER, "email")
    assert taken.heard.sensitive
    assert NUMBER in taken.turn.withheld


def test_keys_answer_the_offer_of_the_calling_number():
    asked = call(*TO_PHONE, caller=CALLER)
    assert asked.press("1").believed[0]["phone"] == NUMBER
    assert asked.press("2").believed == asked.believed
    assert asked.press("02079460958").believed[0]["phone"] == "02079460958"


@pytest.mark.parametrize("answer", ["no", "not this number", "no, a different one"])
def test_a_no_to_the_calling_number_asks_for_another_and_loses_nothing(answer):
    asked = call(*TO_PHONE, caller=CALLER)
    refused = asked.say(answer)
    assert (refused.asked, refused.believed) == ("phone", asked.believed)
    assert OFFER not in refused.text
    assert refused.say("020 7946 0958").believed[0]["phone"] == "02079460958"


def test_another_number_may_come_with_the_no():
    typed = call(*TO_PHONE, "no, use 020 7946 0958", caller=CALLER)
    assert typed.believed[0] == {**call(*TO_PHONE).believed[0], "phone": "02079460958"}


@pytest.mark.parametrize("caller", [None, "anonymous", "1001"])
def test_a_withheld_number_or_an_extension_is_not_offered(caller):
    typed = call(*TO_PHONE, caller=caller)
    assert OFFER not in typed.text
    assert "phone" not in typed.say("this number").believed[0]


def test_the_calling_number_is_no_proof():
    typed = call("cancel my delivery", "Okafor", caller=CALLER)
    assert typed.asked == "phone"
    assert OFFER not in typed.text
    assert "phone" not in typed.say("the number I'm calling from").believed[0]


@pytest.mark.parametrize(("answer", "queries"), [("yes", []), ("07700 900123", ["own"])])
def test_only_a_number_that_was_given_finds_the_callers_other_bookings(answer, queries):
    typed = call(*TO_PHONE, answer, "jo@example.com", caller=CALLER)
    turn, asked = line(COURIER).respond(typed.turn.state, Said((Hypothesis("Friday"),)), NOW), []
    while turn.query:
        asked.append(turn.query.kind)
        turn = line(COURIER).respond(turn.state, Answer(), NOW)
    assert asked == queries
    assert "07700 900123" in turn.reply.text


def test_a_call_back_is_to_the_number_as_it_is_dialled_at_home():
    assert "07700 900123" in call("operator", caller=CALLER).give(TransferFailed()).text
