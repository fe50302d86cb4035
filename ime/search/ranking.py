"""The order that scores give to candidates, produced only as far as it is read."""

from __future__ import annotations

from ime.search.decoder import KEY_COST
from ime.search.paths import Path, extended
from ime.search.pinyin import Run, with_words
from ime.spelling.edges import EARLY
from ime.word import REPAIRED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ime.search.decoder import Decoder, Offer

# Sentences give way to words when they fall this far behind the best, or are this many.
SENTENCE_MARGIN = 5.0
MOST_SENTENCES = 7
# A network's scores add to the word model's, so margins are this much wider in a refined list.
REFINED_SPREAD = 3.5
ALL_WORDS = 1 << 30
_REPAIRED = REPAIRED

_SENTENCES, _WHOLE_WORDS, _RARE_WHOLE_WORDS, _PREFIXES, _RARE_PREFIXES, _DONE = range(6)


class Ranking:
    """Sentences, then words for all the keys, then words for a prefix; rare words follow each.

    A ranking is good until its decoder takes other keys.
    """

    def __init__(
        self,
        decoder: Decoder,
        refined: list[Path] | None = None,
        reprice: Callable[[Run], Run] | None = None,
    ) -> None:
        """A network may supply the `refined` sentences, and `reprice` the words after them."""
        self._decoder = decoder
        self._refined = refined
        self._reprice = reprice
        self.spread = 1.0 if refined is None else REFINED_SPREAD
        self.paths: list[Path] = []  # texts may repeat
        self.ends: list[int] = []  # of their keys
        self._stage = _SENTENCES if decoder.graph.end else _DONE
        self._sentences = 0
        self._offers: list[Offer] = []
        self._offered = 0
        if refined is None and decoder.bare and decoder.graph.end:
            self._offers = self._decoder.by_frequency(decoder.openings(decoder.graph.end))

    def grow(self, count: int) -> bool:
        """List `count` paths, and say whether there are that many."""
        while len(self.paths) < count and self._stage != _DONE:
            if self._stage == _SENTENCES and self._take_sentence():
                continue
            if self._offered < len(self._offers):
                self._take_offer()
            else:
                self._stage += 1
                self._offers = self._stage_offers()
                self._offered = 0
        return len(self.paths) >= count

    def _take_sentence(self) -> bool:
        """Take the next sentence, or a bare word that beats it, unless sentences have run out."""
        if self._sentences == MOST_SENTENCES:
            return False
        path = self.sentence(self._sentences)
        if path is None:
            return False
        best = self.paths[0] if self.paths else path
        if path.score < best.score - SENTENCE_MARGIN * self.spread:
            return False
        if self._offered < len(self._offers) and -self._offers[self._offered][0] >= path.score:
            self._take_offer()
        else:
            self._sentences += 1
            self._append(path, self._decoder.graph.end)
        return True

    def sentence(self, rank: int) -> Path | None:
        if self._refined is None:
            return self._decoder.search.path(rank)
        return self._refined[rank] if rank < len(self._refined) else None

    def _take_offer(self) -> None:
        _, _, run, index, gain = self._offers[self._offered]
        self._offered += 1
        self._append(self._decoder.search.opening(run, index, gain), run.end)

    def _append(self, path: Path, end: int) -> None:
        self.paths.append(path)
        self.ends.append(end)

    def _stage_offers(self) -> list[Offer]:
        decoder = self._decoder
        best = self.paths[0]
        # Repaired words would only bury the others, unless the best text has a repair too.
        without = _REPAIRED & ~best.flags
        if self._stage == _PREFIXES:
            # The best sentence chose its first word in the light of all the keys after it.
            span = best.first.span if best.first is not None else None
            if best.first is not None and isinstance(span, Run) and span.edge.kind is not EARLY:
                self._append(extended(None, [best.first]), span.end)
            if self._reprice is None:
                return decoder.prefix_offers(without)
            return decoder.offers(self._repriced(decoder.prefix_runs(without)), KEY_COST)
        whole = decoder.openings(decoder.graph.end, without)
        if self._stage == _WHOLE_WORDS:
            return decoder.offers(self._repriced(whole), 0.0)
        if self._stage == _RARE_WHOLE_WORDS:
            return decoder.by_frequency(self._completed(whole, True))
        if self._stage == _RARE_PREFIXES:
            runs = self._completed(decoder.prefix_runs(without), True)
            return decoder.by_frequency(runs + self._completed(whole, False))
        return []

    def _repriced(self, runs: list[Run]) -> list[Run]:
        return runs if self._reprice is None else list(map(self._reprice, runs))

    def _completed(self, runs: list[Run], exact: bool) -> list[Run]:
        """The fully spelled runs, or the others, with all their words, however rare."""
        completed = []
        for run in runs:
            if run.match is not None and (run.match.exact and not run.flags & _REPAIRED) == exact:
                completed.append(with_words(run, self._decoder.lexicon.words(run.match, ALL_WORDS)))
        return completed
