"""The transformer, the LSTM and the fixed-window network as scorers."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from ime.scoring.networks.file import Floats, NetworkFile
from ime.scoring.networks.head import TEXT, Head
from ime.scoring.networks.prefixes import ancestry
from ime.scoring.networks.scorer import IncrementalScorer, NetworkScorer
from ime.scoring.networks.transformer import Past, Transformer
from ime.scoring.networks.vocabulary import BOS


class TransformerScorer(IncrementalScorer):
    """The text stream. `network` gives refinement both streams."""

    def __init__(self, file: NetworkFile) -> None:
        self.network = Transformer(file)
        super().__init__(file, self.network.head)

    def _read(self, cached: Sequence[str], unread: Sequence[str]) -> None:
        past = self.network.nothing_read
        if cached:
            past = Past(np.stack([self._cache[node][1] for node in cached], axis=2))
        hidden, fresh = self.network.run(
            past,
            self._last_tokens(unread),
            streams=[TEXT] * len(unread),
            positions=[len(node) for node in unread],
            visible=ancestry([*cached, *unread])[len(cached) :],
            wanted=range(len(unread)),
        )
        self._keep(unread, hidden, np.moveaxis(fresh.array, 2, 0))


class LstmScorer(IncrementalScorer):
    def __init__(self, file: NetworkFile) -> None:
        super().__init__(file, Head(file))
        self._session = file.session("body")
        self._blank = np.zeros(2 * file.shape["layers"] * file.shape["hidden"], np.float32)

    def _read(self, cached: Sequence[str], unread: Sequence[str]) -> None:
        for _, level in groupby(sorted(unread, key=len), key=len):
            nodes = list(level)
            memory = [self._cache[node[:-1]][1] if node else self._blank for node in nodes]
            tokens = np.array(self._last_tokens(nodes), np.int64)
            feed = {"tokens": tokens, "memory": np.stack(memory)}
            self._keep(nodes, *self._session.run(None, feed))


class FnnScorer(NetworkScorer):
    """Bengio's model: a state is the last few characters."""

    def __init__(self, file: NetworkFile) -> None:
        super().__init__(file, Head(file))
        self._session = file.session("body")
        self._history = file.shape["history"]

    def _trim(self, text: str) -> str:
        return text[-self._history :]

    def _hidden(self, states: Sequence[str]) -> Floats:
        rows = [[BOS] * (self._history - len(s)) + self.vocabulary.encode(s) for s in states]
        hidden: Floats = self._session.run(None, {"tokens": np.array(rows, np.int64)})[0]
        return hidden
