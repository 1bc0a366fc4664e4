"""Real recordings that a call once failed to hear."""

from itertools import islice

import numpy as np
import pytest

from offhook.acts import Expectation
from offhook.audio.activity import CallDetector
from offhook.audio.files import read_audio
from offhook.audio.telephone import through_telephone
from offhook.records.corpus import read_corpus
from offhook.sound.samples import RATE
from offhook.sound.silero import FRAME
from tests.support import needs
from tests.support.speech import best_words, hear, hiss, whisper


def recording(folder, name):
    return read_audio(next(needs.shared_data(folder).rglob(f"{name}.flac")))


@pytest.mark.parametrize("name", ["23863b4c", "92ab655a", "848ec775", "fd3c7625"])
def test_a_short_word_is_noticed_after_a_sentence_and_a_pause(name):
    detect, word = CallDetector(), recording("answers", name)

    def voiced_frames(sound):
        frames = np.pad(sound, (0, -len(sound) % FRAME)).reshape(-1, FRAME)
        return sum(detect(frame) > 0.5 for frame in frames)

    for order in islice(read_corpus(needs.shared_data("coffee") / "dev.jsonl"), 8):
        (turn,) = order.turns
        voiced_frames(read_audio(turn.heard.audio)[: round(turn.label.speech_end_s * RATE)])
        voiced_frames(hiss(3, 0.001))
        assert voiced_frames(np.concatenate([word, hiss(0.3, 0.001)])) >= 8


@pytest.mark.parametrize("crowded", [False, True])
@pytest.mark.parametrize(("name", "last"), [("1ea9f810", "sugar"), ("f17178fd", "milk")])
def test_a_sentence_is_heard_to_its_end_when_short_answers_were_expected(name, last, crowded):
    expected = Expectation(
        phrases=("the roast", "the sugar", "shots", "the size", "put me through", "live agent"),
        crowded=crowded,
    )
    sound = through_telephone(recording("coffee", name), RATE)
    assert best_words(hear(whisper(), sound, expected)).endswith(last)
