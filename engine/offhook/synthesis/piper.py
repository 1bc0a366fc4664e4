"""Piper's neural voices."""

import json
from pathlib import Path

import numpy as np
import onnxruntime
from piper import PiperConfig, PiperVoice, SynthesisConfig

from offhook.sound.samples import Samples
from offhook.synthesis.plain import plain_text, trim_silence

# Piper peaks at full scale, which resampling would push into clipping.
_STYLE = SynthesisConfig(volume=0.8)


class Piper:
    name = "piper"

    def __init__(self, model: Path) -> None:
        """`model` is the .onnx file, with its .onnx.json beside it."""
        options = onnxruntime.SessionOptions()
        # Calls run side by side, so one sentence gets one core.
        options.intra_op_num_threads = 1
        # Either would keep the memory of the longest sentence for good.
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False
        self._voice = PiperVoice(
            onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"]),
            PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes())),
        )

    def speak(self, text: str) -> tuple[Samples, int]:
        rate = self._voice.config.sample_rate
        sentences = self._voice.synthesize(plain_text(text), _STYLE)
        sounds = [trim_silence(sentence.audio_float_array, rate) for sentence in sentences]
        return np.concatenate([np.zeros(0, np.float32), *sounds]), rate
