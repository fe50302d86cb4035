"""Mixtures of models: fitting their weights, and their file."""

from __future__ import annotations

import os
from array import array
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import Any

import numpy as np

from ime.data import MODELS, model_path
from ime.errors import InputError
from ime.scoring.formats import MIXTURE_KIND, NETWORK_KIND, VERSIONS
from ime.scoring.loading import mixture_parts, open_model, scorer_of
from ime.scoring.mixture import MixtureScorer
from ime.scoring.parts import as_network, ngram_models
from ime.scoring.perplexity import knows, score_words, split_lines
from ime.scoring.scorer import Scorer
from ime.storage import ArrayFile, write_arrays
from ime.training.heldout import EVERY, fit_nested
from ime.training.model import train

Path = str | os.PathLike[str]

# A few weights need no more text than this, and a network is slow to read it.
ENOUGH_CHARACTERS, ENOUGH_FOR_A_NETWORK = 200_000, 10_000
UNFITTED_WEIGHT = 0.3


def fit_weights(scorers: Sequence[Scorer], lines: Iterable[str]) -> list[float]:
    """The weights under which the mixture finds the lines likeliest, by EM."""
    texts = [line.strip() for line in lines if line.strip()]
    if not texts:
        raise InputError("the held-out text is empty")
    enough = ENOUGH_FOR_A_NETWORK if any(map(as_network, scorers)) else ENOUGH_CHARACTERS
    mixture = MixtureScorer(scorers)
    split = split_lines(mixture, texts[:: sum(map(len, texts)) // enough + 1], segment=True)
    unknown = np.array([not knows(mixture, word) for word in chain.from_iterable(split)])
    chances = np.exp([score_words(scorer, split, unknown) for scorer in scorers])
    weights: list[float] = fit_nested(chances, np.ones_like(chances, np.bool_)).tolist()
    return weights


def mix(
    models: Sequence[Path],
    output: Path,
    *,
    heldout: Iterable[str] | None = None,
    weights: Sequence[float] | None = None,
) -> list[float]:
    """Write a mixture and return its weights: those given, or those that fit `heldout`."""
    if len(models) < 2:
        raise InputError("a mixture takes two models or more")
    if (heldout is None) == (weights is None):
        raise InputError("give either held-out text or the weights")
    files = [open_model(model) for model in models]
    if heldout is not None:
        weights = fit_weights([scorer_of(file) for file in files], heldout)
    return _write(files, weights, output)


def train_on_top(
    lines: Iterable[str],
    output: Path,
    background: Path = "ngram",
    *,
    heldout: Iterable[str] | None = None,
    notify: Callable[[str], None] = lambda notice: None,
    announce: Callable[[str], None] = lambda stage: None,
    **options: Any,
) -> float:
    """Train as `train` does, write the result mixed with `background`, and return its weight.

    The text is held in memory. Without `heldout`, a trial model leaves out every tenth line.
    """
    below = open_model(background)
    texts = [line for line in lines if line.strip()]
    held = None if heldout is None else list(heldout)
    own = trial = train(texts, heldout=held, notify=notify, announce=announce, **options)
    if held is None and len(texts) >= EVERY:
        held = texts[EVERY - 1 :: EVERY]
        del texts[EVERY - 1 :: EVERY]
        trial = train(texts, **options)
    # The first model splits the text, and a word model cannot be read a character at a time.
    turn = -1 if options.get("unit") == "char" else 1
    if held is None:
        notify(f"under {EVERY} lines are too few to fit the weight: using {UNFITTED_WEIGHT}")
        weights = [UNFITTED_WEIGHT, 1 - UNFITTED_WEIGHT][::turn]
    else:
        weights = fit_weights([trial, scorer_of(below)][::turn], held)
    return _write([ngram_models(own)[0].file, below][::turn], weights, output)[::turn][0]


def _write(files: list[ArrayFile], weights: Sequence[float] | None, output: Path) -> list[float]:
    mixture = MixtureScorer([Scorer()] * len(files), weights)  # which checks the weights
    parts = [
        (part, weight * share)
        for file, weight in zip(files, mixture.weights, strict=True)
        for part, share in _flattened(file)
    ]
    shipped = {model_path(name): name for name in MODELS}
    names, arrays = [], {}
    for place, (part, _) in enumerate(parts):
        names.append(shipped.get(part.path, ""))
        if part.kind == NETWORK_KIND and not names[-1]:
            if os.path.exists(output) and os.path.samefile(part.path, output):
                raise InputError(f"the mixture needs the network {part.path}: name another output")
            folder = os.path.dirname(os.path.realpath(output))
            names[-1] = os.path.join(".", os.path.relpath(os.path.realpath(part.path), folder))
        elif not names[-1]:
            arrays[f"model {place}"] = part.content
    record = {"models": "\n".join(names), "weights": array("d", [share for _, share in parts])}
    write_arrays(output, MIXTURE_KIND, VERSIONS[MIXTURE_KIND][-1], record | arrays)
    return mixture.weights


def _flattened(file: ArrayFile) -> Iterable[tuple[ArrayFile, float]]:
    if file.kind != MIXTURE_KIND:
        return [(file, 1.0)]
    return zip(mixture_parts(file), file.floats("weights"), strict=True)
