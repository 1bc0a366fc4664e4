"""Vosk itself, on the Korean model: the English one runs the same code."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from offhook.acts import Expectation
from offhook.errors import OffhookError
from offhook.recognition import vosk as vosk_module
from offhook.recognition.vosk import Vosk
from offhook_server.speech.engines import open_recogniser
from offhook_server.speech.settings import SpeechSettings
from tests.support.speech import hear, hiss, korean, korean_model, silence

YES, NO = "네", "아니요"
# Of eSpeak's words, the model gets these right without a grammar.
GOOD, COFFEE = "좋아요", "아메리카노"
OFF_THE_SUBJECT = "오늘 날씨가 좋네요"
YES_OR_NO = Expectation(phrases=(YES, NO))


@pytest.fixture(scope="module")
def vosk():
    return open_recogniser(SpeechSettings(asr="vosk", vosk_model=korean_model()))


def texts(nbest):
    return [hypothesis.text for hypothesis in nbest]


def test_the_grammar_adds_its_word_behind_the_free_hearing(vosk):
    assert NO not in texts(hear(vosk, korean(NO), Expectation()))
    assert NO in texts(hear(vosk, korean(NO), YES_OR_NO))[1:]


@pytest.mark.parametrize("commits", [False, True])
def test_a_word_outside_the_grammar_is_heard_on_every_turn(vosk, commits):
    audio = np.concatenate([korean(COFFEE), korean(GOOD)])
    assert hear(vosk, audio, replace(YES_OR_NO, commits=commits))[0].text == f"{COFFEE} {GOOD}"


def test_partials_come_as_the_words_do_and_only_when_they_change(vosk):
    listening = vosk.listen(YES_OR_NO)
    audio = np.concatenate([korean(GOOD), silence(1.5), korean(GOOD), silence(1)])
    partials = [listening.feed(audio[i : i + 320]) for i in range(0, len(audio), 320)]
    changes = [partial for partial in partials if partial is not None]
    assert all(before != after for before, after in pairwise(changes))
    assert GOOD in changes
    assert changes[-1] == listening.hear()[0].text
    assert changes[-1].startswith(f"{GOOD} ")


def test_hearing_in_mid_word_does_not_lose_a_word_of_the_grammar(vosk):
    audio = korean(NO)
    listening = vosk.listen(YES_OR_NO)
    listening.feed(audio[: len(audio) // 3])
    assert listening.hear() == listening.hear()
    listening.feed(audio[len(audio) // 3 :])
    assert NO in texts(listening.hear())


def test_without_phrases_it_decodes_freely_into_a_ranked_list(vosk):
    nbest = hear(vosk, korean(OFF_THE_SUBJECT), Expectation())
    assert len({hypothesis.text for hypothesis in nbest}) == len(nbest) > 1
    assert [h.score for h in nbest] == sorted((h.score for h in nbest), reverse=True)


@pytest.mark.parametrize("commits", [False, True])
def test_speech_that_the_grammar_forces_into_a_yes_is_not_heard_as_one(vosk, commits):
    heard = hear(vosk, korean(OFF_THE_SUBJECT), Expectation(phrases=(YES,), commits=commits))
    assert heard
    assert not any(set(text.split()) == {YES} for text in texts(heard))


def test_a_real_yes_commits_also_when_it_is_heard_again_after_a_pause(vosk):
    listening = vosk.listen(replace(YES_OR_NO, commits=True))
    for audio in (korean(YES), silence(0.5)):
        listening.feed(audio)
        assert listening.hear()[0].text == YES


@pytest.mark.parametrize("audio", [silence(0), silence(1), hiss(1)], ids=["none", "quiet", "hiss"])
def test_no_speech_commits_nothing(vosk, audio):
    assert YES not in [h.text for h in hear(vosk, audio, replace(YES_OR_NO, commits=True))]


@pytest.mark.parametrize("phrases", [("",), ("<eps>",), ("[]",), ("xyzzy", '"\\'), ("<eps> 네",)])
def test_phrases_that_would_abort_vosk_do_not(vosk, phrases):
    assert hear(vosk, silence(0.1), Expectation(phrases=phrases)) == ()


def test_a_turn_is_heard_only_up_to_its_limit(vosk, monkeypatch):
    monkeypatch.setattr(vosk_module, "MAX_TURN_SAMPLES", len(korean(GOOD)))
    assert hear(vosk, np.concatenate([korean(GOOD), korean(YES)]), YES_OR_NO)[0].text == GOOD


def test_a_folder_that_is_no_model_is_named(tmp_path):
    with pytest.raises(OffhookError, match=r"no am/final\.mdl; pass --vosk-model DIR"):
        open_recogniser(SpeechSettings(asr="vosk", vosk_model=tmp_path))
    with pytest.raises(OffhookError, match="cannot load the model in"):
        Vosk(tmp_path)
