"""The operating system's voices, through pyttsx3."""

import sys
import threading
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pyttsx3
import soundfile

from offhook.errors import OffhookError
from offhook.sound.samples import RATE, Samples
from offhook.synthesis.plain import plain_text, trim_silence

_WORDS_A_MINUTE = 165
_PATIENCE_S = 20
_MEND = "; run: sudo apt install espeak-ng" if sys.platform == "linux" else ""


class SystemVoice:
    """One for each process, used by one thread: the drivers keep global state."""

    name = "pyttsx3"

    def __init__(self, voice: str | None = None) -> None:
        try:
            self._engine = pyttsx3.init()
        except (OSError, RuntimeError, ImportError) as error:
            raise OffhookError(f"pyttsx3 found no system voices{_MEND}") from error
        self._finished = threading.Event()
        self._engine.connect("finished-utterance", lambda **_: self._finished.set())
        self._engine.setProperty("rate", _WORDS_A_MINUTE)
        if voice:
            self._engine.setProperty("voice", self._find(voice))

    def _find(self, wanted: str) -> str:
        for voice in self._engine.getProperty("voices"):
            if wanted.lower() in (voice.id.lower(), voice.name.lower(), *voice.languages):
                return str(voice.id)
        raise OffhookError(f"this system has no voice called {wanted!r}")

    def speak(self, text: str) -> tuple[Samples, int]:
        if not (text := plain_text(text)):
            return np.zeros(0, np.float32), RATE
        # The eSpeak driver prints the name of each file that it saves.
        with TemporaryDirectory() as folder, redirect_stdout(StringIO()):
            path = Path(folder, "speech.wav")
            self._finished.clear()
            self._engine.save_to_file(text, str(path))
            self._engine.runAndWait()
            # runAndWait can return before the file is whole.
            if not self._finished.wait(_PATIENCE_S):
                raise OffhookError("the system voice did not finish its sentence")
            samples, rate = soundfile.read(path, dtype="float32")
        return trim_silence(samples, rate), rate
