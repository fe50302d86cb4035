"""Counting n-grams."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ime.scoring.vocabulary import BOUNDARY
from ime.training.corpus import Tokens
from ime.training.loops import locate

Indexes = NDArray[np.int32]


@dataclass
class Level:
    """The distinct n-grams of one order, sorted by context and then by last token.

    `contexts` (the n-gram less its last token) and `suffixes` (less its first) are places in the
    level below. Unigrams have one entry a token, seen or not, and the empty context 0.
    """

    contexts: Indexes
    tokens: Tokens
    suffixes: Indexes
    counts: NDArray[np.int32]

    def starts(self, contexts: int) -> NDArray[np.int64]:
        """Where the n-grams of each context begin, and where the last ones end."""
        bounds = np.arange(contexts + 1, dtype=np.int32)
        return np.searchsorted(self.contexts, bounds).astype(np.int64)

    def find(self, below: Level, contexts: Indexes, tokens: Tokens) -> Indexes:
        """The places of n-grams that are known to be here; context -1 gives -1."""
        found = np.empty(len(tokens), np.int32)
        locate(self.starts(len(below.tokens)), self.tokens, contexts, tokens, found)
        return found


def count_ngrams(text: Tokens, size: int, order: int) -> list[Level]:
    """Levels 1 to `order` of a text of tokens below `size`. No n-gram spans two paragraphs."""
    zeros = np.zeros(size, np.int32)
    counts = np.bincount(text[1:], minlength=size).astype(np.int32)
    levels = [Level(zeros, np.arange(size, dtype=np.int32), zeros, counts)]
    before = text[:-1]  # the context of each token of text[1:]
    for length in range(2, order + 1):
        contexts, tokens, counts = distinct_pairs(before, text[1:])
        suffixes = tokens
        if length > 2:
            suffixes = levels[-1].find(levels[-2], levels[-1].suffixes[contexts], tokens)
        levels.append(Level(contexts, tokens, suffixes, counts))
        if length < order:
            before = np.roll(levels[-1].find(levels[-2], before, text[1:]), 1)
            before[text[:-1] == BOUNDARY] = -1
    return levels


def distinct_pairs(firsts: Indexes, seconds: Indexes) -> tuple[Indexes, Indexes, Indexes]:
    """The distinct pairs in order, with their counts; pairs whose first is -1 are left out."""
    keys = firsts.astype(np.int64)
    keys <<= 32
    keys |= seconds
    keys.sort()
    keys = keys[np.searchsorted(keys, 0) :]
    changes = np.ones(len(keys) + 1, np.bool_)
    np.not_equal(keys[1:], keys[:-1], out=changes[1:-1])
    keys = keys[changes[:-1]]
    counts = np.diff(np.flatnonzero(changes).astype(np.int32))
    return (keys >> 32).astype(np.int32), keys.astype(np.int32), counts
