"""The weights of refinement, and the limits that buy its speed."""

from __future__ import annotations

from typing import NamedTuple


class Settings(NamedTuple):
    """Margins are in nats of the word model. benchmarks/tuning.py fits the weights."""

    context: int = 24  # characters that the network reads
    sure: float = 8.0  # a lead over the second sentence that the network is not asked about

    # The fill stream prices each character, and the lattice is searched again.
    fill: float = 0.7
    fill_floor: float = 14.0
    splits: int = 3
    split_margin: float = 4.0
    words: int = 16  # kept for each span

    # The text stream then reads the best sentences.
    sentences: int = 12
    margin: float = 7.0
    tokens: int = 24  # that rivals may add to the best sentence's own
    lookahead: int = 3  # characters read beyond a difference

    # What it adds to their scores.
    text_weight: float = 1.2
    end_weight: float = 1.0
    typing_end_weight: float = 0.3  # the keys may stop inside a word


WITH_FILL = Settings()
# With no fill stream, the rivals come from the word model alone and need a wider net.
WITHOUT_FILL = Settings(sentences=16, margin=8.0, tokens=64)
