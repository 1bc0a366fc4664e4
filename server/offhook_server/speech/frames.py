"""Messages between the server and a worker: two lengths, a JSON object, and audio."""

import json
import struct
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

from offhook.sound.samples import Samples

# The lanes that a job can take, and how far each gives way to the rest of the machine.
# Nobody waits for a spare job. It is no nicer than that, since it may hold a lock that others need.
NICENESS = {"now": 0, "soon": 5, "later": 10, "spare": 10}
LENGTHS = struct.Struct("<II")


@dataclass(frozen=True, slots=True)
class Frame:
    fields: dict[str, Any]
    samples: Samples = field(default_factory=lambda: np.zeros(0, np.float32))

    def to_bytes(self) -> bytes:
        fields, audio = json.dumps(self.fields).encode(), self.samples.astype(np.float32).tobytes()
        return LENGTHS.pack(len(fields), len(audio)) + fields + audio

    @classmethod
    def from_parts(cls, fields: bytes, audio: bytes) -> Self:
        return cls(json.loads(fields), np.frombuffer(audio, np.float32))
