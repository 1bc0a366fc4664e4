"""The voice activity model, which turn-taking and the recogniser both use.

Its file is the one in Silero's `silero-vad` 6.2.3, unchanged. That package would bring PyTorch.
"""

from functools import cache
from importlib.resources import files

import numpy as np
import onnxruntime

from offhook.sound.samples import RATE, Samples

# Silero takes frames of this size and no other, each behind the end of the one before.
FRAME, _CONTEXT = 512, 64
FRAME_MS = FRAME * 1000 // RATE


@cache
def _model() -> onnxruntime.InferenceSession:
    """One for all streams and threads."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    weights = files("offhook.sound").joinpath("silero_vad.onnx").read_bytes()
    return onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])


class Silero:
    """A detector for one utterance."""

    def __init__(self) -> None:
        self._model = _model()
        self._state = np.zeros((2, 1, 128), np.float32)
        self._context: Samples = np.zeros(_CONTEXT, np.float32)

    def __call__(self, frame: Samples) -> float:
        heard = np.concatenate([self._context, frame], dtype=np.float32)
        inputs = {"input": heard[None], "state": self._state, "sr": np.array(RATE)}
        speech, self._state = self._model.run(None, inputs)
        self._context = heard[-_CONTEXT:]
        return float(speech[0, 0])
