"""Virtual time again, but with Silero, Piper, Whisper and the flights conversation."""

from functools import cache, partial

import numpy as np
import pytest
import soundfile

from benchmarks import music
from benchmarks.barge_in import Room
from benchmarks.hold_music import OPENINGS, after_opening, ending
from benchmarks.scripted_caller import VOICE
from benchmarks.virtual_call import Engines, VirtualCall
from offhook.audio.activity import CallDetector
from offhook.audio.telephone import through_telephone
from offhook.call import outputs as out
from offhook.call.inputs import Text
from offhook.conversation.conversation import Conversation
from offhook.prosody.measure import measure
from offhook.sound.resample import resample
from offhook.sound.samples import RATE
from offhook.turn import Heard
from offhook_server.lines.cache import open_domain
from tests.support import needs
from tests.support.speech import hear, hiss, piper, whisper


@pytest.fixture(scope="module")
def dial():
    conversation = Conversation(open_domain("flights"))
    speak = cache(lambda text: resample(*piper().speak(text), RATE))
    heard = partial(hear, whisper())
    return lambda: VirtualCall(Engines(conversation, CallDetector(), heard, speak, measure=measure))


@pytest.fixture(scope="module")
def spoken():
    return cache(lambda text: resample(*piper(VOICE).speak(text), RATE))


def hear_out(call):
    call.silence(len(call.loudspeaker) * 1000 / RATE - call.now_ms + 100)


def at_the_read_back(call):
    call.take(Text("book a flight from Boston to Denver on March 10 at 10 am for two"))
    call.idle(0)
    assert call.all(out.Replying)[-1].reply.expectation.commits
    return call


