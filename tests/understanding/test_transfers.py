"""Whoever asks for a person gets one, and whoever turns that down does not. Model-written."""

from pathlib import Path

import pytest

from tests.support.typed import TypedCall

DECLINING = [
    "No, don't put me through",
    "Don't transfer me",
    "I don't want to speak to a person",
    "no need to put me through to anyone",
    "please don't connect me to an agent",
    "I'd rather not talk to a human",
    "don't get me a manager",
    "I didn't ask for an operator",
    "you don't need to put me through",
    "I do not want to be transferred",
    "I'm not asking for a person",
    "don't pass me on to somebody else",
]
ASKING = [
    "no, put me through",
    "I don't want a machine, get me a person",
    "I don't want to talk to a robot",
    "Why don't you put me through",
    "can't you put me through to someone",
    "I don't understand put me through",
    "I don't want an agent, I want to speak to the manager",
    "I don't know, can I speak to a person",
]


@pytest.mark.parametrize("said", DECLINING)
@pytest.mark.parametrize("before", [("flights", "from Boston to Denver"), ("cafe", "a large tea")])
def test_the_call_goes_on_as_it_was(before, said):
    call = TypedCall(*before)
    after = call.say(said)
    assert not (after.turn.hand_over or after.turn.end)
    assert after.believed == call.believed


@pytest.mark.parametrize("said", ASKING)
def test_a_request_with_a_no_in_it_is_still_one(said):
    assert TypedCall("flights", said).turn.hand_over


def test_the_rest_of_the_turn_counts():
    call = TypedCall("flights", "don't put me through, I want to fly to Denver")
    assert (call.turn.hand_over, call.believed) == (None, [{"destination": "Denver"}])


@pytest.mark.parametrize(
    "said",
    [
        "No I said put me through",
        "no I told you to put me through",
        "no I asked for a person",
        "no, like I said, transfer me please",
        "look I already asked to speak to someone",
        "no no I said an operator",
    ],
)
@pytest.mark.parametrize("before", [("flights", "from Boston to Denver"), ("salon", "a haircut")])
def test_whoever_insists_is_put_through(before, said):
    assert TypedCall(*before, said).turn.hand_over


@pytest.mark.parametrize("said", ["no I said don't put me through", "no I said one person"])
def test_to_insist_on_something_else_asks_for_nobody(said):
    assert not TypedCall("flights", "from Boston to Denver", said).turn.hand_over


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("salon", "can I speak to a real person, my scalp is sore after yesterday's colour"),
        ("salon", "put me through to someone please I want a perm but have questions"),
        ("salon", "my highlights went orange and I'd like to talk to the manager about them"),
        ("salon", "my colour is not right, can I speak to the manager"),
        ("salon", "I'd rather talk to an actual human about the mess you made of my hair"),
        ("salon", "I want to complain to the manager about my haircut"),
        ("cafe", "could I have a word with the manager, my latte was cold"),
        ("flights", "get me a human, I'm stuck in Denver on Friday"),
    ],
)
def test_the_reason_for_wanting_a_person_is_no_booking(line, said):
    call = TypedCall(line, said)
    assert call.turn.hand_over and call.believed == [{}]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("salon", "a haircut on Friday, and if that's full can I speak to someone"),
        ("salon", "I want a perm, can I talk to someone when I come in"),
        ("salon", "no need to put me through, a trim on Friday"),
        ("flights", "they wouldn't put me through, so I want a flight to Denver"),
    ],
)
def test_a_person_who_is_only_spoken_of_is_not_fetched(line, said):
    assert not TypedCall(line, said).turn.hand_over


@pytest.mark.parametrize(
    "row", Path(__file__).with_name("transfers.txt").read_text().splitlines()[1:]
)
def test_a_request_is_told_from_its_look_alikes(row):
    call = TypedCall(*row[2:].split(" | "))
    assert bool(call.turn.hand_over) == row.startswith("+")
