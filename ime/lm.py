"""The language-model toolkit as a library (docs/training.md)."""

from ime.scoring.generation import generate
from ime.scoring.mixture import MixtureScorer
from ime.scoring.perplexity import Perplexity, Token, perplexity, score_lines, score_tokens
from ime.training.exporting import export
from ime.training.mixing import fit_weights, mix, train_on_top
from ime.training.model import train
from ime.training.settings import SMOOTHINGS

__all__ = [
    "SMOOTHINGS",
    "MixtureScorer",
    "Perplexity",
    "Token",
    "export",
    "fit_weights",
    "generate",
    "mix",
    "perplexity",
    "score_lines",
    "score_tokens",
    "train",
    "train_on_top",
]