def test_a_yes_of_150_ms_is_passed_to_the_recogniser(dial, spoken):
    call = at_the_read_back(dial())
    hear_out(call)
    yes = spoken("Yes.")
    loudest = np.convolve(yes**2, np.ones(RATE * 150 // 1000), "valid").argmax()
    short = yes[loudest : loudest + RATE * 150 // 1000]
    call.send(np.pad(short, (0, RATE)))
    (fed,) = call.fed.values()
    assert short.tobytes() in np.concatenate(fed).tobytes()
    assert call.all(out.Recognise)


def test_barge_in_is_quick_and_keeps_the_first_syllable(dial, spoken):
    call = dial()
    call.silence(700)
    speech = spoken("Seattle to Chicago.")
    call.send(speech)
    assert call.times_ms(out.Flush)[0] - 700 < 300
    (fed,) = call.fed.values()
    assert speech[: RATE // 4].tobytes() in np.concatenate(fed).tobytes()


@pytest.mark.parametrize(("delay_ms", "gain_db"), [(40, -10), (250, -14), (700, -20)])
def test_a_speakerphone_neither_stops_the_prompt_nor_is_answered(dial, delay_ms, gain_db):
    call = dial()
    call.room = Room(gain_db, 0.3, 6).response(delay_ms, np.random.default_rng(0))
    hear_out(call)
    hear_out(at_the_read_back(call))
    call.silence(2000)
    assert not call.all(out.Flush)
    assert not call.all(out.Feed)


def test_a_caller_on_a_speakerphone_can_still_barge_in(dial, spoken):
    call = dial()
    call.room = Room(-14, 0.3, 6).response(250, np.random.default_rng(0))
    call.silence(1200)
    call.send(np.pad(spoken("I want to fly to Chicago."), (0, 2 * RATE)))
    assert 0 < call.times_ms(out.Flush)[0] - 1200 < 400
    assert "chicago" in call.all(Heard)[0].text.lower()


def test_a_yes_books_only_once_the_values_were_played(dial, spoken):
    call = at_the_read_back(dial())
    yes = np.pad(spoken("Yes please."), (0, 2 * RATE))
    call.silence(1000)
    call.send(yes)
    assert call.all(out.Flush)
    assert not call.all(out.Store)
    hear_out(call)
    call.send(yes)
    assert call.all(out.Result)[0].commit.slots["destination"] == "Denver"


def test_a_caller_who_stops_to_think_on_a_speakerphone_is_heard_as_one_turn(dial, spoken):
    call = dial()
    call.room = Room(-20, 0.3, 6).response(120, np.random.default_rng(0))
    hear_out(call)
    call.send(np.pad(spoken("I want to fly from Boston."), (0, RATE * 4 // 5)))
    call.send(np.pad(spoken("To Denver."), (0, 2 * RATE)))
    assert call.all(out.Retracted)
    (heard,) = call.standing
    assert {act.value for act in heard.acts} == {"Boston", "Denver"}


def test_a_yes_just_after_a_change_books_neither_the_old_nor_the_new(dial, spoken):
    call = at_the_read_back(dial())
    hear_out(call)
    call.send(np.pad(spoken("Make it three passengers."), (0, RATE)))
    call.send(np.pad(spoken("Yes please."), (0, 2 * RATE)))
    assert call.all(out.Flush)
    assert not call.all(out.Store)
    hear_out(call)
    call.send(np.pad(spoken("Yes please."), (0, 2 * RATE)))
    assert call.all(out.Result)[0].commit.slots["passengers"] == "3"


def test_a_word_that_is_taken_for_noise_is_soon_asked_for_again_and_a_pan_is_not(dial, spoken):
    call = dial()
    hear_out(call)
    call.engines.hear = lambda *_: ()
    call.send(np.pad(dropped_pan(), (0, 2 * RATE)))
    assert len(call.all(out.Replying)) == 1
    call.send(np.pad(spoken("Denver."), (0, 2 * RATE)))
    assert call.all(out.Replying)[1].reply.acts[0].act == "not_understood"


def dropped_pan():
    seconds = np.arange(RATE) / RATE
    ringing = sum(np.sin(2 * np.pi * hertz * seconds) for hertz in (430, 1130, 1890, 2710))
    return ((0.2 * ringing + hiss(1, 0.2)) * np.exp(-5 * seconds)).astype(np.float32)


def kitchen():
    samples, rate = soundfile.read(needs.shared_data("noise") / "kitchen.flac", dtype="float32")
    return resample(samples[: 10 * rate], rate, RATE)


@pytest.mark.parametrize("source", ["pan", "kitchen", "radio"])
def test_noise_at_shall_i_book_it_books_nothing(dial, spoken, source):
    news = "and that is right, say the forecasters, rain will reach the coast by this evening."
    noise = {"pan": dropped_pan, "kitchen": kitchen, "radio": lambda: 0.3 * spoken(news)}[source]()
    call = at_the_read_back(dial())
    hear_out(call)
    call.send(np.pad(noise, (0, 2 * RATE)))
    assert not call.all(out.Store)


@pytest.mark.slow
@pytest.mark.parametrize("opening", [OPENINGS[0], OPENINGS[-1]], ids=["greeting", "read-back"])
def test_a_song_on_hold_ends_like_silence(dial, spoken, opening):
    call = after_opening(dial(), opening, spoken("To Denver."))
    ended = ending(call, through_telephone(music.piece(7, 90), RATE))
    assert call.all(out.Recognise)
    assert (ended.reason, ended.heard, ended.acted) == ("silence", [], [])


@pytest.mark.slow
@pytest.mark.parametrize(("text", "word"), [("Thank you.", "thank"), ("To Denver.", "denver")])
@pytest.mark.parametrize("piece", [0, 4, 6])
def test_a_caller_is_heard_over_music(dial, spoken, text, word, piece):
    call, speech = dial(), spoken(text)
    hear_out(call)
    behind = music.piece(piece, 6)
    behind *= speech.std() / behind.std() / 4
    behind[RATE : RATE + len(speech)] += speech
    call.send(through_telephone(behind / 2, RATE))
    assert word in call.all(Heard)[0].text.lower()
