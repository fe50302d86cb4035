"""The ONNX graphs: a body for each architecture, and the output head that they share."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from ime.scoring.networks.file import Floats
from ime.scoring.networks.transformer import HEAD_WIDTH
from ime.scoring.networks.vocabulary import BOS, MASK, PAD
from ime.training.networks.graph_builder import CONTRIB, GraphBuilder

WINDOW = 128
ATTENTION_SCALE = 0.18
ROTARY_BASE = 1000.0
IMPOSSIBLE = -1e4


def rotary_tables() -> tuple[Floats, Floats]:
    """Cosines and sines, [position, half a head]."""
    pairs = HEAD_WIDTH // 2
    angles = np.arange(WINDOW)[:, None] * ROTARY_BASE ** -(np.arange(pairs) / pairs)
    return np.cos(angles).astype(np.float32), np.sin(angles).astype(np.float32)


def head(graph: GraphBuilder, shape: Mapping[str, int]) -> None:
    hidden = graph.input("hidden", np.float32, "rows", shape["width"])
    streams = graph.input("streams", np.int64, "rows")
    characters = graph.weights["bias"].shape[-1]
    # onnxruntime folds these while loading, so the file holds the tied embedding once.
    matrix, scales = (
        graph.op("Slice", graph.weight(name), graph.integers(0), graph.integers(characters))
        for name in ("embed", "embed.scale")
    )
    logits = graph.multiply(hidden, graph.op("Transpose", matrix), scales)
    not_text = graph.constant(np.isin(np.arange(characters), (PAD, BOS, MASK)) * IMPOSSIBLE)
    bias = graph.op("Add", graph.reshape(graph.weight("bias"), -1, characters), not_text)
    bias = graph.op("Gather", bias, streams)
    graph.output("log_probs", graph.op("LogSoftmax", graph.op("Add", logits, bias)))


def transformer(graph: GraphBuilder, shape: Mapping[str, int]) -> None:
    heads = shape["width"] // HEAD_WIDTH
    tokens, streams, positions = (
        graph.input(name, np.int64, "new") for name in ("tokens", "streams", "positions")
    )
    visible = graph.input("visible", np.float32, "new", "all")
    wanted = graph.input("wanted", np.int64, "rows")
    # RotaryEmbedding refuses a sequence longer than the window, so each token is its own.
    rotary = [graph.reshape(positions, -1, 1), *map(graph.constant, rotary_tables())]
    column = graph.op("Concat", graph.op("Shape", visible, start=1), graph.integers(1), axis=0)
    ones = graph.op("Expand", graph.constant(1), column)

    x = graph.op("Add", graph.embed(tokens), graph.op("Gather", graph.weight("stream"), streams))
    fresh: list[str] = []
    for layer in range(shape["layers"]):
        block = f"blocks.{layer}"
        projected = graph.linear(x, f"{block}.qkv.weight", normalise=True)
        projected = graph.reshape(projected, -1, 3 * heads, 1, HEAD_WIDTH)
        rotated, values = graph.split(projected, [2 * heads, heads], axis=1)
        rotated = graph.op("RotaryEmbedding", graph.norm(rotated), *rotary, domain=CONTRIB)
        rotated, values = (graph.op("Transpose", v, perm=[2, 1, 0, 3]) for v in (rotated, values))
        queries, keys = graph.split(rotated, [heads, heads], axis=1)
        joined = []
        for new in (keys, values):
            old = graph.input(f"past{len(fresh)}", np.float32, 1, heads, "old", HEAD_WIDTH)
            joined.append(graph.op("Concat", old, new, axis=2))
            fresh.append(new)
        mixed = _attend(graph, queries, joined[0], joined[1], visible, ones)
        mixed = graph.reshape(graph.op("Transpose", mixed, perm=[0, 2, 1, 3]), -1, shape["width"])
        if layer == shape["layers"] - 1:
            # Of the other tokens only keys and values are needed, and those are now complete.
            x, mixed = graph.op("Gather", x, wanted), graph.op("Gather", mixed, wanted)
        x = graph.op("Add", x, graph.linear(mixed, f"{block}.out.weight"))
        wide = graph.linear(x, f"{block}.up.weight", normalise=True)
        x = graph.op("Add", x, graph.linear_after_gelu(wide, f"{block}.down.weight"))
    gain = graph.op("Gather", graph.weight("gain"), graph.op("Gather", streams, wanted))
    graph.output("hidden", graph.op("Mul", graph.norm(x), gain))
    graph.output("fresh", graph.op("Concat", *fresh, axis=0))


def _attend(
    graph: GraphBuilder, queries: str, keys: str, values: str, visible: str, ones: str
) -> str:
    """Attention in which tokens that a row cannot see do not change even its last bit.

    Rounding to 7 bits would magnify that bit. Softmax sums in an order that depends on the row's
    length, but a matrix product sums from left to right, provided that an `alpha` other than 1
    keeps it off the kernel for single rows. Queries and keys are normalised, so Exp is bounded.
    """
    scores = graph.op("FusedMatMul", queries, keys, transB=1, alpha=ATTENTION_SCALE, domain=CONTRIB)
    weights = graph.op("Mul", graph.op("Exp", scores), visible)
    mixed, total = (
        graph.op("FusedMatMul", weights, right, alpha=0.5, domain=CONTRIB)
        for right in (values, ones)
    )
    return graph.op("Div", mixed, total)


def lstm(graph: GraphBuilder, shape: Mapping[str, int]) -> None:
    """One step for each row. A row's memory is every layer's output and cell, side by side."""
    size, layers = shape["hidden"], shape["layers"]
    x = graph.embed(graph.input("tokens", np.int64, "rows"))
    memory = graph.input("memory", np.float32, "rows", 2 * layers * size)
    before = graph.split(memory, [size] * 2 * layers, axis=1)
    after = []
    for layer in range(layers):
        output, cell = before[2 * layer : 2 * layer + 2]
        biases = (graph.weight(f"lstm.bias_{part}_l{layer}") for part in ("ih", "hh"))
        gates = graph.op(
            "Add",
            graph.linear(x, f"lstm.weight_ih_l{layer}"),
            graph.linear(output, f"lstm.weight_hh_l{layer}"),
        )
        gates = graph.op("Add", gates, graph.op("Add", *biases))
        admit, retain, update, emit = graph.split(gates, [size] * 4, axis=1)
        cell = graph.op(
            "Add",
            graph.op("Mul", graph.op("Sigmoid", retain), cell),
            graph.op("Mul", graph.op("Sigmoid", admit), graph.op("Tanh", update)),
        )
        x = graph.op("Mul", graph.op("Sigmoid", emit), graph.op("Tanh", cell))
        after += [x, cell]
    graph.output("hidden", graph.norm(graph.linear(x, "project.weight")))
    graph.output("next_memory", graph.op("Concat", *after, axis=1))


def fnn(graph: GraphBuilder, shape: Mapping[str, int]) -> None:
    tokens = graph.input("tokens", np.int64, "rows", shape["history"])
    x = graph.reshape(graph.embed(tokens), -1, shape["history"] * shape["width"])
    inner = graph.op("Add", graph.linear(x, "inner.weight"), graph.weight("inner.bias"))
    through = graph.linear(graph.op("Tanh", inner), "project.weight")
    graph.output("hidden", graph.norm(graph.op("Add", through, graph.linear(x, "direct.weight"))))


BODIES = {"transformer": transformer, "lstm": lstm, "fnn": fnn}
