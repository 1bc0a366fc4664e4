"""What a voice has said already. Nothing private is ever put here."""

import hashlib
import os
import time
import wave
from collections import OrderedDict
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from offhook.sound.resample import resample
from offhook.sound.samples import Samples, from_pcm
from offhook_server.machine import cache_dir, stamp_of
from offhook_server.speech.engines import Engine

# About six minutes of speech, for each voice.
RECENT_BYTES = 16 << 20
_UNUSED_S = 30 * 24 * 3600
_SAMPLE_BYTES = 2


class Prompt(NamedTuple):
    """At the voice's own rate, so that it serves calls at any."""

    pcm: bytes
    rate: int

    def at(self, rate: int) -> Samples:
        return resample(from_pcm(self.pcm), self.rate, rate)


class Prompts:
    """A line's fixed wording is stocked on disk. What has a call's values stays in memory."""

    def __init__(self, voice: Engine) -> None:
        self._recent: OrderedDict[str, Prompt] = OrderedDict()
        self._recent_bytes = 0
        self._folder = cache_dir() / "prompts"
        # Another model, or other code, would sound different.
        code = sorted(Path(str(files("offhook.synthesis"))).glob("*.py"))
        self._sound = hashlib.sha256(f"{voice} {stamp_of(Path(voice.model))}".encode())
        self._sound.update(b"".join(path.read_bytes() for path in code))

    def get(self, text: str) -> Prompt | None:
        if text in self._recent:
            self._recent.move_to_end(text)
            return self._recent[text]
        with suppress(OSError, EOFError, wave.Error), wave.open(str(self._file(text))) as sound:
            pcm = sound.readframes(sound.getnframes())
            # Half a sentence could say something else.
            if len(pcm) == _SAMPLE_BYTES * sound.getnframes() > 0:
                return Prompt(pcm, sound.getframerate())
        return None

    def keep(self, text: str, prompt: Prompt) -> None:
        if prompt.pcm and text not in self._recent:
            self._recent[text] = prompt
            self._recent_bytes += len(prompt.pcm)
            while self._recent_bytes > RECENT_BYTES:
                self._recent_bytes -= len(self._recent.popitem(last=False)[1].pcm)

    def renew(self, text: str) -> bool:
        """Whether it is in stock, where it then stays for another month."""
        file = self._file(text)
        with suppress(OSError):
            os.utime(file)
        return file.is_file() and self.get(text) is not None

    def stock(self, text: str, prompt: Prompt) -> None:
        """In memory, if the cache folder cannot be written to."""
        file = self._file(text)
        partial = file.with_suffix(f".{os.getpid()}")
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with partial.open("wb") as opened, wave.open(opened, "wb") as sound:
                sound.setparams((1, _SAMPLE_BYTES, prompt.rate, 0, "NONE", ""))
                sound.writeframes(prompt.pcm)
            partial.replace(file)
        except OSError:
            self.keep(text, prompt)

    def clear_unused(self) -> None:
        for file in self._folder.glob("*"):
            with suppress(OSError):
                if time.time() - file.stat().st_mtime > _UNUSED_S:
                    file.unlink()

    def _file(self, text: str) -> Path:
        name = self._sound.copy()
        name.update(text.encode(errors="replace"))
        return self._folder / f"{name.hexdigest()[:32]}.wav"
