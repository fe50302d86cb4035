"""A candidate with all that showing, committing and learning it need, and no tie to a search."""

from __future__ import annotations

from typing import NamedTuple

from ime.search.decoder import Decoder
from ime.search.listing import Candidate
from ime.search.paths import Path
from ime.search.pinyin import Run
from ime.spelling.punctuation import SEPARATORS
from ime.word import REPAIRED


class Repair(NamedTuple):
    """Keys from `start` to `end` that were taken for a slip."""

    start: int
    end: int
    meant: str


class Choice(NamedTuple):
    text: str
    keys: str
    note: str
    breaks: tuple[int, ...]  # where in the keys each syllable, or other piece, begins
    repairs: tuple[Repair, ...]
    words: tuple[tuple[str, str], ...]  # in Simplified characters, each with its reading or ""
    first: bool  # whether it led the list


def choice_of(decoder: Decoder, candidate: Candidate, path: Path, first: bool) -> Choice:
    lexicon, keys = decoder.lexicon, decoder.graph.keys
    breaks, repairs, words = [], [], []
    for arc in path.arcs():
        assert isinstance(arc.span, Run) and arc.word is not None
        reading = " ".join(lexicon.syllables(arc.word))
        words.append((arc.word.text.lstrip(SEPARATORS), reading))
        for edge in arc.span.edges():
            start = edge.end - len(keys[edge.start : edge.end].lstrip(SEPARATORS))
            breaks.append(start)
            if edge.flags & REPAIRED and edge.sound is not None:
                meant = lexicon.spell(lexicon.trie.syllables[edge.sound.first])
                repairs.append(Repair(start, edge.end, meant))
    text, note = candidate.text, candidate.note
    return Choice(text, candidate.keys, note, tuple(breaks), tuple(repairs), tuple(words), first)
