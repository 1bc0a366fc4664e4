"""When the line decides that the caller has finished."""

from dataclasses import replace
from functools import cache
from unittest.mock import ANY

import numpy as np
import pytest

from offhook.audio.ear import MAX_UTTERANCE_MS
from offhook.call import inputs, timing
from offhook.call import outputs as out
from offhook.prosody.measure import measure
from offhook.sound.samples import RATE
from offhook.turn import Said, Silence
from tests.support.scene import GREETING, NUMBER, READ_BACK, Scene, reply, sound


def listening(first=GREETING, **options):
    call = Scene(first, **options)
    call.hear_out()
    return call


@pytest.mark.parametrize(
    ("asked", "answer", "pause_ms"),
    [
        (READ_BACK, "no", timing.YES_NO_PAUSE_MS),
        (GREETING, "Boston", timing.SURE_PAUSE_MS),
        (GREETING, "Denver", timing.WHOLE_PAUSE_MS),
        (GREETING, "a flight to Denver", timing.ROUNDED_PAUSE_MS),
        (GREETING, "operator", timing.FULL_PAUSE_MS),
        (GREETING, "a flight to", timing.FULL_PAUSE_MS),
        (NUMBER, "four seven", timing.DICTATION_PAUSE_MS),
    ],
)
def test_the_wait_follows_the_question_and_the_words(asked, answer, pause_ms):
    call = listening(asked)
    ended_ms = call.say(answer)
    call.silence(2000)
    assert call.heard == [answer]
    assert pause_ms <= call.times_ms(out.Replying)[1] - ended_ms < pause_ms + 80


def test_the_reply_is_worked_out_during_the_pause():
    call = listening(takes_ms={out.Recognise: 300, out.Respond: 20, out.Synthesise: 200})
    call.hear_out()
    call.hear_out()
    ended_ms = call.say("a flight to")
    call.silence(2000)
    assert call.times_ms(out.Play)[-1] - ended_ms < timing.FULL_PAUSE_MS + 80


def test_the_recogniser_is_told_what_was_asked():
    call = listening(READ_BACK)
    call.say("no")
    assert {feed.utterance.expectation for feed in call.all(out.Feed)} == {READ_BACK.expectation}


def test_a_number_in_groups_is_one_turn():
    call = listening(NUMBER)
    for group in ("five five five", "oh one", "four two"):
        call.say(group, 700)
        call.silence(1000)
    call.silence(1000)
    assert call.heard == ["five five five oh one four two"]


@pytest.mark.parametrize("slow", [out.Recognise, out.Respond, out.Synthesise])
def test_words_added_while_the_reply_is_made_join_the_turn(slow):
    call = listening()
    call.engines.takes_ms[slow] = 1200
    call.say("Boston")
    call.silence(1000)
    call.say("on Friday")
    call.silence(3000)
    assert call.heard == ["Boston on Friday"]
    assert call.replies[1:] == ["You said Boston on Friday."]
    assert call.all(out.Respond)[-1].state == ()


def test_a_client_that_sends_nothing_in_silence_is_answered():
    call = listening()
    ended_ms = call.say("Boston")
    call.idle(1000)
    assert call.heard == ["Boston"]
    assert call.times_ms(out.Replying)[1] - ended_ms < timing.SURE_PAUSE_MS + 150


def test_audio_in_half_second_pieces_has_no_pauses_between_them():
    call = listening(READ_BACK)
    for _ in range(4):
        call.idle(500)
        call.take(inputs.Audio(sound("talk", 500)))
    assert not call.all(out.Recognise)


def test_a_whole_utterance_sent_at_once_is_answered_at_once():
    call = listening()
    call.take(inputs.Audio(np.pad(call.speech("Boston", 2000), RATE)))
    call.idle(0)
    assert call.heard == ["Boston"]


