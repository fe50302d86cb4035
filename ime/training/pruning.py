"""Choosing the n-grams that are worth their bytes."""

from __future__ import annotations

import numpy as np

from ime.training.counting import Level
from ime.training.smoothing import Estimate, Floats, Mask, kneser_ney, sum_by

# An n-gram's gain is weighted by the ambiguity of its last token, the one before, and the rest.
LEAST_WEIGHT = 0.03
DISTANT_WEIGHT = 0.3
# A context's n-grams must together be worth its state, which is about as large as this many.
STATE_SIZE = 1.0


def prune(levels: list[Level], base: Floats, limit: int, ambiguity: Floats | None) -> list[Mask]:
    """Which n-grams to keep: all unigrams, and at most `limit` longer ones.

    Each is ranked by the relative entropy that dropping it would add (Stolcke 1998), and by how
    much its tokens need context to be told from their homophones.
    """
    kept = [np.ones(len(level.tokens), np.bool_) for level in levels]
    if sum(map(len, kept[1:])) <= limit:
        return kept
    gains: list[Floats] = [np.empty(0, np.float32) for _ in levels]
    # A dropped n-gram leaves its count to the order below, so those gains are measured again.
    for highest in range(len(levels) - 1, 0, -1):
        estimates = kneser_ney(levels, base, None if highest == len(levels) - 1 else kept)
        for order in range(1, highest + 1):
            gains[order] = _gains(levels[order], estimates[order], estimates[order - 1])
            if ambiguity is not None:
                gains[order] *= _weights(levels[: order + 1], ambiguity)
        del estimates
        threshold = _threshold(levels, gains, limit)
        for order in range(1 if highest == 1 else highest, len(levels)):
            kept[order] = gains[order] > threshold
    return kept


def _gains(level: Level, estimate: Estimate, below: Estimate) -> Floats:
    ratio = estimate.backoffs[level.contexts]
    ratio *= below.probabilities[level.suffixes]
    ratio /= estimate.probabilities
    gains: Floats = ratio - 1
    gains -= np.log(ratio, out=ratio)
    gains *= estimate.probabilities
    gains *= estimate.totals[level.contexts]
    return gains


def _weights(levels: list[Level], ambiguity: Floats) -> Floats:
    earlier = np.zeros(1, np.float32)
    for level in levels[:-1]:
        earlier = ambiguity[level.tokens] + DISTANT_WEIGHT * earlier[level.contexts]
    weights: Floats = earlier[levels[-1].contexts]
    weights += ambiguity[levels[-1].tokens]
    weights += LEAST_WEIGHT
    return weights


def _threshold(levels: list[Level], gains: list[Floats], limit: int) -> float:
    """The gain that `limit` n-grams exceed, once `gains` allow for what contexts cost."""
    price = _exceeded_by(gains, limit)
    for order in range(len(levels) - 1, 1, -1):
        contexts, own, below = levels[order].contexts, gains[order], gains[order - 1]
        surplus = sum_by(contexts, np.maximum(own - price, 0), len(below))
        own[(surplus + np.minimum(below - price, 0) < STATE_SIZE * price)[contexts]] = 0
        np.maximum.at(below, contexts, own)
    return _exceeded_by(gains, limit)


def _exceeded_by(gains: list[Floats], limit: int) -> float:
    together = np.concatenate(gains)
    together.partition(len(together) - limit - 1)
    return float(together[len(together) - limit - 1])
