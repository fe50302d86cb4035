"""What a shipped model makes of a text, as a vector, and each class's place among such vectors.

This is what lets a few examples speak for texts that share no word with them.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from ime.data import model_path
from ime.errors import ModelError
from ime.scoring.formats import NETWORK_KIND, VERSIONS
from ime.scoring.ngram import NgramScorer
from ime.storage import ArrayFile
from ime.tools.classify.files import Vectors

if TYPE_CHECKING:
    from typing import Any

    from ime.scoring.networks import Transformer
    from ime.scoring.networks.file import NetworkFile

Describer = Callable[[Sequence[str]], Vectors]

CHARACTERS_READ = 120
ROWS_A_CALL = 128
EXAMPLES_DESCRIBED = 1000  # of each class
ROWS_FOR_SPREAD = 10_000
SHRINKAGE = 500  # imagined examples whose features vary independently


def describer(model: str) -> Describer:
    file = ArrayFile(model_path(model), VERSIONS)
    if file.kind != NETWORK_KIND:
        if "class.members" not in file:
            raise ModelError(f"{model} cannot be a background: train it with word classes")
        return partial(_word_classes, NgramScorer(file))
    from ime.scoring.networks import Transformer
    from ime.scoring.networks.file import NetworkFile

    network = NetworkFile(file.path)
    if network.architecture == "lstm":
        return partial(_lstm_outputs, network, network.session("body"))
    if network.architecture == "transformer":
        return partial(_transformer_values, Transformer(network))
    raise ModelError(f"{model} cannot be a background: give an LSTM, a transformer or a word model")


def is_lstm(model: str) -> bool:
    file = ArrayFile(model_path(model), VERSIONS)
    return file.kind == NETWORK_KIND and json.loads(file.text("settings"))["architecture"] == "lstm"


def sample(texts: list[str], size: int = EXAMPLES_DESCRIBED) -> list[str]:
    """Evenly spaced, since files are often sorted."""
    return texts if len(texts) <= size else [texts[i * len(texts) // size] for i in range(size)]


def _word_classes(scorer: NgramScorer, texts: Sequence[str]) -> Vectors:
    classes = np.asarray(scorer.file.array("class.members", "I")) >> 8
    vectors = np.zeros((len(texts), int(classes.max()) + 1), np.float32)
    for vector, text in zip(vectors, texts, strict=True):
        vector[classes[np.asarray(scorer.vocabulary.segment(text[:CHARACTERS_READ])[0])]] = 1
    return vectors


def _lstm_outputs(network: NetworkFile, session: Any, texts: Sequence[str]) -> Vectors:
    """The mean output of the last layer."""
    size = network.shape["hidden"]
    rows = [network.vocabulary.encode("\n" + text[:CHARACTERS_READ]) for text in texts]
    order = sorted(range(len(rows)), key=lambda index: -len(rows[index]))
    sums = np.zeros((len(rows), size), np.float32)
    for start in range(0, len(rows), ROWS_A_CALL):
        live = order[start : start + ROWS_A_CALL]
        memory = np.zeros((len(live), 2 * network.shape["layers"] * size), np.float32)
        for step in range(len(rows[live[0]])):
            live = [index for index in live if step < len(rows[index])]
            tokens = np.array([rows[index][step] for index in live], np.int64)
            memory = session.run(None, {"tokens": tokens, "memory": memory[: len(live)]})[1]
            if step:
                sums[live] += memory[:, -2 * size : -size]
    sums /= np.array([[len(row) - 1] for row in rows], np.float32)
    return sums


def _transformer_values(network: Transformer, texts: Sequence[str]) -> Vectors:
    """The mean values of an early layer; later ones care more for the next character."""
    vectors = []
    for text in texts:
        values = network.read(network.encode("\n" + text[:CHARACTERS_READ])).array[1::2]
        vectors.append(values[len(values) // 4, :, 1:].mean(axis=1).ravel())
    return np.stack(vectors)


class Discriminant:
    """Each class as a Gaussian about its mean vector, with one spread for all."""

    def __init__(self, classes: Sequence[Vectors]) -> None:
        means = np.stack([vectors.mean(axis=0) for vectors in classes])
        share = max(ROWS_FOR_SPREAD // len(classes), 2)
        offsets = np.concatenate([v[:share] - mean for v, mean in zip(classes, means, strict=True)])
        variance = offsets.var(axis=0) + means.var(axis=0)
        variance += 0.1 * variance.mean() + 1e-9
        spread = (offsets.T @ offsets + SHRINKAGE * np.diag(variance)) / (len(offsets) + SHRINKAGE)
        self._weights = np.linalg.solve(spread, means.T)
        self._biases = -0.5 * (self._weights * means.T).sum(axis=0)

    def scores(self, vectors: Vectors) -> Vectors:
        """[text, class]: log densities, less a constant for each text."""
        scores: Vectors = vectors @ self._weights + self._biases
        return scores
