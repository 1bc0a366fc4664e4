"""Which turns count as trouble, in typed calls to the bundled lines."""

from dataclasses import replace

import pytest

from offhook.call import outputs as out
from offhook.call.journal import Journal
from tests.support.typed import TypedCall

TABLE = "Golden Orchid tomorrow at 7 for two under Smith"


def journal_of(line, turns):
    """The journal, and the record of the last turn."""
    call, journal = TypedCall(line), Journal(0, spoken=False, transcripts=True)
    journal.see(out.Adopted(call.turn, None, (), 0, {}), 0)
    for text in turns.split("|"):
        call = call.say(text)
        turn = replace(call.turn, heard=call.heard)
        (entry,) = journal.see(out.Adopted(turn, "text", (), 0, {}), 0)
    return journal, entry.record


@pytest.mark.parametrize(
    ("line", "turns"),
    [
        ("restaurants", "I'd like to book a table"),
        ("restaurants", "I want to change my reservation"),
        ("restaurants", "what time do you close"),
        ("restaurants", "what time do you close|thanks"),
        ("restaurants", "help"),
        ("restaurants", "Thai|no"),
        ("restaurants", f"{TABLE}|yes|no"),
        ("restaurants", f"{TABLE}|yes|cancel it|no"),
        ("cafe", "I'd like to order"),
        ("cafe", "a large latte|no"),
        ("cafe", "a large latte|no that's all"),
        ("cafe", "a large latte|no sugar"),
        ("cafe", "a large latte|and a muffin"),
        ("cafe", "two medium americanos|make them both decaf"),
        ("cafe", "a large latte|no|to go|add a muffin"),
        ("flights", "Boston to Denver Friday|one pm|the second"),
        ("flights", "Boston to Denver Friday|morning|eight"),
        ("flights", "Boston to Denver|sorry what"),
        ("salon", "how much is a haircut|no thanks"),
        ("salon", "a haircut|anyone|tomorrow|6 am|no"),
    ],
)
def test_a_turn_that_the_line_rightly_acts_on_is_no_trouble(line, turns):
    _, record = journal_of(line, turns)
    assert record.trouble is None
    assert (record.doubt or 0) < 0.5


@pytest.mark.parametrize(
    ("line", "turns", "trouble"),
    [
        ("restaurants", "book a table|um", "not_understood"),
        ("restaurants", "book a table|blorp fnarg|zzz|qqq", "not_understood"),
        ("restaurants", "do you have parking", "unanswered"),
        ("restaurants", "I want a person", "operator"),
        ("restaurants", f"{TABLE}|no", "corrected"),
        ("restaurants", f"{TABLE}|make it three", "corrected"),
        ("flights", "Boston to Denver|no", "corrected"),
        ("flights", "Boston to Denver|Friday|no, Saturday", "corrected"),
        ("cafe", "a small latte|no, a cappuccino", "corrected"),
        ("cafe", "a large latte|actually make it small", "corrected"),
        ("cafe", "a large latte|a muffin|no muffin", "corrected"),
    ],
)
def test_real_trouble_is_named(line, turns, trouble):
    assert journal_of(line, turns)[1].trouble == trouble


def test_words_that_were_missed_come_before_a_named_task_in_the_review_queue():
    missed = journal_of("restaurants", "book a table|um")[1]
    named = journal_of("restaurants", "I'd like to book a table")[1]
    assert missed.doubt >= 0.5 > 0.05 > named.doubt


def test_an_emergency_is_not_abandoned():
    journal, _ = journal_of("clinic", "my chest hurts and I can't breathe")
    (last,) = journal.see(out.Ended("hangup"), 0)
    assert (journal.outcome, last.record.trouble) == ("emergency", None)


LATE = "I've been waiting over an hour for my delivery, where is it?"


@pytest.mark.parametrize(
    ("line", "turns", "outcome"),
    [
        ("takeaway", f"{LATE}|order 6998", "hand_over"),
        ("takeaway", "where is my order", "hand_over"),
        ("cafe", "I ordered ages ago and I'm still waiting for it", "hand_over"),
        ("takeaway", "what time do you close", "answered"),
        ("takeaway", "what time do you close|ok thanks bye", "answered"),
        ("takeaway", "blorp fnarg|what time do you close", "answered"),
        ("takeaway", "what time do you close|blorp fnarg", "abandoned"),
        ("restaurants", "what time do you close|do you have parking|bye", "abandoned"),
    ],
)
def test_a_call_is_answered_only_if_its_last_request_was_met(line, turns, outcome):
    assert journal_of(line, turns)[0].outcome == outcome


def test_an_order_under_way_is_not_lost_to_a_question_for_a_person():
    call = TypedCall("takeaway", "a chicken korma", "where is my order")
    assert not call.turn.hand_over and "say operator" in call.text


@pytest.mark.parametrize(("turns", "trouble"), [("ok thanks bye", None), ("a latte", "hung_up")])
def test_a_hang_up_during_the_goodbye_is_no_trouble(turns, trouble):
    (last,) = journal_of("cafe", turns)[0].see(out.Ended("hangup"), 0)
    assert last.record.trouble == trouble
