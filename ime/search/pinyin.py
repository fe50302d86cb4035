"""The word lattice of a spelling graph, built as far as it is asked for."""

from __future__ import annotations

from ime.search.lattice import Span
from ime.word import Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ime.lexicon.lookup import Lexicon, Match
    from ime.spelling.graph import Edge, SpellingGraph

_LITERAL_PRIOR = -4.0


class Run(Span):
    """A span with the edges that spell it. It has no words where they only begin longer ones."""

    match: Match | None  # None for keys that pass through
    edge: Edge
    shorter: Run | None

    def edges(self) -> list[Edge]:
        return [self.edge] if self.shorter is None else [*self.shorter.edges(), self.edge]


def _new_run(shorter: Run | None, edge: Edge, end: int, match: Match | None) -> Run:
    run = Run.__new__(Run)
    run.start = edge.start if shorter is None else shorter.start
    run.end = end
    run.words = [Word(edge.text, 0.0, _LITERAL_PRIOR)] if match is None else match.words
    run.cost = edge.cost if shorter is None else shorter.cost + edge.cost
    run.match = match
    run.edge = edge
    run.shorter = shorter
    return run


def with_words(run: Run, words: list[Word], extra_cost: float = 0.0) -> Run:
    copy = _new_run(run.shorter, run.edge, run.end, run.match)
    copy.words = words
    copy.cost += extra_cost
    return copy


class PinyinLattice:
    def __init__(self, graph: SpellingGraph, lexicon: Lexicon) -> None:
        self._graph = graph
        self._lexicon = lexicon
        self._runs: list[list[Run] | None] = [[]]  # by where they end
        self.has_literals = False

    def truncate(self, position: int) -> None:
        del self._runs[position:]

    def reach(self, goal: int) -> list[int]:
        """Build `goal` and the positions that lead to it; return those that are new, in order.

        Positions from which no edge goes on, such as the middle of a syllable, are never built.
        """
        while len(self._runs) <= goal:
            self._runs.append(None)
        built = []
        waiting = [goal]
        while waiting:
            position = waiting[len(waiting) - 1]
            if self._runs[position] is not None:
                waiting.pop()
                continue
            edges = self._graph.edges(position)
            ready = True
            for edge in edges:
                if self._runs[edge.start] is None:
                    waiting.append(edge.start)
                    ready = False
            if ready:
                self._runs[position] = self._build(position, edges)
                built.append(position)
        return built

    def _build(self, position: int, edges: list[Edge]) -> list[Run]:
        runs = []
        for edge in edges:
            if edge.sound is None:
                runs.append(_new_run(None, edge, position, None))
                self.has_literals = True
                continue
            match = self._lexicon.extend(self._lexicon.root, edge.sound)
            if match is not None:
                runs.append(_new_run(None, edge, position, match))
            for shorter in self._runs[edge.start] or []:
                if shorter.match is not None:
                    match = self._lexicon.extend(shorter.match, edge.sound)
                    if match is not None:
                        runs.append(_new_run(shorter, edge, position, match))
        return runs

    def spans(self, position: int) -> list[Run]:
        """The runs with words that end at a position; none if it has not been built."""
        spans = []
        for run in self._runs[position] or []:
            if run.words:
                spans.append(run)
        return spans

    def stops(self, limit: int) -> list[int]:
        """The positions before the end, and before `limit`, from which the keys can be read on."""
        end = self._graph.end
        last = min(end, 2 * limit)
        # Far from the end, every position is taken to lead there.
        live = bytearray(last + 1)
        for position in range(last if last == end else limit + limit // 2, last + 1):
            live[position] = 1
        found = []
        for position in range(last, 0, -1):
            if live[position]:
                for edge in self._graph.edges(position):
                    live[edge.start] = 1
                if position < min(end, limit):
                    found.append(position)
        return found
