"""From settings to a loaded recogniser or voice.

Engines are imported only as they are loaded: each brings a large native library with it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from offhook.errors import OffhookError
from offhook.recognition.base import Recogniser
from offhook.synthesis.base import Voice
from offhook_server.speech.choice import recogniser_name
from offhook_server.speech.halves import halves_of
from offhook_server.speech.models import piper_file, vosk_folder
from offhook_server.speech.settings import SpeechSettings
from offhook_server.speech.whispers import whisper_folder


@dataclass(frozen=True, slots=True)
class Engine:
    """An engine whose model is on this machine, ready for any process to load."""

    name: str
    # A path, or for pyttsx3 a voice's name, which may be empty.
    model: str


def fetch_recogniser(settings: SpeechSettings) -> Engine:
    if recogniser_name(settings) == "whisper":
        return Engine("whisper", str(whisper_folder(settings.whisper_model)))
    try:
        return Engine("vosk", str(vosk_folder(settings.vosk_model)))
    except OffhookError as error:
        raise OffhookError(f"{error}; pass --vosk-model DIR or --asr whisper") from error


def fetch_larger(settings: SpeechSettings) -> Path | None:
    """The model that hears names and doubtful turns again, if there is to be one."""
    larger = settings.larger_whisper
    if recogniser_name(settings) != "whisper" or larger in (None, settings.whisper_model):
        return None
    try:
        return whisper_folder(str(larger))
    except OffhookError as error:
        raise OffhookError(f"{error}; to do without it, pass --larger-whisper none") from error


def fetch_voice(settings: SpeechSettings) -> Engine:
    if settings.tts == "piper":
        return Engine("piper", str(piper_file(settings.voice)))
    return Engine("pyttsx3", settings.voice or "")


def load_recogniser(engine: Engine) -> Recogniser:
    if engine.name == "whisper":
        from offhook.recognition.whisper.recogniser import Whisper

        return Whisper(Path(engine.model))
    from offhook.recognition.vosk import Vosk

    return Vosk(Path(engine.model))


def load_voice(engine: Engine) -> Voice:
    if engine.name == "piper":
        from offhook.synthesis.piper import Piper

        return Piper(Path(engine.model), halves_of(Path(engine.model)))
    from offhook.synthesis.system import SystemVoice

    return SystemVoice(engine.model)


def open_recogniser(settings: SpeechSettings) -> Recogniser:
    """In this process."""
    recogniser = load_recogniser(fetch_recogniser(settings))
    if larger := fetch_larger(settings):
        recogniser.add_larger(larger)
    return recogniser


def can_hear(settings: SpeechSettings) -> Callable[[str], bool]:
    """Whether the recogniser has every word of a phrase. Whisper spells any word from pieces."""
    if recogniser_name(settings) == "whisper":
        return lambda phrase: True
    from offhook.recognition.vosk import Vosk

    return Vosk(Path(fetch_recogniser(settings).model)).can_hear
