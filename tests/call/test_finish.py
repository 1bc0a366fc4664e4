"""What a trained line makes of whether these words are the caller's last."""

import pytest

from offhook.turn import Silence
from tests.support.typed import TypedCall

READ_BACK = "book a flight from Boston to Denver on March 10 at 10 am for two"


@pytest.mark.parametrize(
    ("before", "words", "finish"),
    [
        ([READ_BACK], "no", "sure"),
        ([READ_BACK], "no but", "open"),
        ([READ_BACK], "no um", "open"),
        (["a flight from Boston"], "to Denver", "sure"),
        (["a flight from Boston"], "to Denver and", "open"),
        ([], "I want to fly from Boston to", "open"),
        ([], "I want to fly from Boston", "rounded"),
        ([], "I want to fly from Boston to Denver please", "sure"),
    ],
)
def test_the_words_say_how_surely_a_turn_is_over(before, words, finish):
    assert TypedCall("flights", *before, words).turn.finish == finish


def test_a_voice_without_words_is_neither_a_silence_nor_a_miss():
    call = TypedCall("flights", "a flight from Boston")
    for _ in range(4):
        call = call.give(Silence(after_a_voice=True))
    assert (call.asked, call.turn.is_final) == ("destination", False)
    assert call.turn.reply.acts[0].act == "not_understood"
