"""Hedges in the words, typed or spoken. The sentences are model-written."""

from dataclasses import replace

import pytest

from offhook.acts import Act, Hypothesis, has
from offhook.conversation.hedges import Hedges
from offhook.dialogue.policy.thresholds import FAINT, HESITANT
from offhook.tone import Certainty
from offhook.turn import Said
from tests.certainty.test_dialogue import SURE
from tests.support.acted import NOW
from tests.support.typed import TypedCall, line


def doubt(text, slot, **sensed):
    hedges = Hedges(line("clinic").domain)
    return hedges.read(text, (Act("inform", slot, "any"),), sensed, NOW).uncertain


@pytest.mark.parametrize(
    ("text", "slot"),
    [
        ("Friday, or is it the week after", "date"),
        ("nine thirty, but I'm not really sure", "time"),
        ("maybe Friday, I think", "date"),
        ("415 555 0192, I think", "phone"),
        ("it's probably 415 555 0192", "phone"),
    ],
)
def test_doubt_about_a_value_earns_a_check(text, slot):
    assert doubt(text, slot) >= HESITANT


@pytest.mark.parametrize("text", ["Friday, I think", "maybe Friday", "probably Friday"])
def test_a_softened_choice_is_only_believed_less(text):
    assert FAINT < doubt(text, "date") == doubt(text, "date", unsure=0.9) < HESITANT


@pytest.mark.parametrize(
    "text",
    [
        "around seven pm",
        "maybe about eight am?",
        "I think I need an appointment at 9 am",
        "it's probably nothing serious but could you see me at 9 am",
        "9 am, I'm not sure if you are open then",
    ],
)
def test_a_rough_value_or_a_hedge_about_something_else_adds_nothing(text):
    assert doubt(text, "time") == 0


def test_the_reader_hears_hedges_that_no_list_has():
    text = "415 555 0192, fingers crossed"
    assert doubt(text, "phone", unsure=0.9) >= HESITANT > doubt(text, "phone", unsure=0.3)


def test_words_only_ever_add_doubt():
    voiced = Certainty(0.5, 0.3, 0.2)
    assert voiced.doubted(0) == voiced
    assert voiced.doubted(0.5) == Certainty(0.25, 0.15, 0.6)


def test_a_typed_doubt_is_checked_before_the_next_question():
    call = TypedCall("flights", "I need a flight")
    assert has(call.say("from Boston, if I remember rightly").turn.reply.acts, "confirm")
    assert not has(call.say("from Boston").turn.reply.acts, "confirm")


def test_a_softener_and_a_slow_late_voice_earn_a_check_together():
    call, slow = TypedCall("flights", "I need a flight"), replace(SURE, delay_s=3, speaking_s=1.6)

    def uncertain(text, voice):
        return call.give(Said((Hypothesis(text),), None, voice)).heard.certainty.uncertain

    alone = uncertain("maybe from Boston", SURE), uncertain("going from Boston", slow)
    assert max(alone) < HESITANT <= uncertain("maybe from Boston", slow)
