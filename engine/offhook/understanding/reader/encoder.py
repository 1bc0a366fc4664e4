"""A BERT encoder on CTranslate2, made from its published weights without torch."""

import json
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np
from ctranslate2.specs import common_spec, transformer_spec
from safetensors.numpy import load_file
from tokenizers import CompiledTokenizer, Tokenizer

from offhook.understanding.weights import Floats

Tensors = Mapping[str, Floats]

TOKENIZER = "tokenizer.json"
TYPE_EMBEDDINGS = "embeddings.token_type_embeddings.weight"
# Longer input is cut. The longest turn that is read has 150 words.
MOST_TOKENS = 256


def load_tokenizer(folder: Path) -> CompiledTokenizer:
    tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
    tokenizer.padding = tokenizer.truncation = None
    return tokenizer.compile()


class Encoder:
    def __init__(self, folder: Path) -> None:
        # A thread each for two calls at once; one turn is too small to share out.
        self._model = ctranslate2.Encoder(
            str(folder), compute_type="int8", inter_threads=2, intra_threads=1
        )

    def encode(
        self, tokens: Sequence[Sequence[int]], types: Sequence[Sequence[int]] = ()
    ) -> list[Floats]:
        """A vector for each token of each text."""
        types = types or [[0] * len(each) for each in tokens]
        states = np.array(self._model.forward_batch(tokens, token_type_ids=types).last_hidden_state)
        return [row[: len(each)] for row, each in zip(states, tokens, strict=True)]


def adapted(weights: Tensors, adapter: Tensors) -> Tensors:
    """With each low-rank update added, and the adapter's own tensors in place of the rest."""
    merged = {name: adapter.get(name, old).astype(np.float32) for name, old in weights.items()}
    for name in weights:
        if f"{name}.up" in adapter:
            up, down = (adapter[f"{name}.{half}"].astype(np.float32) for half in ("up", "down"))
            merged[name] = merged[name] + up @ down
    return merged


def convert(source: Path, target: Path, adapter: Tensors) -> None:
    """`source` holds the hub's model.safetensors, config.json and tokenizer.json."""
    config = json.loads((source / "config.json").read_bytes())
    weights = adapted(load_file(source / "model.safetensors"), adapter)
    stack = transformer_spec.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=common_spec.Activation.GELU,
        layernorm_embedding=True,
        num_source_embeddings=2,
        embeddings_merge=common_spec.EmbeddingsMerge.ADD,
    )

    def linear(layer: Any, *names: str) -> None:
        layer.weight, layer.bias = (
            np.concatenate([weights[f"{name}.{part}"] for name in names])
            for part in ("weight", "bias")
        )

    def norm(layer: Any, name: str) -> None:
        layer.gamma, layer.beta = (weights[f"{name}.LayerNorm.{p}"] for p in ("weight", "bias"))

    stack.scale_embeddings = False
    stack.embeddings[0].weight = weights["embeddings.word_embeddings.weight"]
    stack.embeddings[1].weight = weights[TYPE_EMBEDDINGS]
    stack.position_encodings.encodings = weights["embeddings.position_embeddings.weight"]
    norm(stack.layernorm_embedding, "embeddings")
    for index, layer in enumerate(stack.layer):
        name, attention = f"encoder.layer.{index}", layer.self_attention
        fused = (f"{name}.attention.self.{part}" for part in ("query", "key", "value"))
        linear(attention.linear[0], *fused)
        linear(attention.linear[1], f"{name}.attention.output.dense")
        norm(attention.layer_norm, f"{name}.attention.output")
        linear(layer.ffn.linear_0, f"{name}.intermediate.dense")
        linear(layer.ffn.linear_1, f"{name}.output.dense")
        norm(layer.ffn.layer_norm, f"{name}.output")

    spec = transformer_spec.TransformerEncoderModelSpec(stack)
    vocabulary = load_tokenizer(source).get_vocab()
    spec.register_vocabulary(sorted(vocabulary, key=vocabulary.__getitem__))
    spec.config.unk_token, spec.config.layer_norm_epsilon = "[UNK]", config["layer_norm_eps"]
    spec.validate()
    spec.optimize(quantization="int8")
    target.mkdir(parents=True, exist_ok=True)
    spec.save(str(target))
    shutil.copy(source / TOKENIZER, target)
