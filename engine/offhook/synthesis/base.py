"""What every voice offers."""

from typing import Protocol

from offhook.sound.samples import Samples


class Voice(Protocol):
    name: str

    def speak(self, text: str) -> tuple[Samples, int]:
        """The audio and its rate. Nothing in the text acts as a command to the voice."""
