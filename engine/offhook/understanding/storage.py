"""Keeps each model as NAME.json, with its arrays in NAME.npz."""

import json
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from offhook.understanding.weights import Weights

Part = TypeVar("Part")


def save_parts(folder: Path, parts: Mapping[str, Any]) -> None:
    """Each part is a flat dataclass, weights, or None for a method that is switched off."""
    for name, part in parts.items():
        values = _values(part) if part else {}
        arrays: dict[str, Any] = {k: v for k, v in values.items() if isinstance(v, np.ndarray)}
        plain = {key: value for key, value in values.items() if key not in arrays}
        (folder / f"{name}.json").write_text(json.dumps(plain if part else None))
        if part:
            np.savez(folder / f"{name}.npz", **arrays)


def _values(part: Any) -> dict[str, Any]:
    if isinstance(part, Weights):
        return part.as_given()
    return {field.name: getattr(part, field.name) for field in fields(part)}


def load_part(folder: Path, name: str, kind: type[Part]) -> Part:
    if (part := load_optional(folder, name, kind)) is None:
        raise ValueError(f"{name}.json is empty")
    return part


def load_optional(folder: Path, name: str, kind: type[Part]) -> Part | None:
    if (plain := json.loads((folder / f"{name}.json").read_bytes())) is None:
        return None
    with np.load(folder / f"{name}.npz") as arrays:
        return kind(**plain, **arrays)
