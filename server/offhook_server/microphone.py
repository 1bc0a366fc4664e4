"""A call through this machine's microphone and loudspeaker."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

import numpy as np

from offhook.call.inputs import Audio
from offhook.call.outputs import Event
from offhook.errors import OffhookError
from offhook.sound.samples import Samples
from offhook_server.session import Session

_BLOCK_S = 0.02


class MicrophoneTransport:
    """Uses the system's default devices. Making one checks that they are there."""

    def __init__(self, report: Callable[[Event], None]) -> None:
        try:
            import sounddevice
        except OSError:
            raise OffhookError(
                "talk needs PortAudio; on Debian or Ubuntu: sudo apt install libportaudio2"
            ) from None
        self._sounddevice = sounddevice
        self._report = report
        self._queued = np.zeros(0, np.float32)
        self._lock = threading.Lock()
        try:
            self.rate = int(sounddevice.query_devices(kind="input")["default_samplerate"])
            sounddevice.query_devices(kind="output")
        except (sounddevice.PortAudioError, ValueError):
            raise OffhookError(
                "this machine has no microphone or no loudspeaker; try offhook chat"
            ) from None

    def play(self, samples: Samples) -> None:
        with self._lock:
            self._queued = np.concatenate([self._queued, samples])

    def flush(self) -> None:
        with self._lock:
            self._queued = self._queued[:0]

    def report(self, event: Event) -> None:
        self._report(event)

    async def transfer(self, address: str) -> bool:
        return False

    @contextmanager
    def streaming(self, session: Session) -> Iterator[None]:
        loop = asyncio.get_running_loop()

        def exchange(heard: Samples, speaker: Samples, count: int, *_: object) -> None:
            with self._lock:
                block, self._queued = self._queued[:count], self._queued[count:]
            speaker[:, 0] = np.pad(block, (0, count - len(block)))
            loop.call_soon_threadsafe(session.take, Audio(heard[:, 0].copy()))

        def stopped() -> None:
            loop.call_soon_threadsafe(session.fail, "the sound device stopped")

        try:
            stream = self._sounddevice.Stream(
                self.rate,
                round(self.rate * _BLOCK_S),
                channels=1,
                dtype="float32",
                callback=exchange,
                finished_callback=stopped,
            )
            stream.start()
        except self._sounddevice.PortAudioError as error:
            raise OffhookError(f"the sound device cannot be used: {error.args[0]}") from None
        with closing(stream):
            yield
