"""Audio as every stage passes it."""

import numpy as np
from numpy.typing import NDArray

# Mono, between -1 and 1.
Samples = NDArray[np.float32]

# Recognisers and the voice activity detector take this rate and no other.
RATE = 16_000


def from_pcm(pcm: bytes) -> Samples:
    return np.frombuffer(pcm, "<i2").astype(np.float32) / np.float32(32768)


def to_pcm(samples: Samples) -> bytes:
    return np.clip(np.rint(samples * 32768), -32768, 32767).astype("<i2").tobytes()