def test_a_minute_of_talk_is_cut_into_and_never_held_whole():
    call = listening()
    began_ms = call.now_ms
    call.say("on and on", 60_000)
    cut_in_ms = call.times_ms(out.Replying)[1]
    assert cut_in_ms - began_ms <= MAX_UTTERANCE_MS
    assert all(ms > cut_in_ms + call.all(out.Sent)[1].ms for ms in call.times_ms(out.Flush))
    longest = max(sum(map(len, pieces)) for pieces in call.fed.values())
    assert longest <= (MAX_UTTERANCE_MS + 100) * RATE / 1000


def test_the_no_input_time_starts_when_a_long_prompt_ends():
    call = Scene(reply("word " * 48))
    call.silence(12_000 + timing.NO_INPUT_MS - 100)
    assert not call.all(out.Respond)
    call.silence(200)
    assert call.last_given == Silence()


def test_a_noise_and_then_nothing_is_prompted_again_and_ends_politely():
    call = listening()
    call.say("")
    call.silence(30_000)
    assert call.replies[1:] == ["Are you still there?"] * 2 + ["Goodbye for now then."]
    assert call.all(out.Ended) == [out.Ended("silence")]


@cache
def voice():
    seconds = np.arange(RATE // 2) / RATE
    falling = np.sin(2 * np.pi * (180 - 60 * seconds) * seconds)
    return measure((0.3 * np.hanning(len(seconds)) * falling).astype(np.float32))


def test_a_drawn_out_word_is_given_longer():
    call = listening(READ_BACK, measure=lambda _: replace(voice(), filled_pauses=1))
    ended_ms = call.say("no")
    call.silence(1000)
    assert call.times_ms(out.Replying)[1] - ended_ms >= timing.WHOLE_PAUSE_MS


def test_a_voice_without_words_is_soon_told_so_but_only_twice():
    call = listening(measure=lambda _: voice())
    for _ in range(3):
        call.say("")
        call.silence(timing.GOING_ON_MS + 100)
        call.hear_out()
    assert [work.given for work in call.all(out.Respond) if work.given != Said((), None, ANY)] == [
        Silence(after_a_voice=True)
    ] * 2
    call.idle(40_000)
    assert call.all(out.Ended) == [out.Ended("silence")]


@pytest.mark.parametrize(
    ("asked", "sound"),
    [
        (GREETING, {"voiced_share": 0.1}),
        (GREETING, {"total_s": 4}),
        (GREETING, {"intensity_sd_db": 1}),
        (replace(GREETING, holding=True), {}),
    ],
)
def test_a_clatter_a_tune_and_a_caller_who_asked_for_time_are_let_be(asked, sound):
    call = listening(asked, measure=lambda _: replace(voice(), **sound))
    call.say("")
    call.silence(3000)
    assert call.replies == [asked.text]


def test_noise_after_noise_does_not_keep_a_call_open():
    call = listening()
    for _ in range(20):
        call.say("")
        call.silence(2500)
    assert call.all(out.Ended) == [out.Ended("silence")]


def test_a_caller_who_asks_for_time_gets_it():
    call = listening()
    call.say("wait")
    call.silence(timing.HOLDING_NO_INPUT_MS)
    assert isinstance(call.last_given, Said)
    call.silence(3000)
    assert call.last_given == Silence()


def test_the_last_word_of_goodbye_is_played_whatever_the_caller_says():
    call = listening()
    call.say("bye")
    call.silence(1000)
    call.say("thanks")
    call.silence(3000)
    assert not call.all(out.Flush)
    assert call.all(out.Ended) == [out.Ended("bye")]
    assert call.times_ms(out.Ended)[0] >= call.times_ms(out.Replying)[1] + 2000 + 300


def test_the_floor_is_reported_as_it_changes():
    call = listening(takes_ms={out.Recognise: 100})
    call.say("Boston")
    call.silence(2000)
    floors = [event.floor for event in call.all(out.Now)]
    assert floors == ["thinking", "speaking", "listening", "thinking", "speaking", "listening"]
