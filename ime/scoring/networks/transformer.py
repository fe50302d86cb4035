"""The transformer's one general call: new tokens of either stream, after cached keys and values."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ime.errors import InputError
from ime.scoring.networks.file import Floats, NetworkFile
from ime.scoring.networks.head import TEXT, Head

HEAD_WIDTH = 64
# onnxruntime sums longer products in blocks. Up to this many tokens, old and new together,
# a token's result is the same to the last bit whatever else the call holds.
CALL_LIMIT = 256


@dataclass(frozen=True, eq=False)
class Past:
    """Keys and values of tokens already read: [2 * layer, head, token, head width]."""

    array: Floats

    def __len__(self) -> int:
        return int(self.array.shape[2])

    def __getitem__(self, tokens: slice) -> Past:
        return Past(self.array[:, :, tokens])

    def __add__(self, later: Past) -> Past:
        return Past(np.concatenate([self.array, later.array], axis=2))


class Transformer:
    def __init__(self, file: NetworkFile) -> None:
        self.vocabulary = file.vocabulary
        self.encode = file.vocabulary.encode
        self.window = file.window
        self.head = Head(file)
        self._session = file.session("body")
        shape = 2 * file.shape["layers"], file.shape["width"] // HEAD_WIDTH, 0, HEAD_WIDTH
        self.nothing_read = Past(np.empty(shape, np.float32))

    def run(
        self,
        past: Past,
        tokens: Sequence[int],
        streams: Sequence[int],
        positions: Sequence[int],
        visible: NDArray[np.bool_],
        wanted: Sequence[int],
    ) -> tuple[Floats, Past]:
        """Hidden vectors of the `wanted` new tokens, for `head`; keys and values of all new tokens.

        `visible` is [new token, past tokens + new tokens], and each token must see itself.
        """
        if max(positions) >= self.window:
            raise InputError(
                f"the network reads {self.window} tokens at a time, not {max(positions) + 1}"
            )
        feed = {
            "tokens": np.array(tokens, np.int64),
            "streams": np.array(streams, np.int64),
            "positions": np.array(positions, np.int64),
            "visible": visible.astype(np.float32),
            # Older releases of onnxruntime fail on a product of no rows.
            "wanted": np.array(wanted if len(wanted) else [0], np.int64),
        }
        feed |= {f"past{index}": part[None] for index, part in enumerate(past.array)}
        hidden, fresh = self._session.run(None, feed)
        return hidden[: len(wanted)], Past(fresh)

    def read(self, tokens: Sequence[int], past: Past | None = None) -> Past:
        """`past` extended by `tokens` of the text stream. A text begins with `BOS`."""
        past = past or self.nothing_read
        old, new = len(past), len(tokens)
        if not new:
            return past
        visible = np.tri(new, old + new, old, dtype=np.bool_)
        return past + self.run(past, tokens, [TEXT] * new, range(old, old + new), visible, [])[1]
