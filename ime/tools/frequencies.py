"""The shipped word model, which the tools consult whichever model decides."""

from __future__ import annotations

from functools import lru_cache

from ime.scoring.ngram import NgramScorer
from ime.tools.models import open_scorer

_NO_CONTEXT = 0


def word_model() -> NgramScorer:
    model = open_scorer("ngram")
    assert isinstance(model, NgramScorer)
    return model


@lru_cache(100_000)
def log_frequency(word: str) -> float:
    """log P(word) with no context. A word that the model lacks is priced by its parts."""
    return word_model().step(_NO_CONTEXT, word)[0]
