"""The tagger's classifier: one hidden layer from a gap's evidence to the odds of each label."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ime.tools.marks.evidence import Evidence, Floats, Ints

Inputs = dict[str, NDArray[Any]]  # for the weights of the same names


class Head:
    """Weights: `cues`, `figures` and `bias` feed the hidden layer; `output`, `direct` (from the
    figures) and `prior` feed the labels. A head that reads a network adds `vectors`, and the
    `centre` and `spread` of its inputs.
    """

    def __init__(self, weights: dict[str, Floats]) -> None:
        self.weights = weights

    def is_whole(self) -> bool:
        needed = {"cues", "figures", "bias", "output", "direct", "prior"}
        finite = all(np.isfinite(weight).all() for weight in self.weights.values())
        return finite and self.weights.keys() - {"vectors", "centre", "spread"} == needed

    def inputs(self, evidence: Evidence, rows: Ints | slice) -> Inputs:
        weights = self.weights
        inputs: Inputs = {
            "cues": evidence.cues[rows] % len(weights["cues"]),
            "figures": evidence.figures[rows, : len(weights["figures"])],
        }
        if "vectors" in weights:
            assert evidence.vectors is not None and evidence.sides is not None
            both = evidence.vectors[evidence.sides[rows]].astype(np.float32)
            both -= weights["centre"]
            both /= weights["spread"]
            inputs["vectors"] = both.reshape(-1, len(weights["vectors"]))
        return inputs

    def hidden(self, inputs: Inputs) -> Floats:
        weights = self.weights
        total = inputs["figures"] @ weights["figures"] + weights["bias"]
        # The cues are too many to give each a weight for every hidden unit.
        total[:, : weights["cues"].shape[1]] += weights["cues"][inputs["cues"]].sum(axis=1)
        if "vectors" in weights:
            total += inputs["vectors"] @ weights["vectors"]
        hidden: Floats = np.maximum(total, 0)
        return hidden

    def output(self, inputs: Inputs, hidden: Floats) -> Floats:
        weights = self.weights
        logits = hidden @ weights["output"] + inputs["figures"] @ weights["direct"]
        logits += weights["prior"]
        logits -= logits.max(axis=1, keepdims=True)
        log_probs: Floats = logits - np.log(np.exp(logits).sum(axis=1, keepdims=True))
        return log_probs

    def log_probs(self, evidence: Evidence) -> Floats:
        """[gap, label]"""
        inputs = self.inputs(evidence, slice(None))
        return self.output(inputs, self.hidden(inputs))
