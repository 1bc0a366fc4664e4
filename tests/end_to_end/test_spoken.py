"""Piper speaks to Whisper through a real server."""

import numpy as np
import pytest

from benchmarks.scripted_caller import VOICE
from benchmarks.spoken_calls import bookings, spoken_call
from offhook.sound.resample import resample
from offhook.sound.samples import from_pcm
from tests.support.server import calling
from tests.support.speech import piper


@pytest.fixture(scope="module")
def voice():
    return piper(VOICE)


@pytest.mark.slow
def test_a_scripted_caller_books_the_right_flight(flights_server, voice):
    goal, caller = spoken_call(flights_server, voice, seed=0)
    (stored,) = bookings(flights_server, caller)
    assert goal.is_met_by(stored), caller.transcript()
    (result,) = caller.all("result")
    assert result["slots"] == stored
    afterwards = caller.events[caller.events.index(result) :]
    assert result["reference"] in next(e["text"] for e in afterwards if e["type"] == "reply")
    assert caller.events[-1] == {"type": "end", "reason": "goodbye"}


@pytest.mark.parametrize("rate", [8000, 44100])
def test_a_call_is_heard_and_spoken_at_its_own_rate(flights_server, voice, rate):
    speech = resample(*voice.speak("I'd like to fly to Seattle."), rate)
    with calling(flights_server, f"domain=flights&rate={rate}", rate) as caller:
        caller.hear_reply()
        greeting = from_pcm(bytes(caller.audio))
        assert len(greeting) * 1000 / rate == pytest.approx(caller.all("sent")[0]["ms"], abs=1)
        assert 1.5 < len(greeting) / rate < 6
        assert np.abs(greeting).max() > 0.3
        caller.say(speech, real_time=False)
        heard = caller.until("heard")
    assert {"act": "inform", "slot": "destination", "value": "Seattle"} in heard["acts"]
    assert heard["belief"]["destination"]["Seattle"] > 0.5
    assert heard["first_pass"]
    assert heard["nbest"][0]["text"] == heard["text"]


def test_talking_over_the_greeting_clears_it(flights_server, voice):
    speech = resample(*voice.speak("A flight to Denver, please."), 16000)
    with calling(flights_server) as caller:
        caller.until("sent")
        caller.send("played", ms=100)
        caller.say(speech, real_time=False)
        assert caller.until("clear", "heard")["type"] == "clear"
        assert "denver" in caller.until("heard")["text"].lower()
