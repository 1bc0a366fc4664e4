"""Where one word of a recording ends and the next begins, by a recogniser that is not the line's.

wav2vec 2.0 (Baevski et al. 2020) gives a letter or a blank every 20 ms. It is run here in NumPy,
since its usual runtime needs torch.
"""

from collections.abc import Collection
from functools import cache
from itertools import groupby, pairwise

import numpy as np
from huggingface_hub import hf_hub_download
from numpy.lib.stride_tricks import sliding_window_view
from safetensors.numpy import load_file
from scipy.special import erf, softmax

from offhook.sound.samples import Samples

_MODEL = "facebook/wav2vec2-base-960h", "22aad52d435eb6dbaf354bdad9b0da84ce7d6156"
_LETTERS = "____ etaonihsrdlumwcfgypbvk'xjqz"
_STRIDES, _STEP = (5, 2, 2, 2, 2, 2, 2), 320
_LAYERS, _HEADS, _POSITION_GROUPS = 12, 12, 16


def word_gaps(speech: Samples, known: Collection[str]) -> list[int]:
    """The quietest sample between each two words that are `known`, so not halves of one."""
    letters = [(at, _LETTERS[n]) for at, n in enumerate(_letter_scores(speech).argmax(axis=1))]
    words = []
    for is_space, run in groupby(letters, lambda each: each[1] == " "):
        frames = list(run)
        if not is_space and (spoken := [at for at, letter in frames if letter != "_"]):
            text = "".join(letter for letter, _ in groupby(letter for _, letter in frames))
            words.append((text.replace("_", ""), spoken[0] * _STEP, (spoken[-1] + 1) * _STEP))
    energy = np.convolve(speech**2, np.hanning(_STEP), "same")
    return [
        end + int(energy[end:start].argmin())
        for (word, _, end), (following, start, _) in pairwise(words)
        if word in known and following in known
    ]


@cache
def _weights() -> dict[str, Samples]:
    weights = load_file(hf_hub_download(_MODEL[0], "model.safetensors", revision=_MODEL[1]))
    return {name.removeprefix("wav2vec2."): values for name, values in weights.items()}


def _letter_scores(speech: Samples) -> Samples:
    x = ((speech - speech.mean()) / speech.std())[:, None]
    for number, stride in enumerate(_STRIDES):
        layer = f"feature_extractor.conv_layers.{number}"
        x = _convolved(x, _weights()[f"{layer}.conv.weight"], stride)
        x = _gelu(x if number else _normed(x, f"{layer}.layer_norm", axis=0))
    x = _linear(_normed(x, "feature_projection.layer_norm"), "feature_projection.projection")
    x = _normed(x + _positions(x), "encoder.layer_norm")
    for number in range(_LAYERS):
        layer = f"encoder.layers.{number}"
        x = _normed(x + _attended(x, f"{layer}.attention"), f"{layer}.layer_norm")
        wide = _gelu(_linear(x, f"{layer}.feed_forward.intermediate_dense"))
        x = x + _linear(wide, f"{layer}.feed_forward.output_dense")
        x = _normed(x, f"{layer}.final_layer_norm")
    return _linear(x, "lm_head")


def _positions(x: Samples) -> Samples:
    length, direction, bias = (
        _weights()[f"encoder.pos_conv_embed.conv.{name}"]
        for name in ("weight_g", "weight_v", "bias")
    )
    kernel = length * direction / np.sqrt((direction**2).sum(axis=(0, 1)))
    half = kernel.shape[-1] // 2
    groups = np.split(np.pad(x, ((half, half - 1), (0, 0))), _POSITION_GROUPS, axis=1)
    return _gelu(np.hstack([*map(_convolved, groups, np.split(kernel, _POSITION_GROUPS))]) + bias)


def _attended(x: Samples, name: str) -> Samples:
    query, key, value = (
        _linear(x, f"{name}.{part}_proj").reshape(len(x), _HEADS, -1).swapaxes(0, 1)
        for part in "qkv"
    )
    shares = softmax(query @ key.swapaxes(1, 2) / query.shape[-1] ** 0.5, axis=-1)
    return _linear((shares @ value).swapaxes(0, 1).reshape(x.shape), f"{name}.out_proj")


def _convolved(x: Samples, kernel: Samples, stride: int = 1) -> Samples:
    windows = sliding_window_view(x, kernel.shape[-1], axis=0)[::stride]
    return np.asarray(windows.reshape(len(windows), -1) @ kernel.reshape(len(kernel), -1).T)


def _linear(x: Samples, name: str) -> Samples:
    return np.asarray(x @ _weights()[f"{name}.weight"].T + _weights()[f"{name}.bias"])


def _normed(x: Samples, name: str, axis: int = 1) -> Samples:
    x = (x - x.mean(axis, keepdims=True)) / np.sqrt(x.var(axis, keepdims=True) + 1e-5)
    return np.asarray(x * _weights()[f"{name}.weight"] + _weights()[f"{name}.bias"])


def _gelu(x: Samples) -> Samples:
    return np.asarray(x * (1 + erf(x / 2**0.5)) / 2)
