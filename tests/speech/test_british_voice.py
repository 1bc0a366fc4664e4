"""Each line speaks in the voice of its `language`."""

import asyncio

import numpy as np
import pytest

from offhook.call.outputs import Synthesise
from offhook.sound.samples import RATE
from offhook_server.speech.service import Speech
from offhook_server.speech.settings import SpeechSettings
from tests.support.speech import piper

BRITISH = "en_GB-cori-high"


@pytest.mark.parametrize(
    ("settings", "language", "voice"),
    [
        (SpeechSettings(), "en-GB", BRITISH),
        (SpeechSettings(), "en_gb", BRITISH),
        (SpeechSettings(), "en", None),
        (SpeechSettings(voice="en_US-john-medium"), "en-GB", "en_US-john-medium"),
        (SpeechSettings(tts="pyttsx3"), "en-GB", None),
    ],
)
def test_a_named_voice_wins_over_the_regions(settings, language, voice):
    assert settings.speaking(language).voice == voice


def test_lines_of_two_regions_share_no_voice_and_no_prompt():
    piper(BRITISH)

    async def speak():
        async with Speech(SpeechSettings()) as speech:
            thanks = Synthesise("Thank you.", private=False)
            tags = ("en-GB", "en", "en-GB")
            sounds = [await speech.voices.say(thanks, RATE, tag) for tag in tags]
            assert await speech.voices.voice_for("en-GB") is not await speech.voices.voice_for(
                "en-US"
            )
            return sounds

    british, american, again = asyncio.run(speak())
    assert np.array_equal(british, again)
    assert not np.array_equal(british, american)
    assert len(british) > RATE / 4
