"""What a telephone caller sends, on its way to the call: the same on every transport."""

import asyncio
from collections.abc import Callable

import numpy as np

from offhook.call import inputs
from offhook.sound.samples import Samples
from offhook_server.calls.media.keypad import Keypad
from offhook_server.calls.media.pacer import FRAME
from offhook_server.calls.media.rtp import Packet
from offhook_server.calls.media.tones import ToneDetector


class Inbound:
    def __init__(self, take: Callable[[inputs.CallInput], None]) -> None:
        self._take = take
        self._time = asyncio.get_running_loop().time
        self._keypad = Keypad()
        self._tones = ToneDetector()

    def start(self) -> None:
        """Without any audio the caller would be waited for as a typist is."""
        self._take(inputs.Audio(np.zeros(FRAME, np.float32)))

    def audio(self, samples: Samples) -> None:
        speech, keys = self._tones.push(samples)
        self._take(inputs.Audio(speech))
        for key in keys:
            self._press(self._keypad.from_tone(key, self._time()))
        if self._tones.held:
            self._keypad.still_held(self._tones.held, self._time())

    def key_event(self, packet: Packet) -> None:
        self._press(self._keypad.from_event(packet, self._time()))

    def key_message(self, text: str) -> None:
        """A key by itself, as a carrier or a PBX tells of it, or the body of an INFO."""
        self._press(self._keypad.from_info(text, self._time()))

    def _press(self, key: str | None) -> None:
        if key:
            self._take(inputs.Key(key))
