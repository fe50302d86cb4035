"""What the transformer makes of each character, having read the text on both sides of it."""

from __future__ import annotations

import numpy as np

from ime.scoring.networks import BOS, Transformer
from ime.scoring.networks.file import Floats
from ime.scoring.networks.head import FILL, TEXT

# The last layers serve to name the character; the middle ones know more of the syntax.
DEPTHS = (0.4, 0.6, 0.8)
MARGIN = 12  # characters read beyond each side of those that a window answers for


def read_vectors(network: Transformer, text: str) -> Floats:
    """[character, feature]: the fill stream's attention values in its middle layers."""
    room = network.window - 1
    parts = []
    done = 0
    while done < len(text):
        start = max(done - MARGIN, 0)
        end = start + room
        stop = len(text) if end >= len(text) else end - MARGIN
        parts.append(_window(network, text[start:end])[done - start : stop - start])
        done = stop
    return np.concatenate(parts)


def _window(network: Transformer, text: str) -> Floats:
    size = 1 + len(text)
    visible = np.ones((size, size), np.bool_)
    visible[0, 1:] = False
    tokens, streams = [BOS, *network.encode(text)], [TEXT] + [FILL] * len(text)
    fresh = network.run(network.nothing_read, tokens, streams, range(size), visible, [])[1]
    values = fresh.array[1::2, :, 1:]
    chosen = values[[int(depth * len(values)) for depth in DEPTHS]]
    vectors: Floats = chosen.transpose(2, 0, 1, 3).reshape(len(text), -1)
    return vectors
