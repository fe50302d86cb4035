"""The scorer behind a tool's `model` argument."""

from __future__ import annotations

import os
from functools import cache

from ime import load_scorer
from ime.data import MODELS
from ime.scoring.scorer import Scorer

Model = str | os.PathLike[str] | Scorer

_shipped = cache(load_scorer)


def open_scorer(model: Model) -> Scorer:
    """A shipped model is opened once; a path each time, since its file may be trained again."""
    if isinstance(model, Scorer):
        return model
    return _shipped(model) if model in MODELS else load_scorer(model)
