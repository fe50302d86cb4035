"""Character networks, run in int8 by onnxruntime (docs/networks.md)."""

from __future__ import annotations

import os
from collections.abc import Callable

from ime.errors import ModelError
from ime.scoring.networks.architectures import FnnScorer, LstmScorer, TransformerScorer
from ime.scoring.networks.context import Context, fill, fill_and_score, score_tree
from ime.scoring.networks.file import NetworkFile
from ime.scoring.networks.head import UNKNOWN_SHARE
from ime.scoring.networks.scorer import NetworkScorer
from ime.scoring.networks.transformer import Past, Transformer
from ime.scoring.networks.vocabulary import BOS, MASK, UNKNOWN

__all__ = [
    "BOS",
    "MASK",
    "UNKNOWN",
    "UNKNOWN_SHARE",
    "Context",
    "FnnScorer",
    "LstmScorer",
    "NetworkScorer",
    "Past",
    "Transformer",
    "TransformerScorer",
    "fill",
    "fill_and_score",
    "load_network",
    "score_tree",
]

_SCORERS: dict[str, Callable[[NetworkFile], NetworkScorer]] = {
    "transformer": TransformerScorer,
    "lstm": LstmScorer,
    "fnn": FnnScorer,
}


def load_network(path: str | os.PathLike[str]) -> NetworkScorer:
    file = NetworkFile(path)
    if file.architecture not in _SCORERS:
        raise ModelError(f"{file.path} holds an unknown kind of network, {file.architecture!r}")
    return _SCORERS[file.architecture](file)
