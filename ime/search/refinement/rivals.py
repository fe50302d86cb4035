"""Comparing sentences by reading only around the places where they differ."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from rapidfuzz.distance import Postfix, Prefix

# Texts, and for each whether it is a whole sentence, to (log-probability, log P(it ends there)).
Reader = Callable[[Sequence[str], Sequence[bool]], Sequence[tuple[float, float]]]
Probe = tuple[str, bool]


def differences(best: str, rival: str, lookahead: int) -> list[tuple[Probe, Probe]]:
    """For each place where they differ: `best` up to just past it, as it is and as changed there.

    Differences within `lookahead` of each other are one place.
    """
    if len(best) == len(rival):
        spots: list[list[int]] = []
        for place in (i for i in range(len(best)) if best[i] != rival[i]):
            if spots and place < spots[-1][1] + lookahead:
                spots[-1][1] = place + 1
            else:
                spots.append([place, place + 1])
        changes = [(start, end, rival[start:end]) for start, end in spots]
    else:
        start = Prefix.similarity(best, rival)
        same = Postfix.similarity(best[start:], rival[start:])
        changes = [(start, len(best) - same, rival[start : len(rival) - same])]
    pairs = []
    for start, end, text in changes:
        after = best[end : end + lookahead]
        whole = end + lookahead > len(best)
        pairs.append(((best[:end] + after, whole), (best[:start] + text + after, whole)))
    return pairs


def compare(
    read: Reader, texts: Sequence[str], lookahead: int, tokens: int
) -> dict[int, tuple[float, float]]:
    """How much likelier than the first each text and its end are, by its place in `texts`.

    Texts are taken in order while the network must read at most `tokens`; the second always is.
    """
    nodes: set[str] = set()
    chosen: dict[int, list[tuple[Probe, Probe]]] = {}
    for place, text in enumerate(texts[1:], 1):
        pairs = differences(texts[0], text, lookahead)
        wider = nodes.union(*(_nodes(probe) for pair in pairs for probe in pair))
        if len(wider) <= tokens or not chosen:
            nodes, chosen[place] = wider, pairs
    probes = list(dict.fromkeys(p for pairs in chosen.values() for pair in pairs for p in pair))
    scores = dict(zip(probes, read(*zip(*probes, strict=True)) if probes else [], strict=True))
    gains = {0: (0.0, 0.0)}
    for place, pairs in chosen.items():
        text_gain = sum(scores[changed][0] - scores[kept][0] for kept, changed in pairs)
        end_gain = sum(scores[changed][1] - scores[kept][1] for kept, changed in pairs)
        gains[place] = text_gain, end_gain
    return gains


def _nodes(probe: Probe) -> set[str]:
    text, whole = probe
    return {text[:length] for length in range(1, len(text) + whole)}
