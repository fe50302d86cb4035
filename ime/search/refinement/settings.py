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
    margin: float = 8.0
    short: int = 20  # longer sentences cost more to read, so their margin shrinks in proportion
    tokens: int = 72  # for both streams; a long sentence may take more
    rival_tokens: int = 8  # that may always be read beyond the best sentence
    lookahead: int = 6  # characters read beyond a difference

    # What it adds to their scores.
    text_weight: float = 2.4
    cost_weight: float = 3.0  # of spelling and reading again, to keep pace with the added scores
    end_weight: float = 3.2
    end_floor: float = 0.02  # added to P(the clause ends), since input also stops after a word


def settings_for(fills: bool, complete: bool) -> Settings:
    """For a network with or without a fill stream, and for complete input or between keys."""
    settings = Settings()
    if not fills:
        settings = settings._replace(context=24, text_weight=1.0, cost_weight=1.0, end_weight=1.2)
    if not complete:
        # Someone is waiting, and their keys may stop inside a word.
        settings = settings._replace(short=8, tokens=32, lookahead=3, end_floor=0.1)
    return settings
