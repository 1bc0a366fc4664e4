"""Whisper's published weights, rewritten as an int8 encoder and decoder without torch."""

import json
import shutil
from collections.abc import Callable
from pathlib import Path

import numpy as np
from onnx import TensorProto
from safetensors import safe_open

from offhook.recognition.whisper import network
from offhook.recognition.whisper.graph import Graph
from offhook.recognition.whisper.network import Floats
from offhook.recognition.whisper.vocabulary import Vocabulary

_Linear = Callable[[str, Floats, Floats], str]
_HEAD = 64
_ROW, _ROWS, _HEADS = ([None] * rank for rank in (1, 2, 3))


def convert(source: Path, target: Path) -> None:
    """`source` holds the hub's model.safetensors, and its three JSON files."""
    config = json.loads((source / "config.json").read_bytes())
    with safe_open(source / "model.safetensors", "numpy") as file:

        def weight(name: str) -> Floats:
            return np.asarray(file.get_tensor(f"model.{name}"), np.float32)

        _encoder(Graph(weight), config, target / network.ENCODER)
        _decoder(Graph(weight), config, target / network.DECODER)
        np.save(target / network.TOKENS, weight("decoder.embed_tokens.weight").astype(np.float16))
        np.save(target / network.PLACES, weight("decoder.embed_positions.weight"))
    for name in ("tokenizer.json", "generation_config.json"):
        shutil.copy(source / name, target)
    # A tokenizer that is not Whisper's fails here, and not at the first call.
    Vocabulary(target)
    network.save_silence(target, config["d_model"])


def _encoder(graph: Graph, config: dict[str, int], path: Path) -> None:
    """Gives each decoder layer's keys and values for the sound, and for the frames after it."""
    op, weight = graph.op, graph.weight
    x = graph.input("features", [1, config["num_mel_bins"], None])
    for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
        kernel = weight(f"{name}.weight"), weight(f"{name}.bias")
        x = op("Gelu", op("Conv", x, *kernel, pads=[1, 1], strides=[stride]))
    x = op("Transpose", x, perm=[0, 2, 1])
    frames = op("Shape", x, start=1, end=2)
    x = op("Add", x, op("Slice", weight("encoder.embed_positions.weight"), np.array([0]), frames))
    for layer in range(config["encoder_layers"]):
        name = f"encoder.layers.{layer}"
        normed = graph.norm(x, f"{name}.self_attn_layer_norm")
        asked = (
            graph.bulk(normed, *_affine(graph, f"{name}.self_attn.{part}_proj")) for part in "qkv"
        )
        mixed = op("MultiHeadAttention", *asked, num_heads=config["encoder_attention_heads"])
        x = op("Add", x, graph.bulk(mixed, *_affine(graph, f"{name}.self_attn.out_proj")))
        x = _feed_forward(graph, x, name, graph.bulk)
    encoded = op("Squeeze", graph.norm(x, "encoder.layer_norm"), np.array([0]))
    whole, outputs = (
        op("Concat", encoded, graph.input("after", _ROWS), axis=0),
        {"encoded": encoded},
    )
    for layer in range(config["decoder_layers"]):
        for part in "kv":
            name = f"decoder.layers.{layer}.encoder_attn.{part}_proj"
            outputs[f"sound_{part}{layer}"] = _by_head(
                graph, graph.bulk(whole, *_affine(graph, name))
            )
    graph.save(path, outputs)


def _decoder(graph: Graph, config: dict[str, int], path: Path) -> None:
    """Takes any number of tokens, each of which attends to those that its row of `sees` allows."""
    op, x = graph.op, graph.input("embedded", _ROWS)
    sees, heeds, outputs = graph.input("sees", _ROWS), graph.input("heeds", _ROW), {}

    def heads(normed: str, name: str) -> str:
        return _by_head(graph, graph.fine(normed, *_affine(graph, name)))

    def attend(normed: str, name: str, keys: str, values: str, bias: str) -> str:
        scores = op(
            "FusedMatMul", heads(normed, f"{name}.q_proj"), keys, transB=1, alpha=_HEAD**-0.5
        )
        mixed = op("MatMul", op("Softmax", op("Add", scores, bias)), values)
        rows = op("Reshape", op("Transpose", mixed, perm=[1, 0, 2]), np.array([0, -1]))
        return graph.fine(rows, *_affine(graph, f"{name}.out_proj"))

    for layer in range(config["decoder_layers"]):
        name = f"decoder.layers.{layer}"
        normed = graph.norm(x, f"{name}.self_attn_layer_norm")
        for part in "kv":
            new = heads(normed, f"{name}.self_attn.{part}_proj")
            outputs[f"next_{part}{layer}"] = op(
                "Concat", graph.input(f"past_{part}{layer}", _HEADS), new, axis=1
            )
        said = outputs[f"next_k{layer}"], outputs[f"next_v{layer}"]
        x = op("Add", x, attend(normed, f"{name}.self_attn", *said, sees))
        normed = graph.norm(x, f"{name}.encoder_attn_layer_norm")
        keys, values = (graph.input(f"sound_{part}{layer}", _HEADS) for part in "kv")
        x = op("Add", x, attend(normed, f"{name}.encoder_attn", keys, values, heeds))
        x = _feed_forward(graph, x, name, graph.fine)
    wanted = graph.input("wanted", _ROW, TensorProto.INT64)
    x = graph.norm(op("Gather", x, wanted), "decoder.layer_norm")
    tokens = graph.weight("decoder.embed_tokens.weight")
    logits = graph.fine(x, tokens, np.zeros(len(tokens), np.float32))
    graph.save(path, {"logits": logits} | outputs)


def _feed_forward(graph: Graph, x: str, layer: str, linear: _Linear) -> str:
    wide = linear(graph.norm(x, f"{layer}.final_layer_norm"), *_affine(graph, f"{layer}.fc1"))
    return graph.op("Add", x, linear(graph.op("Gelu", wide), *_affine(graph, f"{layer}.fc2")))


def _by_head(graph: Graph, rows: str) -> str:
    return graph.op(
        "Transpose", graph.op("Reshape", rows, np.array([0, -1, _HEAD])), perm=[1, 0, 2]
    )


def _affine(graph: Graph, name: str) -> tuple[Floats, Floats]:
    weight = graph.weight(f"{name}.weight")
    keys = name.endswith("k_proj")
    return weight, np.zeros(len(weight), np.float32) if keys else graph.weight(f"{name}.bias")
