"""Training an n-gram model, from tokens to the arrays of its file (docs/formats.md)."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ime.data import model_file
from ime.errors import InputError
from ime.scoring.ngram import KIND, VERSION
from ime.scoring.vocabulary import ARRAY_TYPES, COST_SCALE, RESERVED, Vocabulary
from ime.storage import ArrayFile, write_arrays
from ime.training.clustering import cluster
from ime.training.corpus import Tokens, read_pieces, tokenize
from ime.training.counting import Level, count_ngrams
from ime.training.pruning import prune
from ime.training.smoothing import Floats, kneser_ney, sum_by

MOST_IDS = (1 << 24) - 1  # tokens and states share a 32-bit word with an 8-bit code
UNSEEN_COUNT = 1000  # tokens drawn from the base, so that every word has a share of its class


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


def train_on_files(
    files: list[Path], output: Path, settings: Settings, announce: Callable[[str], None]
) -> None:
    """Train on text, in the words of the shipped model."""
    announce("segmenting")
    shipped = ArrayFile(model_file("ngram.ime"), {KIND: VERSION})
    arrays = {name: shipped.array(name, code) for name, code in ARRAY_TYPES.items()}
    vocabulary = Vocabulary(arrays)
    text = tokenize((piece for file in files for piece in read_pieces(file)), vocabulary)
    # Words that the text lacks stay as likely, among themselves, as in the shipped model.
    base = np.exp(np.asarray(arrays["words.costs"]) / -COST_SCALE).astype(np.float32)
    arrays |= train_ngram(text, base / base.sum(), settings, None, announce)
    write_arrays(output, KIND, VERSION, arrays)


def train_ngram(
    text: Tokens,
    base: Floats,
    settings: Settings,
    ambiguity: Floats | None = None,
    announce: Callable[[str], None] = lambda stage: None,
) -> dict[str, Any]:
    """The word table, and the class table if any; `base` is each token's chance before training."""
    if not (text >= len(RESERVED)).any():
        raise InputError("the corpus holds no Chinese text")
    size = len(base)
    announce("counting words")
    levels = count_ngrams(text, size, settings.order)
    announce("pruning words")
    arrays = _table("word", levels, base, settings.ngrams, ambiguity)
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
        counts = unigrams.counts + base.astype(np.float64) * UNSEEN_COUNT
        shares = sum_by(class_of, base, classes) + np.float32(1e-12)
        arrays |= _table("class", levels, shares, settings.class_ngrams, None)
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


def _table(
    name: str, levels: list[Level], base: Floats, limit: int, ambiguity: Floats | None
) -> dict[str, Any]:
    """Prune, estimate, and lay the result out as states and arcs."""
    kept = prune(levels, base, limit, ambiguity)
    estimates = kneser_ney(levels, base, kept)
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
