"""Rewrites a Piper model as two that give the same sound for less time and memory.

Nearly all of both go on the vocoder's last layers. These see only their neighbours in time, so
they can be run on one window after another. They are also made two-dimensional, since only such
convolutions have onnxruntime's fastest kernels.
"""

from math import ceil
from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper
from onnx.utils import Extractor

from offhook.synthesis.piper import FIRST_HALF, REACH, SECOND_HALF

_CONVOLUTIONS = ("Conv", "ConvTranspose")
_POINTWISE = ("LeakyRelu", "Add", "Div", "Tanh")
_HEIGHT_AXIS = 2
# Before this, Unsqueeze took its axes in another way.
_OLDEST_OPSET = 13


def halve(model: Path, folder: Path) -> None:
    """A model whose vocoder is of another make leaves the folder empty."""
    whole = onnx.load(model)
    graph = whole.graph
    weights = {each.name: each for each in graph.initializer}
    stretches = [node for node in graph.node if node.op_type == "ConvTranspose"]
    vocoder = _from(stretches[0].input[0], graph) if len(stretches) > 1 else []
    if not _is_usual(vocoder, set(weights)) or whole.opset_import[0].version < _OLDEST_OPSET:
        return
    middle, sound = stretches[1].input[0], vocoder[-1].output[0]
    reach = _reach(_from(middle, graph))
    for node in vocoder:
        if node.op_type in _CONVOLUTIONS:
            _add_height(node, weights[node.input[1]])
    flat, stretches[0].input[0] = stretches[0].input[0], "with_height"
    graph.initializer.append(numpy_helper.from_array(np.array([_HEIGHT_AXIS]), "height_axis"))
    widen = helper.make_node("Unsqueeze", [flat, "height_axis"], ["with_height"])
    graph.node.insert(list(graph.node).index(stretches[0]), widen)
    del graph.value_info[:], graph.output[:]
    graph.output.extend(
        helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, [1, None, 1, None])
        for name in (middle, sound)
    )
    halves = Extractor(whole)
    first = halves.extract_model([each.name for each in graph.input], [middle])
    second = halves.extract_model([middle], [sound])
    helper.set_model_props(second, {REACH: str(reach)})
    onnx.save(first, folder / FIRST_HALF)
    onnx.save(second, folder / SECOND_HALF)


def _from(value: str, graph: onnx.GraphProto) -> list[onnx.NodeProto]:
    """What depends on that value, up to the tanh that gives the sound."""
    reached, nodes = {value}, []
    for node in graph.node:
        if reached.intersection(node.input):
            reached.update(node.output)
            nodes.append(node)
            if node.op_type == "Tanh":
                return nodes
    return []


def _is_usual(vocoder: list[onnx.NodeProto], weights: set[str]) -> bool:
    made = {node.output[0] for node in vocoder}

    def is_usual(node: onnx.NodeProto) -> bool:
        if node.op_type in _CONVOLUTIONS:
            return node.input[1] in weights and {"pads", "strides"} <= _lists(node).keys()
        return node.op_type in _POINTWISE and (node.op_type != "Add" or made >= {*node.input})

    return bool(vocoder) and all(map(is_usual, vocoder))


def _reach(nodes: list[onnx.NodeProto]) -> int:
    """How many steps of their input, each way, can bear on a sample."""
    reaches: dict[str, float] = {}
    stretch = 1
    for node in nodes:
        reach, lists = max(reaches.get(name, 0.0) for name in node.input), _lists(node)
        if node.op_type == "ConvTranspose":
            reach += 1 / stretch
            stretch *= lists["strides"][0]
        if node.op_type in _CONVOLUTIONS:
            reach += max(lists["pads"]) / stretch
        reaches[node.output[0]] = reach
    return ceil(max(reaches.values()))


def _lists(node: onnx.NodeProto) -> dict[str, list[int]]:
    return {each.name: list(each.ints) for each in node.attribute if each.ints}


def _add_height(convolution: onnx.NodeProto, weight: onnx.TensorProto) -> None:
    weight.dims.insert(_HEIGHT_AXIS, 1)
    for each in convolution.attribute:
        if each.name == "pads":
            each.ints[:] = [0, each.ints[0], 0, each.ints[1]]
        elif each.ints:
            each.ints.insert(0, 0 if each.name == "output_padding" else 1)
