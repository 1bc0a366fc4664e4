"""Nothing that quotes the caller holds a card, a reference or a sensitive value."""

import re

import pytest

from offhook.domain.loading import load_domain
from offhook.domain.verbatim.notes import clean_note
from offhook.understanding.context import Context
from offhook.understanding.spotting.cards import Cards
from offhook_server.lines.cache import find_domain
from tests.support.acted import NOW, acts
from tests.support.domains import flights, written
from tests.support.typed import TypedCall
from tests.understanding.test_restrictions import CALLS, after

CARDS = [
    "4111 1111 1111 1111",
    "4111111111111111, expiry 12/28, security code 737",
    "4111-1111-1111-1111 expires December twenty eight",
    "41 11 11 11 11 11 11 11 December 28",
    "4111, um, 1111 and then 1111 and 1111, CVV seven three seven",
    "four one one one, " + "one one one one, " * 3 + "valid until oh five twenty eight",
    "four won one one " + "one won one one " * 3,
    "forty one eleven, double one double one, eleven eleven, eleven eleven",
    "3782 822463 10005",
]
FIGURE = re.compile(r"\d|\b(one|four|five|seven|eleven|twenty|December)\b")


@pytest.mark.parametrize("card", CARDS)
def test_a_stored_note_loses_a_card(card):
    cleaned = clean_note(f"a high chair, and it's {card}, thanks", flights(), NOW)
    assert cleaned.startswith("a high chair") and not FIGURE.search(cleaned)
    assert clean_note(cleaned, flights(), NOW) == cleaned


@pytest.mark.parametrize(
    "note",
    ["2 high chairs", "children of 2 and 4", "insulin at 7:30", "allergic to E102", "a May baby"],
)
def test_small_numbers_stay(note):
    assert clean_note(note, flights(), NOW) == note


def test_a_note_loses_a_reference_and_sensitive_values(tmp_path):
    clinic = load_domain(find_domain("clinic"))
    note = "diabetic, born May second 1965, phone 412 555 0171, booking 2030 4050"
    assert clean_note(note, clinic, NOW) == "diabetic, born ... phone ... booking ..."
    named = load_domain(written(tmp_path, "slots: {patient: {type: name, sensitive: true}}"))
    assert clean_note("Dana's deaf", named, NOW, ["Dana Whitlock"]) == "... deaf"


@pytest.mark.parametrize("name", CALLS)
@pytest.mark.parametrize("card", CARDS)
def test_no_line_keeps_or_repeats_a_card(name, card):
    ready = after(name)
    call = ready.say(f"I'm allergic to nuts, take {card}")
    assert call.heard.sensitive and "nuts" in call.note and not FIGURE.search(call.note)
    assert call.say("operator").turn.hand_over.slots["note"] == call.note
    for turns in range(len(CALLS[name])):
        before = after(name, turns)
        call = before.say(card)
        assert call.believed == before.believed and not re.search("111|737|3782", call.text)


def test_the_clinics_note_copies_no_proof():
    call = after("clinic").say("I can't have codeine and the patient's May 2nd 1965, 412 555 0171")
    assert call.say("yes").stored.slots["note"] == "I can't have codeine and the patient's ..."


def test_an_unlisted_value_with_a_code_is_not_repeated():
    assert "12345" not in TypedCall("cafe", "a latte and a zq12345").text


@pytest.mark.parametrize(
    ("slot", "text"),
    [
        ("{type: digits, length: 16}", CARDS[0]),
        ("{type: digits}", CARDS[0]),
        ("{type: phone}", "May 2nd 1965 412 555 0171"),
    ],
)
def test_a_slot_for_a_long_number_still_gets_it(tmp_path, slot, text):
    cards = Cards(load_domain(written(tmp_path, f"slots: {{code: {slot}}}")))
    assert cards.hidden(text, Context.of(acts("request(code)"), {})) == text
