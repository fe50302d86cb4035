"""What a scorer is made of."""

from __future__ import annotations

from ime.scoring.mixture import MixtureScorer
from ime.scoring.ngram import NgramScorer
from ime.scoring.reverse import ReverseScorer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ime.scoring.networks import NetworkScorer
    from ime.scoring.scorer import Scorer


def ngram_models(model: Scorer) -> list[NgramScorer]:
    if isinstance(model, MixtureScorer):
        return [found for part in model.scorers for found in ngram_models(part)]
    model = model.model if isinstance(model, ReverseScorer) else model
    return [model] if isinstance(model, NgramScorer) else []


def expects_blanks(model: Scorer) -> bool:
    """Whether the model takes its text as already split."""
    if isinstance(model, MixtureScorer):
        return expects_blanks(model.scorers[0])
    return any(part.vocabulary.unit == "space" for part in ngram_models(model))


def as_network(model: Any) -> NetworkScorer | None:
    # Not isinstance: importing the networks loads onnxruntime.
    return model if hasattr(model, "score_sentences") else None
