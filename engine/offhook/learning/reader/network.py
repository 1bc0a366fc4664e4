"""The encoder in torch, with a low-rank update to each matrix, and the heads."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from torch.nn import functional

from offhook.understanding.reader.encoder import TYPE_EMBEDDINGS
from offhook.understanding.reader.labels import GROUPINGS, ROLES, STANCES, TURN_ACTS
from offhook.understanding.reader.tokens import Tokenised

RANK = 32
_DROPOUT = 0.1

Tensor = Any


class Network:
    def __init__(self, source: Path) -> None:
        self._config = json.loads((source / "config.json").read_bytes())
        self._frozen = load_file(source / "model.safetensors")
        width, own = self._config["hidden_size"], {}
        for name, weight in self._frozen.items():
            if name.startswith("encoder") and weight.dim() == 2:
                own[f"{name}.down"] = torch.randn(RANK, weight.shape[1]) / weight.shape[1] ** 0.5
                own[f"{name}.up"] = torch.zeros(weight.shape[0], RANK)
            elif name.startswith("encoder") or "LayerNorm" in name:
                own[name] = weight.clone()
        # A row for each hint, all starting as the ordinary type.
        own[TYPE_EMBEDDINGS] = self._frozen[TYPE_EMBEDDINGS][[0, 0, 0]].clone()
        labels = len(ROLES) + len(STANCES) + len(GROUPINGS)
        for head, shape in {"turn": (len(TURN_ACTS), 2 * width), "words": (labels, width)}.items():
            own |= {
                f"{head}.weight": torch.randn(shape) * 0.02,
                f"{head}.bias": torch.zeros(shape[0]),
            }
        own["turn.bias"] -= 3
        self.adapter = {name: weight.requires_grad_() for name, weight in own.items()}

    def scores(self, batch: Sequence[Tokenised], training: bool) -> tuple[Tensor, Tensor]:
        """For each turn's acts, and for the labels of each word of each turn."""
        length = max(len(each.tokens) for each in batch)
        tokens, types, real = (
            torch.tensor([[*row, *[0] * (length - len(row))] for row in rows])
            for rows in zip(*((t.tokens, t.types, [1] * len(t.tokens)) for t in batch), strict=True)
        )
        state = self._frozen["embeddings.word_embeddings.weight"][tokens]
        state = state + self._frozen["embeddings.position_embeddings.weight"][:length]
        state = self._norm(state + self.adapter[TYPE_EMBEDDINGS][types], "embeddings")
        state = functional.dropout(state, _DROPOUT, training)
        for index in range(self._config["num_hidden_layers"]):
            state = self._layer(state, real.bool()[:, None, None], f"encoder.layer.{index}")
        state = functional.dropout(state, _DROPOUT, training)
        mean = (state * real[..., None]).sum(1) / real.sum(1, keepdim=True)
        words = torch.cat([row[each.starts] for row, each in zip(state, batch, strict=True)])
        return self._head(torch.cat([state[:, 0], mean], 1), "turn"), self._head(words, "words")

    def _layer(self, state: Tensor, real: Tensor, name: str) -> Tensor:
        heads = self._config["num_attention_heads"]
        query, key, value = (
            self._linear(state, f"{name}.attention.self.{part}")
            .unflatten(2, (heads, -1))
            .transpose(1, 2)
            for part in ("query", "key", "value")
        )
        attended = functional.scaled_dot_product_attention(query, key, value, real)
        mixed = self._linear(attended.transpose(1, 2).flatten(2), f"{name}.attention.output.dense")
        state = self._norm(state + mixed, f"{name}.attention.output")
        wide = functional.gelu(self._linear(state, f"{name}.intermediate.dense"))
        return self._norm(state + self._linear(wide, f"{name}.output.dense"), f"{name}.output")

    def _linear(self, state: Tensor, name: str) -> Tensor:
        own = self.adapter
        update = functional.linear(
            functional.linear(state, own[f"{name}.weight.down"]), own[f"{name}.weight.up"]
        )
        return (
            functional.linear(state, self._frozen[f"{name}.weight"], own[f"{name}.bias"]) + update
        )

    def _norm(self, state: Tensor, name: str) -> Tensor:
        weight, bias = (self.adapter[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(
            state.float(), weight.shape, weight, bias, self._config["layer_norm_eps"]
        )

    def _head(self, state: Tensor, name: str) -> Tensor:
        return functional.linear(
            state, self.adapter[f"{name}.weight"], self.adapter[f"{name}.bias"]
        ).float()
