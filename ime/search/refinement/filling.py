"""Pricing the lattice's words with the transformer's fill stream."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ime.lexicon.lookup import Lexicon
from ime.lexicon.trie import Bias
from ime.scoring.networks import MASK, UNKNOWN, Context, Transformer, fill
from ime.search.pinyin import Run, with_words
from ime.search.refinement.settings import Settings
from ime.spelling.edges import Edge
from ime.spelling.punctuation import SEPARATORS
from ime.spelling.syllables import Sound

Split = tuple[Edge, ...]

# The word model knows which characters outside the network's vocabulary are likely, so those
# pay only this much more than all of them together.
UNKNOWN_COST = 2.0
UNFILLED_COST = 4.0  # of a word from a split that was too unlikely to fill
LONGEST_TEXT = 24  # so that any edge fits in a piece of the input


def read_text(edge: Edge) -> str:
    """What the fill stream reads of keys that are not syllables."""
    return edge.text.lstrip(SEPARATORS)[:LONGEST_TEXT]


class Filler:
    """Translates between a lexicon's syllables and characters and a transformer's."""

    def __init__(self, network: Transformer, lexicon: Lexicon) -> None:
        self.network = network
        self.lexicon = lexicon
        self.columns = np.array(network.encode(lexicon.trie.alphabet), np.intc)

    def tokens(self, edge: Edge) -> list[int]:
        if edge.sound is None:
            return self.network.encode(read_text(edge))
        return [self._token(edge.sound)]

    def _token(self, sound: Sound) -> int:
        """The syllable's token, or else that of the initial which its syllables share."""
        vocabulary, names = self.network.vocabulary, self.lexicon.trie.syllables
        first, last = names[sound.first], names[sound.last - 1]
        if first == last and first in vocabulary.syllable_ids:
            return vocabulary.syllable_ids[first]
        if first[:2] == last[:2] and first[:2] in vocabulary.initial_ids:
            return vocabulary.initial_ids[first[:2]]
        return vocabulary.initial_ids.get(first[0], MASK)


class Filled:
    """The fill stream's opinion of each character, for a few splits of the same keys."""

    def __init__(
        self, filler: Filler, context: Context, splits: Sequence[Split], settings: Settings
    ) -> None:
        self._lexicon = filler.lexicon
        self._words = settings.words
        self._rows: list[dict[Edge, int]] = []
        spans: list[list[int]] = []
        for split in splits:
            span: list[int] = []
            before, rows = sum(map(len, spans)), {}
            for edge in split:
                rows[edge] = before + len(span)
                span += filler.tokens(edge)
            spans.append(span)
            self._rows.append(rows)
        costs = -np.concatenate(fill(context, spans), dtype=np.float64)
        costs[:, UNKNOWN] += UNKNOWN_COST
        self._bias = Bias(settings.fill * costs.clip(0, settings.fill_floor), filler.columns)

    def priced(self, run: Run) -> Run | None:
        """The run with its words chosen and priced anew, or None if no split holds it."""
        edges = run.edges()
        for rows in self._rows:
            if all(edge in rows for edge in edges):
                if run.match is None:
                    return run
                self._bias.first = rows[edges[0]]
                return with_words(run, self._lexicon.words(run.match, self._words, self._bias))
        return None

    def for_listing(self, run: Run) -> Run:
        return self.priced(run) or with_words(run, run.words, UNFILLED_COST)
