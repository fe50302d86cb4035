"""The order of the candidate list, produced only as far as it is read."""

from __future__ import annotations

from ime.search.decoder import KEY_COST
from ime.search.paths import Path, extended
from ime.search.pinyin import Run, with_words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ime.search.decoder import Decoder, Offer

# Sentences give way to words when they fall this far behind the best, or are this many.
SENTENCE_MARGIN = 5.0
MOST_SENTENCES = 7
# With no context, a word that covers all the keys is scored by how often people type it.
BARE_WORD_BONUS = 1.0
# An offensive text comes first only if nothing innocent is found within these bounds.
INNOCENT_MARGIN = 9.0
INNOCENT_RANKS = 30
# A network's scores add to the word model's, so margins are this much wider in a refined list.
REFINED_SPREAD = 3.5
ALL_WORDS = 1 << 30

_SENTENCES, _WHOLE_WORDS, _RARE_WHOLE_WORDS, _PREFIXES, _RARE_PREFIXES, _DONE = range(6)


class Candidate:
    """A text, its score in nats, and the keys that it converts: all of them, or a prefix."""

    def __init__(self, text: str, score: float, keys: str) -> None:
        self.text = text
        self.score = score
        self.keys = keys

    def __repr__(self) -> str:
        return f"Candidate(text={self.text!r}, score={self.score:.2f}, keys={self.keys!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Candidate) and self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash((self.text, self.keys))

    def __reduce__(self) -> tuple[type[Candidate], tuple[str, float, str]]:
        return Candidate, (self.text, self.score, self.keys)


class Ranking:
    """Sentences, then words for all the keys, then words for a prefix; rare words follow each.

    Texts are distinct, and a score is lowered where needed so that none exceeds the one before.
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
        self._spread = 1.0 if refined is None else REFINED_SPREAD
        self.candidates: list[Candidate] = []
        self.paths: list[Path] = []
        self._texts: set[str] = set()
        self._stage = _SENTENCES
        self._sentences = 0
        self._offers: list[Offer] = []
        self._offered = 0
        if decoder.graph.end == 0:
            self._stage = _DONE
            if decoder.graph.keys.strip():
                self._append(decoder.graph.keys, decoder.search.path(0), decoder.graph.keys)
        elif refined is None and (not decoder.context or decoder.context.isspace()):
            self._offers = self._by_frequency(decoder.openings(decoder.graph.end), BARE_WORD_BONUS)

    def first(self, count: int) -> list[Candidate]:
        fresh = not self.candidates
        if fresh and self._grow(1) and self._offences(self.candidates[0].text, self.paths[0]):
            self._put_innocent_first()
        self._grow(count)
        return self.candidates[:count]

    def _grow(self, count: int) -> bool:
        while len(self.candidates) < count and self._stage != _DONE:
            if self._stage == _SENTENCES and self._take_sentence():
                continue
            if self._offered < len(self._offers):
                self._take_offer()
            else:
                self._stage += 1
                self._offers = self._stage_offers()
                self._offered = 0
        return len(self.candidates) >= count

    def _take_sentence(self) -> bool:
        """Take the next sentence, or a bare word that beats it, unless sentences have run out."""
        if self._sentences == MOST_SENTENCES:
            return False
        path = self._sentence(self._sentences)
        margin = SENTENCE_MARGIN * self._spread
        if path is None or (self.candidates and path.score < self.candidates[0].score - margin):
            return False
        if self._offered < len(self._offers) and -self._offers[self._offered][0] >= path.score:
            self._take_offer()
        else:
            self._sentences += 1
            self._append(self._decoder.text(path), path, self._decoder.graph.keys)
        return True

    def _sentence(self, rank: int) -> Path | None:
        if self._refined is None:
            return self._decoder.search.path(rank)
        return self._refined[rank] if rank < len(self._refined) else None

    def _take_offer(self) -> None:
        _, _, run, index, gain = self._offers[self._offered]
        self._offered += 1
        self._take_word(self._decoder.search.opening(run, index, gain), run.end)

    def _take_word(self, path: Path, end: int) -> None:
        graph = self._decoder.graph
        keys = graph.keys if end == graph.end else graph.keys[:end]
        self._append(self._decoder.text(path), path, keys)

    def _append(self, text: str, path: Path | None, keys: str) -> None:
        if path is None or text in self._texts:
            return
        score = path.score
        if self.candidates:
            last = self.candidates[len(self.candidates) - 1]
            score = min(score, last.score)
        self._texts.add(text)
        self.candidates.append(Candidate(text, score, keys))
        self.paths.append(path)

    def _stage_offers(self) -> list[Offer]:
        decoder = self._decoder
        if self._stage == _PREFIXES:
            # The best sentence chose its first word in the light of all the keys after it.
            best = self.paths[0]
            if best.first is not None and best.first.span is not None:
                self._take_word(extended(None, [best.first]), best.first.span.end)
            if self._reprice is None:
                return decoder.prefix_offers()
            return decoder.offers(self._repriced(decoder.prefix_runs()), KEY_COST)
        whole = decoder.openings(decoder.graph.end)
        if self._stage == _WHOLE_WORDS:
            return decoder.offers(self._repriced(whole), 0.0)
        if self._stage == _RARE_WHOLE_WORDS:
            return self._by_frequency(self._completed(whole, True), 0.0)
        if self._stage == _RARE_PREFIXES:
            runs = self._completed(decoder.prefix_runs(), True) + self._completed(whole, False)
            return self._by_frequency(runs, 0.0)
        return []

    def _repriced(self, runs: list[Run]) -> list[Run]:
        return runs if self._reprice is None else list(map(self._reprice, runs))

    def _completed(self, runs: list[Run], exact: bool) -> list[Run]:
        """The fully spelled runs, or the others, with all their words, however rare."""
        completed = []
        for run in runs:
            if run.match is not None and run.match.exact == exact:
                completed.append(with_words(run, self._decoder.lexicon.words(run.match, ALL_WORDS)))
        return completed

    def _by_frequency(self, runs: list[Run], bonus: float) -> list[Offer]:
        offers: list[Offer] = []
        for run in runs:
            if run.match is None:
                continue
            for index in range(len(run.words)):
                word = run.words[index]
                gain = word.prior + bonus
                offers.append((run.cost + word.cost - gain, len(offers), run, index, gain))
        offers.sort()
        return offers

    def _put_innocent_first(self) -> None:
        best, path = self.candidates[0], self.paths[0]
        least = self._offences(best.text, path)
        # Sentences too far behind to be listed may still stand in for an offensive one.
        self._grow(INNOCENT_RANKS)
        rivals = [
            p for c, p in zip(self.candidates, self.paths, strict=True) if c.keys == best.keys
        ]
        rivals += filter(None, map(self._sentence, range(INNOCENT_RANKS)))
        for rival in sorted(rivals, key=lambda rival: -rival.score):
            if rival.score > best.score - INNOCENT_MARGIN * self._spread:
                offences = self._offences(self._decoder.text(rival), rival)
                if offences < least:
                    least, path = offences, rival
        text = self._decoder.text(path)
        kept = [
            pair for pair in zip(self.candidates, self.paths, strict=True) if pair[0].text != text
        ]
        self.candidates = [Candidate(text, best.score, best.keys), *(pair[0] for pair in kept)]
        self.paths = [path, *(pair[1] for pair in kept)]
        self._texts.add(text)

    def _offences(self, text: str, path: Path) -> int:
        terms = self._decoder.lexicon.offensive
        if not terms.suspect(text):
            return 0
        return terms.count([arc.word.text for arc in path.arcs() if arc.word])
