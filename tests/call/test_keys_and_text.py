"""The keypad, typing, and being put on hold."""

import pytest

from offhook.acts import Act, Hypothesis
from offhook.call import inputs, timing
from offhook.call import outputs as out
from offhook.turn import Keyed, Said, Silence
from tests.support.scene import NUMBER, READ_BACK, Scene, reply


def press(call, keys, gap_ms=300):
    for key in keys:
        call.take(inputs.Erase() if key == "<" else inputs.Key(key))
        call.silence(gap_ms)


def test_an_erased_key_leaves_its_entry_and_the_wait_starts_again():
    call = Scene(NUMBER)
    press(call, "49<7#", timing.NEXT_KEY_MS - 500)
    assert call.heard == ["47"]
    assert [each.text for each in call.all(out.Partial)] == ["4", "49", "4", "47", "47#"]


def test_an_entry_that_is_all_erased_is_no_turn_and_the_caller_may_speak():
    call = Scene(NUMBER)
    call.hear_out()
    press(call, "4<")
    call.silence(timing.NEXT_KEY_MS)
    assert len(call.replies) == 1
    call.say("Boston")
    call.silence(timing.DICTATION_PAUSE_MS)
    assert call.heard == ["Boston"]


def test_a_correction_that_comes_too_late_does_not_answer_the_next_question():
    call = Scene(NUMBER)
    press(call, "47#<1", 100)
    call.silence(timing.NEXT_KEY_MS)
    assert call.heard == ["47"]


def test_one_key_answers_a_question_and_stops_its_prompt():
    call = Scene(READ_BACK)
    call.silence(1200)
    press(call, "1", 20)
    assert call.times_ms(out.Flush) == [1200]
    assert call.last_given == Keyed("1", parts_played=1)


def test_an_entry_of_full_length_ends_soon_and_a_late_hash_is_absorbed():
    call = Scene(NUMBER)
    call.hear_out()
    press(call, "047112")
    call.silence(timing.LAST_KEY_MS)
    assert call.heard == ["047112"]
    press(call, "#")
    call.silence(timing.NEXT_KEY_MS)
    assert call.heard == ["047112"]
    assert not call.all(out.Flush)


@pytest.mark.parametrize("gap_ms", [100, 700, 2500])
@pytest.mark.parametrize("keys", ["04711299", "04711299#"])
def test_keys_beyond_the_length_stay_in_their_entry(keys, gap_ms):
    call = Scene(NUMBER)
    press(call, keys, gap_ms)
    call.silence(timing.NEXT_KEY_MS)
    assert call.heard == ["04711299"]


def test_twelve_is_not_one_where_nine_is_the_most():
    call = Scene(reply("For how many?", acts=(Act("request", "seats"),)))
    press(call, "12")
    call.silence(timing.LAST_KEY_MS)
    assert call.heard == ["12"]


@pytest.mark.parametrize(("keys", "heard"), [("22", ["2"]), ("2147", ["2"]), ("2#1", ["2", "1"])])
def test_only_a_hash_lets_keys_run_on_into_the_next_question(keys, heard):
    call = Scene(READ_BACK)
    press(call, keys, 150)
    call.silence(timing.NEXT_KEY_MS)
    assert call.heard == heard


def test_a_key_after_a_pause_answers_the_next_question():
    call = Scene(READ_BACK)
    press(call, "21", timing.TAIL_KEY_MS + 100)
    assert call.heard == ["2", "1"]


def test_hash_ends_a_short_entry():
    call = Scene(NUMBER)
    press(call, "47#", 20)
    assert call.heard == ["47"]


def test_half_a_number_times_out_from_its_last_key():
    call = Scene(NUMBER)
    press(call, "047", timing.NEXT_KEY_MS - 100)
    assert not call.heard
    assert not call.all(out.Resuming)
    call.silence(200)
    assert call.heard == ["047"]


def test_the_sound_of_the_keys_is_not_a_turn():
    call = Scene(NUMBER)
    call.hear_out()
    for key in "47#":
        call.say("", 100)
        press(call, key)
    call.silence(2000)
    assert call.heard == ["47"]
    assert len(call.replies) == 2


def test_typing_counts_as_having_read_the_whole_reply():
    call = Scene(READ_BACK)
    call.take(inputs.Text("yes"))
    assert call.last_given == Said((Hypothesis("yes"),), parts_played=None)
    assert call.all(out.Flush)


def test_turns_sent_ahead_are_taken_in_order_but_have_not_read_the_reply():
    call = Scene(takes_ms={out.Respond: 20})
    call.take(inputs.Text("two seats"))
    call.take(inputs.Text("tonight"))
    call.take(inputs.Key("1"))
    call.idle(100)
    assert call.heard == ["two seats", "tonight", "1"]
    assert [work.given.parts_played for work in call.all(out.Respond)] == [None, 0, 0]


def test_a_flood_of_turns_is_refused():
    call = Scene()
    for _ in range(40):
        call.take(inputs.Text("Boston"))
    call.idle(0)
    assert (len(call.heard), len(call.all(out.Trouble))) == (33, 7)


def test_a_caller_without_a_microphone_has_minutes_to_answer():
    call = Scene()
    call.idle(timing.TYPING_NO_INPUT_MS)
    assert not call.all(out.Respond)
    call.idle(3000)
    assert call.last_given == Silence()


def test_a_caller_who_types_beside_an_open_microphone_is_not_hurried_until_they_speak():
    call = Scene()
    call.hear_out()
    call.take(inputs.Typing())
    call.silence(10_000)
    call.take(inputs.Text("Boston"))
    call.silence(10_000)
    assert len(call.replies) == 2
    call.say("Boston")
    call.silence(10_000)
    assert call.last_given == Silence()


def test_hold_stops_the_prompt_and_the_timers_and_ignores_the_music():
    call = Scene()
    call.silence(1300)
    call.take(inputs.Hold(True))
    call.say("la la la", 2000)
    call.idle(300_000)
    assert call.times_ms(out.Flush) == [1300]
    assert not call.all(out.Respond)
    call.take(inputs.Hold(False))
    assert call.all(out.Sent)[-1] == out.Sent(2, 1000)
    call.silence(1000 + timing.NO_INPUT_MS - 100)
    assert not call.all(out.Respond)


def test_hold_keeps_half_a_number():
    call = Scene(NUMBER)
    press(call, "047")
    call.take(inputs.Hold(True))
    call.idle(60_000)
    call.take(inputs.Hold(False))
    call.silence(1000)
    press(call, "112#")
    assert call.heard == ["047112"]


def test_a_reply_made_during_hold_is_played_after_it():
    call = Scene(READ_BACK, takes_ms={out.Store: 500})
    call.take(inputs.Text("yes"))
    call.take(inputs.Hold(True))
    call.idle(60_000)
    assert call.all(out.Result)
    assert call.times_ms(out.Play) == [0, 0]
    call.take(inputs.Hold(False))
    call.idle(0)
    assert call.all(out.Sent)[-1] == out.Sent(2, 2000)
