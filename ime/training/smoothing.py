"""Modified Kneser-Ney estimation (Chen and Goodman 1998), of all n-grams or of a chosen part."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ime.training.counting import Indexes, Level

Floats = NDArray[np.float32]
Mask = NDArray[np.bool_]

FIXED_DISCOUNTS = (0.5, 1.0, 1.5)


@dataclass
class Estimate:
    """One order of a backoff model, with a value for every counted n-gram, kept or not."""

    probabilities: Floats
    backoffs: Floats  # for each context, the factor on the order below
    totals: Floats  # for each context, the count that its probabilities rest on


def sum_by(groups: Indexes, values: NDArray[np.generic], size: int) -> Floats:
    # In slices, because bincount widens both of its arguments to 64 bits.
    step = max(1 << 24, size)
    total = np.zeros(size)
    for start in range(0, len(groups), step):
        total += np.bincount(groups[start : start + step], values[start : start + step], size)
    return total.astype(np.float32)


def discounts(counts: NDArray[np.int32]) -> Floats:
    """What is taken from a count of 0, 1, 2, and 3 or more."""
    having = [np.count_nonzero(counts == count) for count in range(5)]
    if all(having[1:]):
        ratio = having[1] / (having[1] + 2 * having[2])
        fitted = [n - (n + 1) * ratio * having[n + 1] / having[n] for n in (1, 2, 3)]
        if min(fitted) > 0:
            return np.array([0, *fitted], np.float32)
    # Too little text, or too few kinds of token, to fit them.
    return np.array([0, *FIXED_DISCOUNTS], np.float32)


def kneser_ney(levels: list[Level], base: Floats, kept: list[Mask] | None = None) -> list[Estimate]:
    """Estimate every level; the unigrams back off to `base`.

    N-grams outside `kept` hand their counts to the order below.
    """
    estimates: list[Estimate] = []
    for order, (level, counts) in enumerate(zip(levels, _adjust(levels, kept), strict=True)):
        size = len(levels[order - 1].tokens) if order else 1
        lower = estimates[-1].probabilities[level.suffixes] if order else base
        totals = np.maximum(sum_by(level.contexts, counts, size), 1)
        shares = discounts(counts)[np.minimum(counts, 3).astype(np.uint8)]
        backoffs = sum_by(level.contexts, shares, size) / totals
        np.subtract(counts, shares, out=shares, casting="unsafe")
        shares /= totals[level.contexts]
        probabilities = backoffs[level.contexts]
        probabilities *= lower
        probabilities += shares
        if kept is not None and order:
            # What the dropped n-grams had goes to the tokens that now back off.
            stay = kept[order]
            freed = sum_by(level.contexts[~stay], shares[~stay], size)
            room = 1 - sum_by(level.contexts[stay], lower[stay], size)
            backoffs += freed / np.maximum(room, 1e-6)
            probabilities[~stay] = backoffs[level.contexts[~stay]] * lower[~stay]
        estimates.append(Estimate(probabilities, backoffs, totals))
    return estimates


def _adjust(levels: list[Level], kept: list[Mask] | None) -> list[NDArray[np.int32]]:
    """Below the top order, an n-gram counts once for each kept n-gram that ends in it."""
    adjusted = [levels[-1].counts]
    for order in range(len(levels) - 1, 0, -1):
        passed = np.where(True if kept is None else kept[order], np.int32(1), adjusted[0])
        below = levels[order - 1]
        counts = sum_by(levels[order].suffixes, passed, len(below.tokens)).astype(np.int32)
        # Nothing precedes the start of a paragraph, so those n-grams keep their raw counts.
        adjusted.insert(0, np.where(counts == 0, below.counts, counts))
    return adjusted
