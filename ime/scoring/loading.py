"""From a model's name or path to its scorer."""

from __future__ import annotations

import os

from ime.data import MODELS, model_path
from ime.errors import ModelError
from ime.scoring.formats import NETWORK_KIND, VERSIONS
from ime.scoring.ngram import NgramScorer
from ime.scoring.scorer import Scorer
from ime.storage import ArrayFile


def load_scorer(model: str | os.PathLike[str]) -> Scorer:
    """The one model that a name or path stands for: a network comes without the word model."""
    file = _open_model(model)
    if file.kind != NETWORK_KIND:
        return ngram_scorer(file)
    from ime.scoring.networks import load_network

    return load_network(file.path)


def load_for_search(model: str | os.PathLike[str]) -> tuple[Scorer, str | None]:
    """The scorer that searches, and the path of the network that refines, if any."""
    file = _open_model(model)
    if file.kind == NETWORK_KIND:
        return load_scorer("ngram"), file.path
    return load_scorer(file.path), None


def ngram_scorer(file: ArrayFile) -> Scorer:
    scorer = NgramScorer(file)
    if scorer.settings["direction"] == "forward":
        return scorer
    from ime.scoring.reverse import ReverseScorer

    return ReverseScorer(scorer)


def _open_model(model: str | os.PathLike[str]) -> ArrayFile:
    if model not in MODELS and not os.path.exists(model):
        names = ", ".join(MODELS)
        raise ModelError(f"no model {os.fspath(model)!r}: name a file or one of {names}")
    return ArrayFile(model_path(os.fspath(model)), VERSIONS)
