"""An allergy is never dropped and never becomes a wish, on the bundled lines."""

from functools import cache
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from offhook.acts import has
from offhook.domain.loading import load_domain
from offhook.turn import CommitUnknown, TransferFailed
from offhook.understanding.spotting.restrictions import Restrictions
from offhook_server.lines.cache import find_domain
from tests.support.acted import NOW, REFERENCE
from tests.support.domains import written
from tests.support.typed import TypedCall

SENTENCES = yaml.safe_load(Path(__file__).with_name("restrictions.yaml").read_bytes())
# Each ends at the read-back.
CALLS = {
    "cafe": ("a croissant to go", "that's all"),
    "restaurants": ("a table for two at the Copper Pot tomorrow at 8 pm", "Okafor"),
    "clinic": ("I need a dermatologist on Thursday at ten", "May 2nd 1965", "412 555 0171"),
    "flights": ("book two seats from Boston to Denver", "Friday at 10 am"),
    "trains": ("three tickets from Kingston to Springfield", "Saturday at 9:20 am"),
}
FISH = "I am allergic to fish"


@cache
def after(name, turns=None):
    return TypedCall(name, *CALLS[name][:turns])


def wishes(call):
    frames = enumerate(call.believed)
    refusals = ("no ", "~not ")
    return {(at, v) for at, frame in frames for v in frame.values() if not v.startswith(refusals)}


@pytest.mark.parametrize("name", CALLS)
def test_at_every_prompt_it_is_noted_and_nothing_is_wished_for(name):
    for turns in range(len(CALLS[name]) + 1):
        before = after(name, turns)
        for text, kept in SENTENCES.items():
            call = before.say(text)
            assert kept in (call.note or "; ".join(call.turn.state.restrictions)), (turns, text)
            assert wishes(call) <= wishes(before) and not call.stored, (turns, text)


@pytest.mark.parametrize("name", CALLS)
@pytest.mark.parametrize(
    "hearings",
    [
        (FISH,),
        (f"yes, {FISH}",),
        (f"yes {FISH} thanks",),
        ("yes", "yes please", *(f"yes {n}" for n in range(12)), f"yes {FISH}"),
        ("I am a large to fish", FISH),
        (f"{'and so we went on talking ' * 40} {FISH}. What do you think?",),
    ],
)
def test_at_the_read_back_it_is_read_back_before_anything_is_stored(name, hearings):
    ready = after(name)
    call = ready.say(*hearings)
    assert not call.stored and FISH in call.text
    stored = call.say("yes").stored
    assert FISH in stored.slots["note"]
    assert {**stored.slots, "note": ""} == {**ready.say("yes").stored.slots, "note": ""}


def test_an_order_beside_it_is_taken():
    call = TypedCall(
        "cafe", "a blueberry muffin, and please make sure there's no nuts anywhere near it"
    )
    stored = call.say("to go, that's all").say("yes").stored
    assert [item["product"] for item in stored.items] == ["blueberry muffin"]
    assert stored.slots["note"] == "please make sure there's no nuts anywhere near it"


@pytest.mark.parametrize("text", ["a dairy free latte", "I'd like a latte with lactose-free milk"])
def test_an_item_that_is_to_be_free_of_something_is_ordered(text):
    call = TypedCall("cafe", text)
    assert (call.believed[1:], call.note) == ([{"product": "latte"}], text)


def test_a_question_beside_it_is_answered():
    call = TypedCall("cafe", "I'm allergic to almonds, what's in the muffin?")
    assert "muffin" in call.text and "almonds" in call.note and not wishes(call)


def test_a_yes_to_an_offer_does_not_take_what_it_rules_out():
    call = TypedCall("restaurants", "somewhere cheap in Old Town", "yes but I can't eat dumplings")
    assert "dumplings" in call.note and call.asked != "date"


def test_what_was_misheard_as_wanted_is_taken_back():
    call = TypedCall("cafe", "a small latte with almond milk", "I'm allergic to almond milk")
    assert call.believed[1]["product"] == "latte" and "milk" not in call.believed[1]


