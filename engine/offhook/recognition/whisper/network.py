"""Runs the graphs that `conversion` wrote."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnxruntime import InferenceSession, RunOptions, SessionOptions
from onnxruntime.capi.onnxruntime_pybind11_state import Fail

from offhook.recognition.whisper.mel import log_mel
from offhook.sound.samples import RATE, Samples

ENCODER, DECODER = "encoder.onnx", "decoder.onnx"
TOKENS, PLACES = "tokens.npy", "places.npy"
# What the encoder makes of a whole window of silence.
_SILENCE = "silence.npy"
_WINDOW_S = 30
# What stands for the rest of the window: some of its frames, and all of the last ones.
_SILENCE_STEP, _ENDING_FRAMES = 16, 10
_UNSEEN = np.float32(-1e9)

Floats = NDArray[np.float32]
# What the decoder attends to, by the name of its input: the sound, and the tokens so far.
Memory = dict[str, Floats]


class Abandoned(Exception):
    """Nobody wants the result any more."""


class Effort:
    """Work that another thread may stop, within one layer of a network."""

    def __init__(self) -> None:
        self._options = RunOptions()
        # Being stopped is no error to log.
        self._options.log_severity_level = 4

    def abandon(self) -> None:
        self._options.terminate = True

    def run(
        self, session: InferenceSession, wanted: list[str] | None, given: dict[str, Any]
    ) -> list[Floats]:
        try:
            return list(session.run(wanted, given, self._options))
        except Fail as error:
            if self._options.terminate:
                raise Abandoned from error
            raise


class Network:
    """Any number of threads may use it at once."""

    def __init__(self, folder: Path) -> None:
        self._encoder, self._decoder = _session(folder / ENCODER), _session(folder / DECODER)
        self._silence, self._tokens, self._places = (
            np.asarray(np.load(folder / name, mmap_mode="r")) for name in (_SILENCE, TOKENS, PLACES)
        )
        self._bands = _bands(self._encoder)
        self._sound = [output.name for output in self._encoder.get_outputs()[1:]]
        self._past = [name.replace("sound", "past") for name in self._sound]

    def encode(self, samples: Samples, margin_s: float, effort: Effort) -> Memory:
        """Only the utterance and a margin are encoded, at a small part of the cost of 30 s.

        The decoder knows that speech is over by attending to the silence after it, and says the
        words again if there is too little. So frames of an encoded silent window are added, each
        of which weighs as much as those that it stands for.
        """
        features = log_mel(samples, len(samples) / RATE + margin_s, self._bands)
        frames = features.shape[1] // 2
        after = self._silence[frames:-_ENDING_FRAMES:_SILENCE_STEP], self._silence[-_ENDING_FRAMES:]
        weights = np.repeat([1, _SILENCE_STEP, 1], [frames, *map(len, after)])
        given = {"features": features[None], "after": np.concatenate(after)}
        encoded = effort.run(self._encoder, self._sound, given)
        memory = dict(zip(self._sound, encoded, strict=True))
        memory |= {name: each[:, :0] for name, each in zip(self._past, encoded, strict=True)}
        return memory | {"heeds": np.log(weights, dtype=np.float32)}

    def decode(
        self,
        tokens: Sequence[int],
        sees: NDArray[np.bool_],
        wanted: Sequence[int],
        memory: Memory,
        effort: Effort,
    ) -> tuple[Floats, Memory]:
        """The logits after the `wanted` tokens, and the new past. Each follows what it `sees`."""
        given = {
            "embedded": self._tokens[list(tokens)] + self._places[sees.sum(axis=1) - 1],
            "sees": np.where(sees, np.float32(0), _UNSEEN),
            "wanted": np.array(wanted, np.int64),
        }
        logits, *past = effort.run(self._decoder, None, given | memory)
        return logits, dict(zip(self._past, past, strict=True))


def save_silence(folder: Path, width: int) -> None:
    encoder = _session(folder / ENCODER)
    window = log_mel(np.zeros(1, np.float32), _WINDOW_S, _bands(encoder))
    given = {"features": window[None], "after": np.zeros((0, width), np.float32)}
    np.save(folder / _SILENCE, encoder.run(["encoded"], given)[0])


def _bands(encoder: InferenceSession) -> int:
    return int(encoder.get_inputs()[0].shape[1])


def _session(path: Path) -> InferenceSession:
    options = SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # No two runs have the same shapes, and an arena would keep what the longest turn needed.
    options.enable_mem_pattern = options.enable_cpu_mem_arena = False
    return InferenceSession(path, options, providers=["CPUExecutionProvider"])
