"""Prefix trees whose nodes are the prefixes themselves."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray


def _new_prefixes(text: str, known: Container[str]) -> list[str]:
    length = len(text)
    while length >= 0 and text[:length] not in known:
        length -= 1
    return [text[:end] for end in range(length + 1, len(text) + 1)]


def prefix_tree(texts: Iterable[str]) -> dict[str, int]:
    """Number the distinct prefixes: the empty one is 0, and each comes after its parent."""
    nodes = {"": 0}
    for text in texts:
        for prefix in _new_prefixes(text, nodes):
            nodes[prefix] = len(nodes)
    return nodes


def small_trees(texts: Iterable[str], limit: int) -> Iterator[list[str]]:
    """Group `texts` so that no group has more than `limit` prefixes."""
    group: list[str] = []
    nodes: set[str] = set()
    for text in sorted(texts):
        nodes.update(_new_prefixes(text, nodes))
        if len(nodes) > limit and group:
            yield group
            group, nodes = [], set(_new_prefixes(text, ()))
        group.append(text)
    if group:
        yield group


def ancestry(nodes: Sequence[str]) -> NDArray[np.bool_]:
    """Whether node [column] is a prefix of node [row]. Parents must come before children."""
    index = {node: row for row, node in enumerate(nodes)}
    matrix = np.eye(len(nodes), dtype=np.bool_)
    for row, node in enumerate(nodes):
        if node:
            matrix[row, :row] = matrix[index[node[:-1]], :row]
    return matrix
