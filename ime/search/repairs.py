"""Words with one slip in them.

Dozens end at every position. Each is an ordinary run of priced edges, but joins the lattice only
if, judged by its frequency, it could come near the best text so far.
"""

from __future__ import annotations

from ime.search.pinyin import Run, new_run
from ime.spelling.edges import EARLY, LATE, Edge
from ime.word import REPAIRED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ime.lexicon.lookup import Lexicon, Match
    from ime.search.beam import Search
    from ime.search.pinyin import Column, PinyinLattice
    from ime.spelling.graph import SpellingGraph

# No character, and no longer word, has a greater prior.
_BEST_CHARACTER, _BEST_WORD = -2.5, -5.0
_REPAIRED = REPAIRED


class Repairer:
    def __init__(
        self, graph: SpellingGraph, lattice: PinyinLattice, lexicon: Lexicon, search: Search
    ) -> None:
        self._graph = graph
        self._lattice = lattice
        self._lexicon = lexicon
        self._search = search
        self._least = 0.0
        self._found: list[Run] = []

    def runs(self, position: int, least: float) -> list[Run]:
        """Those that end at the newest column and promise a score of `least`."""
        self._least, self._found = least, []
        column = self._lattice.column(position)
        for edge in self._graph.slips(position, column.starts):
            before = self._lattice.column(edge.start)
            self._try(None, edge, column)
            for run in before.runs:
                if run.node and (not run.flags & _REPAIRED or _pairs(run.edge, edge)):
                    self._try(run, edge, column)
            if edge.kind is LATE:
                for run in before.drafts:
                    if _pairs(run.edge, edge):
                        self._try(run, edge, column)
        for edge in column.edges:
            if edge.sound is not None:
                for run in self._lattice.column(edge.start).drafts:
                    self._try(run, edge, column)
        return self._found

    def _try(self, shorter: Run | None, edge: Edge, column: Column) -> None:
        trie, sound = self._lexicon.trie, edge.sound
        assert sound is not None
        node = 0 if shorter is None else shorter.node
        child = 0
        if sound.last == sound.first + 1:
            child = trie.child(node, sound.first)
            if not child:
                return
        if shorter is None:
            needed = self._least - self._search.best(edge.start) + edge.cost
        else:
            needed = self._least - self._search.best(shorter.start) + shorter.cost + edge.cost
        hopeful = needed <= (_BEST_CHARACTER if shorter is None else _BEST_WORD)
        if hopeful and needed <= trie.likeliest(node, sound.first, sound.last):
            run = new_run(shorter, edge, None)
            run.node = child
            match = self._look_up(run)
            if match is not None and match.words:
                run.words = match.words
                self._found.append(run)
        elif child and trie.goes_on(child):
            run = new_run(shorter, edge, None)
            run.node = child
            column.drafts.append(run)

    def _look_up(self, run: Run) -> Match | None:
        if run.match is None and run.edge.sound is not None:
            before = self._lexicon.root if run.shorter is None else self._look_up(run.shorter)
            if before is not None:
                run.match = self._lexicon.extend(before, run.edge.sound)
        return run.match


def _pairs(first: Edge, second: Edge) -> bool:
    return first.kind is EARLY and second.kind is LATE
