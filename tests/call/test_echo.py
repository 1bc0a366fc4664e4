"""The ear on a speakerphone, with Silero and Piper, in simulated rooms."""

from functools import cache

import numpy as np
import pytest
from scipy.signal import fftconvolve

from benchmarks.barge_in import PROMPT, Room
from benchmarks.scripted_caller import VOICE
from offhook.audio.activity import CallDetector
from offhook.audio.ear import Ear
from offhook.audio.echo import EchoGuard
from offhook.audio.telephone import through_telephone
from offhook.call.timing import BARGE_IN_MS
from offhook.sound.resample import resample
from offhook.sound.samples import RATE
from offhook.sound.silero import FRAME, FRAME_MS
from tests.support.speech import piper


@cache
def said(text, voice=None):
    return resample(*piper(voice).speak(text), RATE)


@pytest.fixture
def prompt():
    return said(PROMPT[0])


def echo_of(played, delay_ms, seed=0):
    """6 dB down, from a loudspeaker that distorts a little, with G.711 both ways."""
    room = Room(-6, 0.3, 6).response(delay_ms, np.random.default_rng(seed))
    loudspeaker = np.tanh(1.2 * through_telephone(played, RATE)) / 1.2
    return through_telephone(fftconvolve(loudspeaker, room)[: len(played)], RATE)


def mixed(sound, other, at):
    return sound + np.pad(other, (at, len(sound)))[: len(sound)]


def barge_in_ms(played, returned):
    ear = Ear(CallDetector(), RATE)
    ear.expect_echo(played, 0)
    for number in range(1, len(returned) // FRAME + 1):
        ear.push(returned[(number - 1) * FRAME : number * FRAME], number * FRAME_MS, BARGE_IN_MS)
        if ear.speech_ms:
            return number * FRAME_MS
    return np.inf


def cancelled(played, returned):
    guard, frames = EchoGuard(), []
    guard.play(played, 0)
    for number, frame in enumerate(returned[: len(returned) // FRAME * FRAME].reshape(-1, FRAME)):
        frames.append(guard.cancel(frame, (number + 1) * FRAME_MS))
        guard.is_echo(voiced=True)
    return np.concatenate(frames)


@pytest.mark.parametrize("delay_ms", [30, 400, 900])
def test_a_caller_no_louder_than_the_echo_barges_in_and_the_echo_does_not(prompt, delay_ms):
    echo, no = echo_of(prompt, delay_ms), said("No, wait.", VOICE)
    assert barge_in_ms(prompt, echo) == np.inf
    both = mixed(echo, no * echo.std() / no.std(), 5 * RATE // 2)
    assert 0 < barge_in_ms(prompt, both) - 2500 < 400


def test_the_echo_is_taken_out_and_the_caller_is_left(prompt):
    echo = echo_of(prompt, 250)
    caller = mixed(np.zeros_like(echo), said("No, make that Chicago.", VOICE) / 2, 2 * RATE)
    talk = slice(2 * RATE, 7 * RATE // 2)
    left = cancelled(prompt, echo + caller)[talk] - caller[talk]
    assert left.std() < echo[talk].std() / 3


@pytest.mark.parametrize(("delay_ms", "seed"), [(230, 0), (310, 0), (250.4, 1)])
def test_a_delay_or_a_room_that_changes_is_no_caller_and_is_learned(prompt, delay_ms, seed):
    prompt = np.tile(prompt, 2)
    echo = np.concatenate(
        [echo_of(prompt, 250)[: 2 * RATE], echo_of(prompt, delay_ms, seed)[2 * RATE :]]
    )
    assert barge_in_ms(prompt, echo) == np.inf
    late = slice(6 * RATE, 8 * RATE)
    assert cancelled(prompt, echo)[late].std() < echo[late].std() / 3


def test_without_an_echo_the_callers_audio_is_untouched(prompt):
    caller = said("I'd like to change my booking, if it is not too late.")
    heard = cancelled(prompt, caller)
    assert np.array_equal(heard, caller[: len(heard)])


def test_a_caller_who_matches_the_prompt_for_a_moment_can_still_barge_in(prompt):
    moment = mixed(np.zeros_like(prompt), prompt[RATE // 4 : RATE // 4 + 4 * FRAME], RATE // 2)
    caller = mixed(moment, said("No, make that Chicago."), RATE // 2 + 4 * FRAME)
    assert barge_in_ms(prompt, caller) < 500 + 600
