"""Write ONNX nodes, with an int8 linear layer that treats each row by itself."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper

Weights = Mapping[str, NDArray[Any]]

CONTRIB = "com.microsoft"
NORM_EPSILON = 1e-6
# Without VNNI, x86 adds pairs of uint8 x int8 products in 16 bits, with saturation.
# Activations from 0 to 128 cannot reach the limit: 2 * 128 * 127 < 2 ** 15.
ACTIVATION_LEVELS = 128
GELU_MINIMUM = -0.17


class GraphBuilder:
    """Values are named by strings. Weights stay outside the graph and are bound at load time."""

    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self.weights_used: dict[str, TensorProto] = {}
        self._constants: list[TensorProto] = []
        self._nodes: list[NodeProto] = []
        self._inputs: list[ValueInfoProto] = []
        self._outputs: list[ValueInfoProto] = []

    def input(self, name: str, dtype: type, *dimensions: int | str) -> str:
        element = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self._inputs.append(helper.make_tensor_value_info(name, element, dimensions))
        return name

    def output(self, name: str, value: str) -> None:
        self._nodes.append(helper.make_node("Identity", [value], [name]))
        self._outputs.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, None))

    def constant(self, value: Any, dtype: type = np.float32) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value, dtype), name))
        return name

    def integers(self, *values: int) -> str:
        return self.constant(values, np.int64)

    def weight(self, name: str) -> str:
        array = self.weights[name]
        tensor = TensorProto(
            name=name,
            dims=array.shape,
            data_type=helper.np_dtype_to_tensor_dtype(array.dtype),
            data_location=TensorProto.EXTERNAL,
        )
        tensor.external_data.add(key="location", value=name)
        self.weights_used[name] = tensor
        return name

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        name = f"value{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, inputs, [name], **attributes))
        return name

    def split(self, value: str, sizes: Sequence[int], axis: int) -> list[str]:
        names = [f"value{len(self._nodes)}.{part}" for part in range(len(sizes))]
        inputs = [value, self.integers(*sizes)]
        self._nodes.append(helper.make_node("Split", inputs, names, axis=axis))
        return names

    def reshape(self, value: str, *dimensions: int) -> str:
        return self.op("Reshape", value, self.integers(*dimensions))

    def root_mean_square(self, rows: str) -> str:
        mean = self.op("ReduceMean", self.op("Mul", rows, rows), self.integers(-1))
        return self.op("Sqrt", self.op("Add", mean, self.constant(NORM_EPSILON)))

    def norm(self, rows: str) -> str:
        return self.op("Div", rows, self.root_mean_square(rows))

    def embed(self, tokens: str) -> str:
        rows = self.op("Gather", self.weight("embed"), tokens)
        scales = self.op("Gather", self.weight("embed.scale"), tokens)
        scales = self.op("Unsqueeze", scales, self.integers(-1))
        return self.norm(self.op("Mul", self.op("Cast", rows, to=TensorProto.FLOAT), scales))

    def linear(self, rows: str, name: str, *, normalise: bool = False) -> str:
        """`rows`, after an RMS norm if `normalise`, times the matrix `name`."""
        return self.multiply(rows, self.weight(name), self.weight(f"{name}.scale"), normalise)

    def multiply(self, rows: str, matrix: str, scales: str, normalise: bool = False) -> str:
        middle = ACTIVATION_LEVELS // 2
        largest = self.op("ReduceMax", self.op("Abs", rows), self.integers(-1))
        step = self.op("Max", largest, self.constant(1e-20))
        step = self.op("Div", step, self.constant(middle))
        zero = self.constant(middle, np.uint8)
        levels = self.op("QuantizeLinear", self.op("Div", rows, step), self.constant(1), zero)
        if normalise:
            step = self.op("Div", step, self.root_mean_square(rows))
        return self.op("MatMulIntegerToFloat", levels, matrix, step, scales, zero, domain=CONTRIB)

    def linear_after_gelu(self, rows: str, name: str) -> str:
        """GELU is barely negative, so moving the zero point doubles the resolution."""
        below = 8
        rows = self.op("Gelu", rows, domain=CONTRIB)
        largest = self.op("ReduceMax", rows, self.integers(-1))
        step = self.op("Div", largest, self.constant(ACTIVATION_LEVELS - below))
        step = self.op("Max", step, self.constant(-GELU_MINIMUM / below))
        zero = self.constant(below, np.uint8)
        levels = self.op("QuantizeLinear", self.op("Div", rows, step), self.constant(1), zero)
        matrix, scales = self.weight(name), self.weight(f"{name}.scale")
        return self.op("MatMulIntegerToFloat", levels, matrix, step, scales, zero, domain=CONTRIB)

    def serialise(self) -> bytes:
        initialisers = [*self._constants, *self.weights_used.values()]
        graph = helper.make_graph(self._nodes, "ime", self._inputs, self._outputs, initialisers)
        opsets = [helper.make_opsetid("", 18), helper.make_opsetid(CONTRIB, 1)]
        model: bytes = helper.make_model(
            graph, opset_imports=opsets, ir_version=8
        ).SerializeToString()
        return model
