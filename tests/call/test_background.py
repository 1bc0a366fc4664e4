"""Sound that is not meant for the line ends a call as silence does."""

import pytest

from offhook.call import outputs as out
from offhook.turn import Silence
from tests.support.scene import Scene


def talked_over(text, ms, times, pause_ms=900):
    call = Scene()
    for _ in range(times):
        call.say(text, ms)
        call.silence(pause_ms)
    return call


@pytest.mark.parametrize("text", ["news", ""])
@pytest.mark.parametrize(("ms", "times", "pause_ms"), [(4000, 14, 900), (2000, 35, 200)])
def test_talk_or_noise_over_every_reply_ends_like_silence(text, ms, times, pause_ms):
    call = talked_over(text, ms, times, pause_ms)
    assert call.replies[-3:] == ["Are you still there?"] * 2 + ["Goodbye for now then."]
    assert call.all(out.Ended) == [out.Ended("silence")]


def test_a_caller_who_waits_for_the_reply_is_answered_and_trusted_again():
    call = talked_over("news", 4000, 4)
    assert call.last_given == Silence()
    call.hear_out()
    for text in ("a long way from here", "Denver"):
        call.say(text)
        call.silence(1700)
    assert call.heard[-2:] == ["a long way from here", "Denver"]


def test_a_caller_who_talks_at_length_but_listens_is_always_answered():
    call = Scene()
    for _ in range(4):
        call.hear_out()
        call.say("a story", 12_000)
        call.silence(900)
    assert call.heard == ["a story"] * 4
