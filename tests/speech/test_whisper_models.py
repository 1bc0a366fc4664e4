"""Choosing a Whisper, by its size or as a folder."""

import asyncio
import logging
import os
import signal

import pytest

from offhook.acts import Expectation
from offhook.errors import OffhookError
from offhook_server.speech.engines import fetch_larger, open_recogniser
from offhook_server.speech.service import Speech
from offhook_server.speech.settings import SpeechSettings
from offhook_server.speech.whispers import download_whisper, whisper_folder
from tests.support.speech import best_words, english, hear

FILES = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")


@pytest.mark.slow
def test_a_folder_with_a_multilingual_model_is_converted_and_hears(tmp_path, monkeypatch):
    audio, source = english("From Boston to Chicago."), tmp_path / "my model"
    source.mkdir()
    download_whisper("tiny", source)
    monkeypatch.setenv("OFFHOOK_CACHE_DIR", str(tmp_path / "cache"))
    tiny = open_recogniser(SpeechSettings(whisper_model=str(source), larger_whisper=None))
    assert best_words(hear(tiny, audio, Expectation())) == "from boston to chicago"


def test_what_is_no_model_is_refused_with_its_cause(tmp_path, models_dir):
    with pytest.raises(OffhookError, match=r"no Whisper model 'huge': name one of tiny\.en"):
        whisper_folder("huge")
    (tmp_path / "config.json").write_text("{}")
    with pytest.raises(OffhookError, match=r"lacks generation_config\.json, tokenizer"):
        whisper_folder(str(tmp_path))
    for name in FILES:
        (tmp_path / name).write_text("{}")
    with pytest.raises(OffhookError, match="not a Whisper model that can be read"):
        whisper_folder(str(tmp_path))


def test_no_model_hears_a_turn_twice_over():
    assert fetch_larger(SpeechSettings(whisper_model="small.en")) is None


async def logged(caplog, text, times):
    async with asyncio.timeout(300):
        while caplog.text.count(text) < times:
            await asyncio.sleep(0.05)


async def boston(speech):
    listening = speech.listen(Expectation(names=True))
    await listening.feed(english("I am leaving from Boston."))
    return best_words(await listening.hear()).endswith("boston")


@pytest.mark.slow
def test_each_new_worker_gets_the_larger_model(caplog):
    caplog.set_level(logging.INFO)

    async def serve():
        async with Speech(SpeechSettings()) as speech:
            await logged(caplog, "heard again", 1)
            os.kill((await speech.recogniser.process()).pid, signal.SIGKILL)
            await logged(caplog, "heard again", 2)
            assert await boston(speech)

    asyncio.run(serve())


@pytest.mark.slow
def test_calls_are_heard_when_the_larger_model_cannot_be_had(tmp_path, caplog):
    async def serve():
        async with Speech(SpeechSettings(larger_whisper=str(tmp_path))) as speech:
            await logged(caplog, "Each turn is heard only once", 1)
            assert await boston(speech)

    asyncio.run(serve())
