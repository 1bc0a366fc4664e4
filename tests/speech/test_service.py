"""The real engines in their child processes."""

import asyncio

import numpy as np
import pytest

from offhook.acts import Act, Expectation
from offhook.sound.samples import RATE
from offhook_server.speech import voices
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


def test_prompts_are_kept_for_each_rate_unless_they_must_not_be(running):
    run, speech = running
    narrow, wide = (run(speech.voices.speak("Thank you.", rate)) for rate in (8000, 48000))
    assert len(wide) > 3 * len(narrow)
    assert run(speech.voices.speak("Thank you.", 8000)) is narrow
    assert not narrow.flags.writeable
    secret = run(speech.voices.speak("Four seven.", RATE, cache=False))
    assert run(speech.voices.speak("Four seven.", RATE)) is not secret


def test_the_least_recently_used_prompt_makes_room(running, monkeypatch):
    run, speech = running
    old, used = (
        run(speech.voices.speak(text, RATE)) for text in ("This one is not asked for.", "Yes.")
    )
    monkeypatch.setattr(voices, "PROMPT_CACHE_BYTES", old.nbytes + used.nbytes)
    run(speech.voices.speak("No.", RATE))
    assert run(speech.voices.speak("Yes.", RATE)) is used
    assert run(speech.voices.speak("This one is not asked for.", RATE)) is not old


def test_vosk_gives_partials_and_the_system_voice_speaks_for_several_calls():
    needs.program("espeak-ng")

    async def call():
        async with Speech(SpeechSettings("vosk", korean_model(), "pyttsx3", "ko")) as speech:
            sounds = await asyncio.gather(
                *(speech.voices.speak("네 " * n, RATE) for n in (1, 9, 4))
            )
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


def test_a_crowded_server_speaks_from_the_clauses_that_it_has(running, monkeypatch):
    run, speech = running
    # The crowd must not disperse, however slowly the test runs.
    monkeypatch.setattr("offhook_server.speech.service._LATELY_S", float("inf"))
    while not speech._crowded:
        speech.listen(Expectation()).close()
    clauses = [run(speech.voices.speak(text, RATE)) for text in ("Two lattes,", "to go.")]
    assert np.array_equal(
        run(speech.voices.speak("Two lattes, to go.", RATE)), np.concatenate(clauses)
    )
    secret = run(speech.voices.speak("Two lattes, to go.", RATE, cache=False))
    assert not np.array_equal(secret, np.concatenate(clauses))
