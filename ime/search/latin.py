"""English and mixed words among the keys, listed or not.

Like a repair, one joins the lattice only if it could come near the best text so far.
"""

from __future__ import annotations

from ime.lexicon.english import AS_TYPED_COST
from ime.lexicon.keyed import LATIN_PRIOR
from ime.search.lattice import Span
from ime.search.pinyin import Run, written
from ime.spelling.edges import ENGLISH, Edge, new_edge
from ime.word import FORGOTTEN, LATIN, Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ime.lexicon.lookup import Lexicon
    from ime.search.beam import Search
    from ime.search.pinyin import PinyinLattice
    from ime.spelling.graph import SpellingGraph

# Costs are in nats, beyond that of the word among English words.
_READABLE_COST = 2.5  # of keys that are also plain pinyin
_AMONG_INITIALS_COST = 3.0  # of a short word where the writer abbreviates
_TWO_KEYS_COST = 3.5  # of two keys alone, which are mostly the initials of a word
_SPELLED_OUT_COST = -1.5  # after pinyin in full, where initials would be the surprise
_UNLISTED_COST = 3.0
_UNLISTED_HANDICAP = 2.0  # they are so many that they must promise this much more
_BLANK_COST = 0.5  # of one English word after another
_AFTER_MARK_COST = 2.5
_ENDING_COST = 2.5
_ENDINGS = ("s", "ed", "ing")
_LEAST_STEM = 4  # shorter words are easily confused with pinyin
_LONGEST_PHRASE = 24
_LATIN, _LATIN_PRIOR = LATIN, LATIN_PRIOR


class LatinFinder:
    def __init__(
        self,
        graph: SpellingGraph,
        lattice: PinyinLattice,
        lexicon: Lexicon,
        search: Search,
        context: str,
    ) -> None:
        self._context = context[max(len(context) - 2, 0) :]
        self._opening_cost = -1.0  # until it is needed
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
        english, keys = self._lexicon.english, self._graph.keys
        offered: dict[int, dict[str, Word]] = {}  # by length
        self._look_up(offered, position, "")
        for ending in _ENDINGS:
            if keys.endswith(ending, 0, position):
                self._look_up(offered, position, ending)
        if english.spells and self._graph.is_troubled(position):
            costs = english.unlisted(keys, position)
            for length in range(3, len(costs) + 1):
                start = position - length
                if column.breaks >> length & 1 and self._graph.is_unreadable(start, position):
                    cost = costs[length - 1] + _UNLISTED_COST
                    spare = self._spare(start, position) - _UNLISTED_HANDICAP
                    if spare + _LATIN_PRIOR >= cost and length not in offered:
                        word = english.as_typed(keys[start:position], cost)
                        offered[length] = {word.text: word}
        for length in offered:
            self._offer(position - length, position, list(offered[length].values()))
        return self._found

    def _look_up(self, offered: dict[int, dict[str, Word]], end: int, ending: str) -> None:
        """Offer listed words or, where none is listed, the forms that an ending makes of them."""
        english, breaks = self._lexicon.english, self._lattice.column(end).breaks
        for table in english.tables:
            found = table.ending_at(self._graph.keys, end - len(ending))
            for place in range(0, len(found), 2):
                length, entry = found[place], found[place + 1]
                if ending and length < _LEAST_STEM:
                    continue
                length += len(ending)
                if breaks >> length & 1:
                    spare = self._spare(end - length, end) + table.likelihood(entry)
                    # A word that the user has picked for these very keys is promised a place.
                    promised = table is english.learned and length == self._graph.end
                    if not ending and (spare >= 0 or promised):
                        word = english.word(table, entry)
                        offered.setdefault(length, {})[word.text] = word
                    elif spare >= _ENDING_COST and length not in offered:
                        word = table.word(entry)
                        if word.text.isascii():
                            typed = self._graph.keys[end - length : end]
                            offered[length] = {
                                typed: english.as_typed(typed, word.cost + _ENDING_COST)
                            }

    def _spare(self, start: int, end: int) -> float:
        """How unlikely a word from `start` may be, and still join the lattice."""
        before = self._search.best(self._graph.anchor(start))
        return before - self._switch_cost(start, end) - self._least

    def _switch_cost(self, start: int, end: int) -> float:
        if not self._graph.is_unreadable(start, end):
            return _READABLE_COST
        if end - start == self._graph.end == 2:
            return _TWO_KEYS_COST
        if self._graph.is_abbreviated(start):
            return _AMONG_INITIALS_COST if end - start < _LEAST_STEM else 0.0
        if start < _LEAST_STEM:  # too early to tell how the writer types
            return _AMONG_INITIALS_COST / 2 if end - start < _LEAST_STEM else 0.0
        return _SPELLED_OUT_COST if end - start > 2 else 0.0

    def _offer(self, start: int, end: int, words: list[Word]) -> None:
        keys, anchor = self._graph.keys[start:end], self._graph.anchor(start)
        before = self._graph.keys[max(start - 2, 0) : start] or self._context
        extension = len(before) == 2 and before[1] == "." and before[0].isascii()
        words = self._cased(keys, words, extension or not keys.islower())
        cost = self._switch_cost(start, end)
        if end - start < _LEAST_STEM or not self._graph.is_unreadable(start, end):
            cost += self._doubt_after(anchor)
        edge = new_edge(anchor, end, ENGLISH, None, cost, _LATIN)
        gap = self._graph.keys[anchor:start]
        word = words[0]
        edge.text = gap + word.text
        self._found.append(written(edge, [_after(gap, w, 0.0) for w in words] if gap else words))
        if gap == " " and word.text.isascii():
            self._join(edge, _after(" ", _nearest(keys, words), _BLANK_COST))

    def _doubt_after(self, position: int) -> float:
        """Models expect Latin after a colon or a bullet, but short keys there are still pinyin."""
        if position:
            return 0.0 if self._graph.keys[position - 1].isalpha() else _AFTER_MARK_COST
        if self._opening_cost < 0:
            batch = self._search.rate_openings([Span(0, 1, [Word("a")])])
            self._opening_cost = max(batch.scores[0] - _LATIN_PRIOR, 0.0)
        return self._opening_cost

    def _cased(self, keys: str, words: list[Word], kept: bool) -> list[Word]:
        """The case as typed; unless that is to be `kept`, the usual one comes before it."""
        english = self._lexicon.english
        words.sort()
        plain = [word for word in words if word.text.isascii() and len(word.text) == len(keys)]
        if not plain:
            return words
        word = plain[0]
        cost = english.cost(word.text, word.cost) if word.flags & FORGOTTEN else word.cost
        if kept:
            return [english.as_typed(keys, cost), *[w for w in words if w not in plain]]
        if _nearest(keys, plain).text != keys:
            words.append(english.as_typed(keys, cost + AS_TYPED_COST))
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
