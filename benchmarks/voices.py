"""A voice in this process, to speak for a simulated caller."""

from offhook.synthesis.base import Voice
from offhook_server.speech.engines import fetch_voice, load_voice
from offhook_server.speech.settings import SpeechSettings


def open_voice(settings: SpeechSettings) -> Voice:
    return load_voice(fetch_voice(settings))
