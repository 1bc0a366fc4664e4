"""The whole loop on a real Vosk model, with eSpeak for both voices."""

from pathlib import Path

import numpy as np
import pytest

from benchmarks.server import serving
from tests.support.server import calling
from tests.support.speech import hiss, korean, korean_model

YES, NO, COFFEE, SODA = "좋아요", "아니요", "아메리카노", "사이다"
OFF_THE_SUBJECT = "오늘은 비가 많이 옵니다"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    # Made beforehand, since the line asks again if its caller is slow to answer.
    for text in (YES, NO, COFFEE, SODA, OFF_THE_SUBJECT):
        korean(text)
    engines = ("--asr", "vosk", "--vosk-model", korean_model(), "--tts", "pyttsx3", "--voice", "ko")
    domain = Path(__file__).with_name("drinks")
    with serving(tmp_path_factory.mktemp("korean"), domain, *engines) as started:
        yield started


def order(caller, drink):
    caller.say(korean(drink), real_time=False)
    acts = caller.hear_reply()["acts"]
    assert {"act": "read_back", "value": "request"} in acts, caller.transcript()
    assert {"act": "confirm", "slot": "drink", "value": drink} in acts


def test_a_no_and_then_a_yes_become_one_stored_result(server):
    with calling(server, "") as caller:
        caller.hear_reply()
        order(caller, COFFEE)
        caller.say(korean(NO), real_time=False)
        caller.hear_reply()
        assert caller.all("heard")[-1]["acts"] == [{"act": "negate"}]
        order(caller, SODA)
        caller.say(korean(YES), real_time=False)
        result = caller.until("result", "reply")
    assert result.get("slots") == {"drink": SODA}, caller.transcript()
    assert caller.all("ready")[0]["asr"] == "vosk"
    stored = [(row["reference"], row["slots"]) for row in server.results()]
    assert stored == [(result["reference"], {"drink": SODA})]


def test_the_words_so_far_are_shown_before_the_turn_is_heard(server):
    # Free decoding runs half a second behind, so a lone word has no partial result.
    speech = np.concatenate([korean(COFFEE), korean(YES), korean(YES)])
    with calling(server, "") as caller:
        caller.hear_reply()
        caller.say(speech, real_time=False)
        caller.until("heard")
    assert any(COFFEE in each["text"] for each in caller.all("partial")), caller.events


def test_other_speech_and_noise_at_the_read_back_store_nothing(server):
    with calling(server, "") as caller:
        caller.hear_reply()
        order(caller, COFFEE)
        caller.say(hiss(1), real_time=False)
        caller.say(korean(OFF_THE_SUBJECT), real_time=False)
        assert caller.until("result", "reply")["type"] == "reply", caller.transcript()