@pytest.mark.parametrize(
    ("text", "slot", "value"),
    [
        ("a small latte with no sugar", "extras", "no sugar"),
        ("a small latte without hazelnut", "extras", "no hazelnut"),
        ("a small latte with oat milk", "milk", "oat milk"),
        ("a small tea with no milk", "milk", "no milk"),
        ("a small soy latte, no allergies", "milk", "soy milk"),
        ("a small latte with sugar free vanilla", "extras", "sugar-free vanilla"),
    ],
)
def test_a_plain_option_is_no_note(text, slot, value):
    call = TypedCall("cafe", text)
    assert (call.believed[1][slot], call.note) == (value, "")


def test_it_outlives_starting_over_and_goes_with_a_hand_over():
    call = after("restaurants").say(FISH).say("start over")
    assert call.say("operator").turn.hand_over.slots == {"note": FISH}
    for text in CALLS["restaurants"]:
        call = call.say(text)
    assert call.say("yes").stored.slots["note"] == FISH
    assert after("cafe").say(f"{FISH}, operator").turn.hand_over.slots["note"] == FISH


@pytest.mark.parametrize("name", ["restaurants", "clinic", "cafe"])
def test_after_the_booking_it_becomes_a_change_of_that_booking(name):
    call = after(name).say("yes").say(f"oh, {FISH}")
    assert FISH in call.text
    call = call.say("yes")
    assert (call.stored.replaces, call.stored.slots["note"]) == (REFERENCE, FISH)
    assert has(call.say(FISH).turn.reply.acts, "reqmore")


def test_a_person_is_told_where_the_booking_cannot_be_changed():
    takeaway = Path(__file__).parents[1] / "orders" / "takeaway"
    call = TypedCall(takeaway, "a croissant, that's all", "seven pm", "yes", FISH)
    assert call.turn.hand_over.slots["note"] == FISH
    assert "croissant" in call.turn.hand_over.slots["item 1"]
    callback = call.give(TransferFailed()).say("412 555 0171").say("yes").stored
    assert callback.slots["note"] == FISH


def test_a_person_is_told_where_the_booking_is_unconfirmed():
    call = TypedCall("restaurants", *CALLS["restaurants"], "yes", outcome=CommitUnknown(REFERENCE))
    assert call.say(FISH).turn.hand_over.slots["note"] == FISH


def test_a_slot_that_asks_for_an_allergy_still_gets_it(tmp_path):
    slots = "slots:\n  allergy: {values: [nuts, fish]}\n  dish: {values: [soup, fish]}\n"
    rest, found = Restrictions(load_domain(written(tmp_path, slots))).split(FISH, NOW)
    assert (rest, found.notes, found.named) == (FISH, (FISH,), {("dish", "fish")})


CAFE = Restrictions(load_domain(find_domain("cafe")))
PIECES = [*" ".join(SENTENCES).split(), ",", ".", "-", "\u2014", "and", "4111"]


@given(
    st.lists(st.sampled_from(PIECES), max_size=12), st.lists(st.sampled_from(PIECES), max_size=12)
)
def test_no_words_around_it_can_hide_it(before, behind):
    _, found = CAFE.split(" ".join((*before, "I'm allergic to kiwi", *behind)), NOW)
    assert any("allergic to kiwi" in note for note in found.notes)


@pytest.mark.parametrize("name", ["restaurants", "cafe"])
@pytest.mark.parametrize("more", ["and mango", "yes, and fish too", "yeah, celery as well"])
def test_the_next_turn_may_add_to_the_list(name, more):
    call = after(name).say("I'm allergic to peanuts").say(more)
    assert not call.stored and wishes(call) <= wishes(after(name))
    assert {"mango", "fish", "celery"} & {*call.note.split()} and "peanuts" in call.note


@pytest.mark.parametrize("more", ["and a latte", "and cookies", "and that's all"])
def test_it_may_also_go_on_with_the_order(more):
    assert after("cafe", 1).say("I'm allergic to peanuts").say(more).note.endswith("peanuts")
