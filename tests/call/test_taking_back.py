"""A caller who goes on just as the reply starts."""

from dataclasses import replace

import numpy as np
import pytest

from offhook.acts import Act, Hypothesis
from offhook.call import inputs, timing
from offhook.call import outputs as out
from offhook.call.journal import Journal
from offhook.call.taking_back import FirstPart
from offhook.turn import Heard, Turn
from tests.support.scene import BOOKING, GREETING, READ_BACK, Scene, reply


def answered(first_part="Boston", pause_ms=600, asked=GREETING, **options):
    """The reply to the first part has begun, and lasts 4 s."""
    call = Scene(asked, **options)
    call.hear_out()
    call.engines.speak = lambda text: call.speech("", 4000)
    call.say(first_part)
    call.silence(pause_ms)
    assert call.heard == [first_part]
    return call


def go_on(call, text="on Friday"):
    call.say(text)
    call.silence(2500)


def records(call):
    call.take(inputs.HangUp())
    journal = Journal(0, spoken=True, transcripts=True)
    return [entry for ms, output in call.log for entry in journal.see(output, ms)]


@pytest.mark.parametrize("pause_ms", [250, 600, 1200, 1350])
def test_both_parts_are_one_turn_from_the_state_before(pause_ms):
    call = answered(pause_ms=pause_ms)
    began_ms = call.now_ms
    go_on(call)
    assert call.times_ms(out.Flush)[0] - began_ms < 300
    assert call.heard == ["Boston on Friday"]
    assert call.replies[-1] == "You said Boston on Friday."
    (said,) = call.all(out.Adopted)[-1].turn.state
    assert said.parts_played is None
    assert call.all(out.Recognise)[-1].utterance.expectation == GREETING.expectation


def test_a_caller_may_stop_to_think_more_than_once():
    call = answered()
    for words, pause_ms in (("on", 1000), ("Friday", 300), ("morning", 2500)):
        call.say(words)
        call.silence(pause_ms)
    assert call.heard == ["Boston on Friday morning"]
    assert len(call.all(out.Retracted)) == 2


def test_the_record_has_only_the_whole_turn_with_all_its_sound():
    call = answered("why", 1000)
    go_on(call, "is it late")
    turn, last_prompt = records(call)
    assert (turn.record.number, turn.record.prompt) == (1, GREETING.text)
    assert last_prompt.record.prompt == "You said why is it late."
    assert call.engines.hear(np.concatenate(turn.audio), None)[0].text == "why is it late"
    assert [each.words for each in call.all(out.Unanswered)] == ["why is it late"]


@pytest.mark.parametrize("then", [inputs.HangUp(), inputs.Text("no"), inputs.Key("1"), None])
def test_a_turn_that_nothing_follows_up_stands(then):
    call = answered("why", 1000)
    assert not call.all(out.Unanswered)
    call.take(then or inputs.Tick())
    call.idle(1000)
    assert call.all(out.Unanswered)[0].words == "why"
    first = records(call)[0].record
    assert first.prompt == GREETING.text
    assert timing.FULL_PAUSE_MS - 50 <= first.times_ms["reply"] < 900


def test_hanging_up_while_going_on_keeps_the_first_part():
    call = answered()
    call.say("on Friday")
    assert records(call)[1].record.prompt == "You said Boston."


def test_after_a_noise_the_reply_resumes_and_the_turn_stands():
    call = answered()
    go_on(call, "")
    assert call.all(out.Resuming) and not call.all(out.Retracted)
    assert call.heard == ["Boston"]
    assert records(call)[1].record.prompt == "You said Boston."


def test_later_speech_is_a_turn_of_its_own():
    call = answered(pause_ms=timing.GOING_ON_MS)
    go_on(call)
    assert call.heard == ["Boston", "on Friday"]


def test_an_answer_to_a_short_reply_that_was_heard_out_is_a_turn_of_its_own():
    call = answered(pause_ms=300)
    call.take(inputs.Played(4000))
    go_on(call)
    assert call.heard == ["Boston", "on Friday"]


def test_a_late_reply_can_still_be_taken_back():
    call = answered(pause_ms=2200, takes_ms={out.Recognise: 2000})
    go_on(call)
    call.silence(2500)
    assert call.heard == ["Boston on Friday"]


def test_a_second_hearing_that_waits_for_a_hook_is_still_one_turn():
    call = answered(meanwhile=reply("One moment."))
    call.engines.speak = lambda text: call.speech("", 300)
    call.engines.takes_ms[out.Respond] = 2000
    go_on(call)
    call.silence(3000)
    assert "One moment." in call.replies
    assert call.heard == ["Boston on Friday"]


@pytest.mark.parametrize("first_part", ["yes", "bye", "operator", "fire"])
def test_a_commit_an_ending_a_transfer_and_an_emergency_are_never_taken_back(first_part):
    call = answered(first_part, 900, READ_BACK)
    go_on(call)
    assert not call.all(out.Retracted)
    assert call.heard[0] == first_part


def test_a_yes_over_the_reply_is_no_yes_to_the_read_back_before_it():
    call = answered("no", asked=READ_BACK)
    # The worst that the recogniser could do is to lose the no.
    call.engines.hear = lambda *_: (Hypothesis("yes"),)
    call.say("yes")
    call.silence(300)
    assert call.last_given.parts_played is None
    call.silence(700)
    assert not call.all(out.Retracted)
    no, yes = call.all(out.Respond)[-1].state
    assert (no.nbest[0].text, yes.parts_played) == ("no", 0)


def taken(text, *acts, sensitive=False, **fields):
    heard = Heard(text, (), (), acts, None, {}, sensitive=sensitive)
    return Turn(None, fields.pop("reply", GREETING), heard, **fields)


def first_part(turn, asked=GREETING):
    return FirstPart(turn, None, asked, (), None, 0, 0)


LATTE, MILK, TABLE = (Act("inform", slot, "x") for slot in ("drink", "milk", "table"))


@pytest.mark.parametrize(
    ("joined", "alone", "is_one_turn"),
    [
        (taken("a latte with milk", LATTE, MILK), taken("with milk", MILK), True),
        (taken("a latte with a bit of", LATTE), taken("with a bit of"), True),
        (taken("a latte", LATTE), taken("Latte", LATTE), True),
        (taken("a latte", LATTE), taken("a mocha", replace(LATTE, value="mocha")), False),
        (taken("a latte five", LATTE), taken("five", TABLE), False),
        (taken("a latte okay", LATTE), taken("okay", Act("ack")), False),
        (taken("with milk", MILK), taken("with milk", MILK), False),
        (taken(""), taken("milk", MILK), False),
        (taken("a latte yes", Act("affirm"), commit=BOOKING), taken("yes"), False),
        (taken("a latte for", LATTE, MILK), taken("fire", flag="emergency"), False),
    ],
)
def test_what_only_makes_sense_by_itself_answers_the_new_reply(joined, alone, is_one_turn):
    assert first_part(taken("a latte", LATTE)).gives_way_to(joined, alone) == is_one_turn


def test_a_secret_is_never_joined_to_a_turn_that_is_not_masked():
    for_a_pin = replace(GREETING, sensitive=True)
    assert not first_part(taken("Ann", reply=for_a_pin)).can_be_taken_back
    assert first_part(taken("4 7", reply=for_a_pin), asked=for_a_pin).can_be_taken_back
    secret = first_part(taken("pin 4 7", sensitive=True))
    assert not secret.gives_way_to(taken("in for seven with milk", MILK), taken("with milk"))
