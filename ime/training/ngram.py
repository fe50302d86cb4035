"""Training an n-gram model, from tokens to the arrays of its file (docs/formats.md)."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ime.errors import InputError
from ime.scoring.vocabulary import RESERVED
from ime.training.clustering import cluster
from ime.training.corpus import Tokens
from ime.training.counting import Level, count_ngrams
from ime.training.pruning import prune
from ime.training.smoothing import Floats, kneser_ney

MOST_IDS = (1 << 24) - 1  # tokens and states share a 32-bit word with an 8-bit code


@dataclass(frozen=True)
class Settings:
    order: int = 3
    ngrams: int = 3_400_000  # kept beyond the unigrams
    classes: int = 1024  # 0 for no class model
    class_ngrams: int = 1_000_000
    class_weight: float = 0.35

    @property
    def stages(self) -> int:
        return 5 if self.classes else 2


def train_ngram(
    text: Tokens,
    size: int,
    settings: Settings,
    ambiguity: Floats | None = None,
    announce: Callable[[str], None] = lambda stage: None,
) -> dict[str, Any]:
    """The word table, and the class table if any, for a text of tokens below `size`."""
    announce("counting words")
    levels = count_ngrams(text, size, settings.order)
    announce("pruning words")
    arrays = _table("word", levels, settings.ngrams, ambiguity)
    if settings.classes:
        announce("finding classes")
        classes = max(min(settings.classes, size), len(RESERVED) + 1)
        unigrams, bigrams = levels[:2] if settings.order > 1 else count_ngrams(text, size, 2)
        del levels
        class_of = cluster(unigrams, bigrams, classes)
        del bigrams
        announce("counting classes")
        levels = count_ngrams(class_of[text], classes, settings.order)
        announce("pruning classes")
        arrays |= _table("class", levels, settings.class_ngrams, None)
        counts = np.maximum(unigrams.counts, 0.5)
        codes, book = quantise(counts / np.bincount(class_of, counts)[class_of])
        arrays["class.members"] = class_of.astype(np.uint32) << 8 | codes
        arrays["class.shares"] = book
        arrays["class.weight"] = np.array([settings.class_weight])
    return arrays


def quantise(values: NDArray[Any]) -> tuple[NDArray[np.uint32], NDArray[np.float64]]:
    """8-bit codes and the 256 values that they stand for, evenly spaced in the logarithm."""
    logs = np.log(values.astype(np.float64))
    step = max(np.ptp(logs), 1e-9) / 255
    codes = np.rint((logs.max() - logs) / step).astype(np.uint32)
    return codes, np.exp(logs.max() - step * np.arange(256))


def _table(name: str, levels: list[Level], limit: int, ambiguity: Floats | None) -> dict[str, Any]:
    """Prune, estimate, and lay the result out as states and arcs."""
    kept = prune(levels, limit, ambiguity)
    estimates = kneser_ney(levels, kept)
    first_arcs, fallbacks, backoffs = [np.zeros(1, np.int64)], [np.zeros(1, np.int64)], [np.ones(1)]
    opens_state = []
    state_below = np.zeros(1, np.int64)  # the longest state that each shorter n-gram ends in
    arcs_so_far, states_so_far = 0, 1
    for order, level in enumerate(levels[:-1]):
        arcs_so_far += np.count_nonzero(kept[order])
        longer = levels[order + 1].contexts[kept[order + 1]]
        contexts, firsts = np.unique(longer, return_index=True)
        state_below = state_below[level.suffixes]
        first_arcs.append(arcs_so_far + firsts)
        fallbacks.append(state_below[contexts])
        backoffs.append(estimates[order + 1].backoffs[contexts])
        state_below[contexts] = states_so_far + np.arange(len(contexts))
        opens_state.append((state_below >= states_so_far)[kept[order]])
        states_so_far += len(contexts)
    if max(states_so_far, len(levels[0].tokens)) > MOST_IDS:
        raise InputError(f"the model would have over {MOST_IDS:,} contexts: keep fewer n-grams")

    tokens = np.concatenate([level.tokens[stay] for level, stay in zip(levels, kept, strict=True)])
    values = [estimate.probabilities[stay] for estimate, stay in zip(estimates, kept, strict=True)]
    probability_codes, probability_book = quantise(np.concatenate(values))
    backoff_codes, backoff_book = quantise(np.concatenate(backoffs))
    states = np.zeros(2 * states_so_far + 1, np.uint32)
    states[0::2] = np.concatenate([*first_arcs, [len(tokens)]])
    states[1::2] = np.concatenate(fallbacks) << 8 | backoff_codes
    return {
        f"{name}.arcs": tokens.astype(np.uint32) << 8 | probability_codes,
        f"{name}.states": states,
        f"{name}.ranks": _ranks(opens_state),
        f"{name}.probabilities": probability_book,
        f"{name}.backoffs": backoff_book,
    }


def _ranks(flags: list[NDArray[np.bool_]]) -> NDArray[np.uint32]:
    """For each 32 flags: their bits, then how many were set before them."""
    bits = np.concatenate([*flags, np.zeros(-sum(map(len, flags)) % 32, np.bool_)]).reshape(-1, 32)
    ranks = np.empty((len(bits), 2), np.uint32)
    ranks[:, 0] = np.packbits(bits, axis=1, bitorder="little").view("<u4").ravel()
    ranks[:, 1] = np.cumsum(bits.sum(axis=1)) - bits.sum(axis=1)
    return ranks.ravel()
