"""The real engines in their child processes."""

import asyncio

import numpy as np
import pytest

from offhook.acts import Act, Expectation
from offhook.call.outputs import Synthesise
from offhook.sound.samples import RATE
from offhook_server.speech.service import Speech
from offhook_server.speech.settings import SpeechSettings
from offhook_server.speech.supervisor import SpeechError
from tests.support import needs
from tests.support.speech import best_words, english, korean, korean_model


@pytest.fixture(scope="module")
def running():
    with asyncio.Runner() as runner:
        speech = runner.run(Speech(SpeechSettings(asr="whisper")).__aenter__())
        yield runner.run, speech
        runner.run(speech.__aexit__())


def test_calls_at_once_are_each_heard_as_themselves(running):
    run, speech = running

    async def turn(city):
        listening = speech.listen(Expectation((Act("request", "origin"),), ("from Seattle",)))
        for piece in np.array_split(english(f"I am leaving from {city}."), 20):
            assert await listening.feed(piece) is None
        return best_words(await listening.hear()).split()[-1]

    async def turns():
        return await asyncio.gather(*map(turn, ["Boston", "Chicago", "Atlanta"]))

    assert run(turns()) == ["boston", "chicago", "atlanta"]
    assert (speech.asr_name, speech.tts_name) == ("whisper", "piper")


def test_a_prompt_is_made_once_for_all_rates_unless_it_must_not_be_kept(running):
    run, speech = running

    def say(text, rate, private=False):
        return run(speech.voices.say(Synthesise(text, private), rate))

    narrow, wide = (say("Thank you.", rate) for rate in (8000, 48000))
    assert len(wide) == pytest.approx(6 * len(narrow), abs=6)
    assert np.array_equal(say("Thank you.", 8000), narrow)
    assert not np.array_equal(say("Four seven.", RATE, private=True), say("Four seven.", RATE))


def test_vosk_gives_partials_and_the_system_voice_speaks_for_several_calls():
    needs.program("espeak-ng")

    async def call():
        async with Speech(SpeechSettings("vosk", korean_model(), "pyttsx3", "ko")) as speech:
            pieces = (Synthesise("네 " * n, private=False) for n in (1, 9, 4))
            sounds = await asyncio.gather(*(speech.voices.say(piece, RATE) for piece in pieces))
            assert np.argsort([len(sound) for sound in sounds]).tolist() == [0, 2, 1]
            listening = speech.listen(Expectation(phrases=("네", "아니요")))
            speech = np.pad(korean("좋아요"), (0, RATE))
            partials = [await listening.feed(part) for part in np.array_split(speech, 9)]
            assert "좋아요" in partials
            assert (await listening.hear())[0].text == "좋아요"

    asyncio.run(call())


def test_a_model_that_will_not_load_stops_the_start_with_its_cause(tmp_path):
    (tmp_path / "final.mdl").touch()
    with pytest.raises(SpeechError, match="vosk could not start: Vosk cannot load the model"):
        asyncio.run(Speech(SpeechSettings("vosk", tmp_path)).__aenter__())
