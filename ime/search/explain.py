"""Why a candidate scored as it did."""

from __future__ import annotations

from typing import NamedTuple

from ime.search.decoder import Decoder
from ime.search.paths import Path
from ime.search.pinyin import Run


class Step(NamedTuple):
    """One word of a candidate, or with empty `text` its end. Costs are in nats."""

    text: str
    keys: str
    syllables: tuple[str, ...]
    kinds: tuple[str, ...]  # how each syllable was typed
    spelling: float  # of abbreviating
    reading: float  # -log P(syllables | word)
    model: float  # -log P(word | what came before)


def explain(decoder: Decoder, path: Path) -> list[Step]:
    steps = []
    for arc in path.arcs():
        run, word = arc.span, arc.word
        assert isinstance(run, Run) and word is not None
        keys = decoder.graph.keys[run.start : run.end]
        syllables = tuple(decoder.lexicon.syllables(word))
        kinds = tuple(edge.kind for edge in run.edges())
        steps.append(Step(word.text, keys, syllables, kinds, run.cost, word.cost, -arc.gain))
    if path.arc is not None and path.arc.word is None:
        steps.append(Step("", "", (), (), 0.0, 0.0, -path.arc.gain))
    return steps
