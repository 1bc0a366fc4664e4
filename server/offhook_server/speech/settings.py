"""Which recogniser and which voice to use."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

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
