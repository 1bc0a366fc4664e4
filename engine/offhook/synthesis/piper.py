"""Piper's neural voices."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from piper import PiperConfig, PiperVoice, SynthesisConfig

from offhook.sound.samples import Samples
from offhook.synthesis.plain import plain_text, trim_silence

# Piper peaks at full scale, which resampling would push into clipping.
_STYLE = SynthesisConfig(volume=0.8)

FIRST_HALF, SECOND_HALF, REACH = "first.onnx", "second.onnx", "reach"
# In steps of the second half's input: about half a second.
_WINDOW = 384


class Piper:
    name = "piper"

    def __init__(self, model: Path, halves: Path | None = None) -> None:
        """`model` is the .onnx file, with its .onnx.json beside it. `halve` writes `halves`."""
        self._voice = PiperVoice(
            _Halves(halves) if halves and (halves / SECOND_HALF).exists() else _session(model),
            PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes())),
        )

    def speak(self, text: str) -> tuple[Samples, int]:
        rate = self._voice.config.sample_rate
        sentences = self._voice.synthesize(plain_text(text), _STYLE)
        sounds = [trim_silence(sentence.audio_float_array, rate) for sentence in sentences]
        return np.concatenate([np.zeros(0, np.float32), *sounds]), rate


class _Halves:
    """Stands in for the whole model's session."""

    def __init__(self, folder: Path) -> None:
        self._first, self._second = (_session(folder / name) for name in (FIRST_HALF, SECOND_HALF))
        self._middle = self._second.get_inputs()[0].name
        self._reach = int(self._second.get_modelmeta().custom_metadata_map[REACH])

    def run(self, _: None, inputs: dict[str, Any]) -> list[Samples]:
        (middle,) = self._first.run(None, inputs)
        sounds = []
        for start in range(0, middle.shape[-1], _WINDOW):
            lead = min(start, self._reach)
            window = middle[..., start - lead : start + _WINDOW + self._reach].copy()
            sound = self._second.run(None, {self._middle: window})[0].ravel()
            stretch = len(sound) // window.shape[-1]
            sounds.append(sound[lead * stretch : (lead + _WINDOW) * stretch])
        return [np.concatenate(sounds)]


def _session(model: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # Calls run side by side, so one sentence gets one core.
    options.intra_op_num_threads = 1
    # Either would keep the memory of the longest sentence for good.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
