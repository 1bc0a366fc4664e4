"""Which recogniser and which voice to use."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from offhook_server.speech.models import regional_voice
from offhook_server.speech.whispers import DEFAULT_LARGER_WHISPER, DEFAULT_WHISPER

RECOGNISERS = ("whisper", "vosk", "auto")
VOICES = ("piper", "pyttsx3")


@dataclass(frozen=True, slots=True)
class SpeechSettings:
    asr: str = "whisper"
    vosk_model: Path | None = None
    tts: str = "piper"
    # A Piper voice's name or .onnx file, or a system voice's name. None: the engine's default.
    voice: str | None = None
    # Raises OffhookError unless these settings understand a caller. The command line supplies it,
    # since it may have to train a domain. Without it, `auto` can only follow an earlier choice.
    spoken_check: "Callable[[SpeechSettings], None] | None" = None
    # A size or a folder. The larger model hears names and doubtful turns again.
    whisper_model: str = DEFAULT_WHISPER
    larger_whisper: str | None = DEFAULT_LARGER_WHISPER

    def speaking(self, language: str) -> "SpeechSettings":
        """For a line of that `language`. A voice that was named speaks for every line."""
        named = self.voice or self.tts != "piper"
        return self if named else replace(self, voice=regional_voice(language))
