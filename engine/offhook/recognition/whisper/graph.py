"""Builds an ONNX graph of transformer layers from published weights, which it rounds to int8."""

import shutil
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

from offhook.recognition.whisper.network import Floats

# The name of a value in the graph, or a constant.
Operand = str | NDArray[Any]

_RUNTIME = "com.microsoft"
_RUNTIME_OPS = ("DynamicQuantizeMatMul", "FusedMatMul", "Gelu", "MatMulNBits", "MultiHeadAttention")
_OPSET, _IR_VERSION = 18, 9
# Without VNNI, a processor sums pairs of products in 16 bits, which whole bytes would overflow.
_SEVEN_BITS = 63
_BLOCK = 128


class Graph:
    def __init__(self, weight: Callable[[str], Floats]) -> None:
        self.weight = weight
        self._names = (f"v{number}" for number in count())
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []
        self._inputs: list[onnx.ValueInfoProto] = []

    def input(
        self, name: str, shape: Sequence[int | None], kind: int = onnx.TensorProto.FLOAT
    ) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def op(self, kind: str, *operands: Operand, **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in operands]
        result, domain = next(self._names), _RUNTIME if kind in _RUNTIME_OPS else ""
        self._nodes.append(helper.make_node(kind, names, [result], domain=domain, **attributes))
        return result

    def _constant(self, array: NDArray[Any]) -> str:
        self._constants.append(numpy_helper.from_array(array, next(self._names)))
        return str(self._constants[-1].name)

    def norm(self, x: str, name: str) -> str:
        return self.op(
            "LayerNormalization", x, self.weight(f"{name}.weight"), self.weight(f"{name}.bias")
        )

    def bulk(self, x: str, weight: Floats, bias: Floats) -> str:
        """A linear layer that rounds all its input on one scale: the quickest for many rows."""
        scales = np.abs(weight).max(axis=1) / _SEVEN_BITS + 1e-12
        rounded = np.ascontiguousarray(np.rint(weight.T / scales), np.int8)
        return self.op("DynamicQuantizeMatMul", x, rounded, scales, "", bias)

    def fine(self, x: str, weight: Floats, bias: Floats) -> str:
        """A linear layer with a scale for each block of a row: closer, and as quick for a few."""
        outputs, inputs = weight.shape
        blocks = weight.reshape(outputs, -1, _BLOCK)
        scales = np.abs(blocks).max(axis=2) / 127 + 1e-12
        rounded = (np.rint(blocks / scales[..., None]) + 128).astype(np.uint8)
        layout = {"K": inputs, "N": outputs, "bits": 8, "block_size": _BLOCK}
        return self.op("MatMulNBits", x, rounded, scales, "", "", bias, accuracy_level=4, **layout)

    def save(self, path: Path, outputs: Mapping[str, str]) -> None:
        nodes = [helper.make_node("Identity", [value], [name]) for name, value in outputs.items()]
        results = [helper.make_tensor_value_info(n, onnx.TensorProto.FLOAT, None) for n in outputs]
        graph = helper.make_graph(
            self._nodes + nodes, path.stem, self._inputs, results, self._constants
        )
        opsets = [helper.make_opsetid("", _OPSET), helper.make_opsetid(_RUNTIME, 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=_IR_VERSION)
        # Weights in a file of their own are mapped, so loading makes no second copy of them.
        weights = path.with_suffix(".weights")
        onnx.save(model, path, save_as_external_data=True, location=weights.name)
        # onnx keeps that file to its owner, but a server may run as another user.
        shutil.copymode(path, weights)
