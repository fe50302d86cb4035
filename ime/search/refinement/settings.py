"""The weights of refinement, and the limits that buy its speed."""

from __future__ import annotations

from typing import NamedTuple


class Settings(NamedTuple):
    """Margins are in nats of the word model. benchmarks/refinement.py tries other values."""

    context: int = 64  # characters that the network reads
    sure: float = 5.0  # a lead over the second sentence that the network is not asked about

    # The fill stream prices each character, and the lattice is searched again.
    fill: float = 1.15
    fill_floor: float = 14.0
    splits: int = 2
    split_margin: float = 3.0
    words: int = 16  # kept for each span

    # The text stream then reads the best sentences.
    sentences: int = 16
    margin: float = 7.0
    tokens: int = 40  # for both streams; a long sentence may take more
    rival_tokens: int = 9  # that may always be read beyond the best sentence
    lookahead: int = 4  # characters read beyond a difference

    # What it adds to their scores.
    text_weight: float = 2.4
    cost_weight: float = 3.0  # of spelling and reading again, to keep pace with the added scores
    end_weight: float = 3.2
    # Added to P(the clause ends): input also stops after a word and, while typing, inside one.
    end_floor: float = 0.02
    typing_end_floor: float = 0.3


WITH_FILL = Settings()
# With no fill stream, the rivals come from the word model alone and need a wider net.
WITHOUT_FILL = Settings(context=24, tokens=96, text_weight=1.0, cost_weight=1.0, end_weight=1.2)
