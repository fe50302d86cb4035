"""Readings that are worth a look only where the plain one is unlikely: repairs, and English.

There are dozens at every position. Each is an ordinary run of priced edges, but joins the lattice
only if, judged by its words' frequency, it could come near the best text so far.
"""

from __future__ import annotations

from ime.lexicon.english import AS_TYPED_COST
from ime.lexicon.keyed import LATIN_PRIOR
from ime.search.pinyin import Run, new_run, written
from ime.spelling.edges import EARLY, ENGLISH, LATE, Edge, new_edge
from ime.word import LATIN, REPAIRED, Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ime.lexicon.lookup import Lexicon, Match
    from ime.search.beam import Search
    from ime.search.pinyin import Column, PinyinLattice
    from ime.spelling.graph import SpellingGraph

# reach repair, reach english, readable, abbreviated-short, unlisted, phrase, unlisted reach
G = [4.0, 4.0, 2.0, 2.0, 4.0, 0.5, 2.0]
_LATIN, _REPAIRED, _LATIN_PRIOR = LATIN, REPAIRED, LATIN_PRIOR


class Guesser:
    def __init__(
        self,
        graph: SpellingGraph,
        lattice: PinyinLattice,
        lexicon: Lexicon,
        search: Search,
        guessed: int,
    ) -> None:
        self._graph = graph
        self._lattice = lattice
        self._lexicon = lexicon
        self._search = search
        self._guessed = guessed
        self._best = 0.0
        self._found: list[Run] = []

    def guess(self, position: int) -> None:
        """Add to the column that has just been built and searched."""
        column = self._lattice.column(position)
        if not column.edges:
            return
        self._best = self._search.best(position)
        if self._guessed & _REPAIRED:
            self._repair(position, column)
        self._spell(position, column)
        if self._found:
            self._search.widen(position, self._found, self._best - max(G[0], G[1]))
            column.runs += self._found
            self._found = []

    def _repair(self, position: int, column: Column) -> None:
        """Find the words with one slip, in their last syllable or an earlier one."""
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

    def _try(self, shorter: Run | None, edge: Edge, column: Column) -> None:
        trie, sound = self._lexicon.trie, edge.sound
        assert sound is not None
        node = 0 if shorter is None else shorter.node
        single = sound.last == sound.first + 1
        child = trie.child(node, sound.first) if single else 0
        if single and not child:
            return
        run = new_run(shorter, edge, None)
        run.node = child
        promise = self._search.best(run.start) - run.cost
        if promise + trie.likeliest(node, sound.first, sound.last) >= self._best - G[0]:
            match = self._look_up(run)
            if match is not None and match.words:
                run.words = match.words
                self._found.append(run)
        elif child:
            column.drafts.append(run)

    def _look_up(self, run: Run) -> Match | None:
        if run.match is None and run.edge.sound is not None:
            before = self._lexicon.root if run.shorter is None else self._look_up(run.shorter)
            if before is not None:
                run.match = self._lexicon.extend(before, run.edge.sound)
        return run.match

    def _spell(self, position: int, column: Column) -> None:
        """Find the English and mixed words that end here, listed or not."""
        english, keys = self._lexicon.english, self._graph.keys
        offered: dict[int, dict[str, Word]] = {}  # by length
        for table in english.tables:
            found = table.ending_at(keys, position)
            for place in range(0, len(found), 2):
                length, entry = found[place], found[place + 1]
                if column.breaks >> length & 1:
                    spare = self._spare(position - length, position) + G[1]
                    if spare + table.likelihood(entry) >= 0:
                        word = english.word(table, entry)
                        offered.setdefault(length, {})[word.text] = word
        if self._guessed & _LATIN and self._graph.is_troubled(position):
            costs = english.unlisted(keys, position)
            for length in range(3, len(costs) + 1):
                start = position - length
                if column.breaks >> length & 1 and self._graph.is_unreadable(start, position):
                    cost = costs[length - 1] + G[4]
                    spare = self._spare(start, position) + G[6]
                    if spare + _LATIN_PRIOR >= cost and length not in offered:
                        word = english.as_typed(keys[start:position], cost)
                        offered[length] = {word.text: word}
        for length in offered:
            self._offer(position - length, position, list(offered[length].values()))

    def _spare(self, start: int, end: int) -> float:
        """How unlikely a word from `start` may be, and still match the best text."""
        before = self._search.best(self._graph.anchor(start))
        return before - self._switch_cost(start, end) - self._best

    def _switch_cost(self, start: int, end: int) -> float:
        if not self._graph.is_unreadable(start, end):
            return G[2]
        return G[3] if end - start <= 3 and self._graph.is_abbreviated(start) else 0.0

    def _offer(self, start: int, end: int, words: list[Word]) -> None:
        keys, anchor = self._graph.keys[start:end], self._graph.anchor(start)
        words = self._cased(keys, words)
        if not words:
            return
        edge = new_edge(anchor, end, ENGLISH, None, self._switch_cost(start, end), _LATIN)
        gap = self._graph.keys[anchor:start]
        word = words[0]
        edge.text = gap + word.text
        self._found.append(written(edge, [_after(gap, w, 0.0) for w in words] if gap else words))
        if gap == " " and word.text.isascii():
            self._join(edge, _after(" ", _nearest(keys, words), G[5]))

    def _cased(self, keys: str, words: list[Word]) -> list[Word]:
        """Capitals that were typed stay. Small letters get the usual case, and are offered too."""
        english = self._lexicon.english
        words.sort()
        plain = [word for word in words if word.text.isascii() and len(word.text) == len(keys)]
        if not plain:
            return words
        if not keys.islower():
            return [english.as_typed(keys, plain[0].cost), *[w for w in words if w not in plain]]
        if _nearest(keys, plain).text != keys:
            words.append(english.as_typed(keys, plain[0].cost + AS_TYPED_COST))
            words.sort()
        return words

    def _join(self, edge: Edge, word: Word) -> None:
        """Word models take English words with blanks between them for one word."""
        best: Run | None = None
        best_score = 0.0
        for run in self._lattice.column(edge.start).runs:
            if run.edge.kind is ENGLISH and len(run.edge.text) + len(word.text) <= _LONGEST_PHRASE:
                score = self._search.best(run.start) - run.cost - run.words[0].cost
                if run.edge.text.isascii() and (best is None or score > best_score):
                    best, best_score = run, score
        if best is not None:
            head = _nearest(self._graph.keys[best.start : best.end], best.words)
            joined = new_edge(best.start, edge.end, ENGLISH, None, best.cost, _LATIN)
            joined.text = head.text + word.text
            self._found.append(
                written(joined, [Word(joined.text, head.cost + word.cost, head.prior)])
            )


_LONGEST_PHRASE = 24


def _pairs(first: Edge, second: Edge) -> bool:
    return first.kind is EARLY and second.kind is LATE


def _nearest(keys: str, words: list[Word]) -> Word:
    """The word that is written as it was typed, or else the first."""
    for word in words:
        if word.text == keys:
            return word
    return words[0]


def _after(gap: str, word: Word, extra_cost: float) -> Word:
    spaced = Word(gap + word.text, word.cost + extra_cost, word.prior, word.entry)
    spaced.source, spaced.flags = word.source, word.flags
    return spaced
