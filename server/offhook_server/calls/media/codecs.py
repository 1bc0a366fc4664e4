"""The three codecs, between RTP payloads and samples at the engine's rate.

Each has one byte for each tick of an 8 kHz RTP clock: G.722 too, although it samples at 16 kHz
(RFC 3551 §4.5.2).
"""

from collections.abc import Callable, Mapping
from functools import cache, partial
from io import BytesIO
from typing import Protocol

import G722
import numpy as np
import soundfile
from numpy.typing import NDArray

from offhook.sound.resample import Resampler
from offhook.sound.samples import RATE, Samples, from_pcm, to_pcm

CLOCK_RATE = 8000


class Codec(Protocol):
    """Keeps state, so each stream needs its own."""

    def encode(self, samples: Samples) -> bytes: ...

    def decode(self, payload: bytes) -> Samples: ...


class _Narrowband:
    def __init__(self, law: str) -> None:
        self._codes, self._levels = _g711_tables(law)
        self._down, self._up = Resampler(RATE, CLOCK_RATE), Resampler(CLOCK_RATE, RATE)

    def encode(self, samples: Samples) -> bytes:
        return bytes(self._codes.take(np.frombuffer(to_pcm(self._down.push(samples)), "<u2")))

    def decode(self, payload: bytes) -> Samples:
        return self._up.push(self._levels[np.frombuffer(payload, np.uint8)])


class _Wideband:
    def __init__(self) -> None:
        self._encoder, self._decoder = (G722.G722(RATE, 64_000) for _ in range(2))

    def encode(self, samples: Samples) -> bytes:
        return bytes(self._encoder.encode(np.frombuffer(to_pcm(samples), np.int16)))

    def decode(self, payload: bytes) -> Samples:
        return from_pcm(self._decoder.decode(payload).tobytes())


CODECS: Mapping[str, Callable[[], Codec]] = {
    "G722/8000": _Wideband,
    "PCMU/8000": partial(_Narrowband, "ULAW"),
    "PCMA/8000": partial(_Narrowband, "ALAW"),
}


@cache
def _g711_tables(law: str) -> tuple[NDArray[np.uint8], Samples]:
    """libsndfile's code for every 16-bit sample, and its level for every code."""
    every_sample = np.arange(2**16, dtype=np.uint16).view(np.int16).clip(-32767)
    codes = BytesIO()
    soundfile.write(codes, every_sample, CLOCK_RATE, law, format="RAW")
    raw = {"samplerate": CLOCK_RATE, "channels": 1, "format": "RAW", "subtype": law}
    levels, _ = soundfile.read(BytesIO(bytes(range(256))), dtype="float32", **raw)
    return np.frombuffer(codes.getvalue(), np.uint8), levels
