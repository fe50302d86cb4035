"""Refinement of one composition: which stretches to ask the network about, and the new order."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate, count, islice
from threading import Lock

from ime.lexicon.lookup import Lexicon
from ime.scoring.networks import Context, NetworkScorer, TransformerScorer, score_tree
from ime.search.beam import Beam, Search
from ime.search.decoder import CONTEXT_CHARACTERS, END_WEIGHT, Decoder
from ime.search.paths import Arc, Path, extended
from ime.search.pinyin import Run
from ime.search.ranking import Ranking
from ime.search.refinement.filling import Filled, Filler, Split, read_text
from ime.search.refinement.rivals import compare
from ime.search.refinement.settings import settings_for
from ime.spelling.edges import Edge
from ime.spelling.punctuation import polish

BEAM = Beam(width=12, arcs=40, margin=12.0, reach=14.0)
# Long input goes in pieces of this many characters. The last few of each are decided again by the
# next piece, which sees what follows them.
PIECE, OVERLAP = 32, 6
PATHS_FOR_SPLITS = 24


class Refiner:
    """A network, and what all compositions share of it."""

    def __init__(self, network: NetworkScorer, lexicon: Lexicon) -> None:
        self.network = network
        self.filler = None
        if isinstance(network, TransformerScorer):
            self.filler = Filler(network.network, lexicon)
        fills = self.filler is not None
        self.settings = {complete: settings_for(fills, complete) for complete in (False, True)}
        self.lock = Lock()


class Refinement:
    """Follows one decoder, keeping what the network has read from one key to the next."""

    def __init__(self, refiner: Refiner, decoder: Decoder) -> None:
        self._refiner = refiner
        self._settings = refiner.settings[True]
        self._decoder = decoder
        self._context: Context | None = None
        # What was kept of each earlier piece, under all that it was decided from.
        self._pieces: dict[tuple[object, ...], list[Arc]] = {}

    def ranking(self, complete: bool) -> Ranking:
        """The refined list for the decoder's keys; `complete` says that no more will follow."""
        decoder = self._decoder
        self._settings = self._refiner.settings[complete]
        with self._refiner.lock:
            arcs, before = self._earlier_pieces()
            start, end = _run(arcs[-1]).end if arcs else 0, decoder.graph.end
            quick = self._search(before, start, end, END_WEIGHT) if arcs else decoder.search
            sentences, filled = self._refine(quick, before, start, end, last=True)
        head = extended(None, arcs)
        paths = [extended(head, path.arcs(True), gain) for path, gain in sentences]
        return Ranking(decoder, paths, filled.for_listing if filled and not arcs else None)

    def _earlier_pieces(self) -> tuple[list[Arc], str]:
        """The words before the last piece, and the text that the last piece follows."""
        decoder = self._decoder
        edges = _edges(next(_paths(decoder.search)))
        positions = [*(edge.start for edge in edges), decoder.graph.end]
        sizes = list(accumulate(map(_size, edges), initial=0))
        known, self._pieces = self._pieces, {}
        arcs: list[Arc] = []
        before, first = decoder.context, 0
        while (last := bisect_right(sizes, sizes[first] + PIECE) - 1) < len(edges):
            start, end = positions[first], positions[last]
            # Cut only where the quick reading also breaks, so that the rest can always be read.
            cuts = tuple(positions[first + 1 : last + 1 - OVERLAP])
            # A lattice rebuilds all that follows a change, so one span vouches for those before.
            key = self._settings, before, start, cuts, decoder.lattice.spans(end)[0]
            piece = self._pieces[key] = known.get(key) or self._piece(before, start, end, cuts)
            arcs += piece
            text = "".join(arc.word.text for arc in piece if arc.word)
            before = (before + polish(text, before))[-CONTEXT_CHARACTERS:]
            first = positions.index(_run(piece[-1]).end, first)
        return arcs, before

    def _piece(self, before: str, start: int, end: int, cuts: tuple[int, ...]) -> list[Arc]:
        quick = self._search(before, start, end, 0.0)
        arcs = self._refine(quick, before, start, end, last=False)[0][0][0].arcs()
        kept = [size for size, arc in enumerate(arcs, 1) if _run(arc).end in cuts]
        return arcs[: max(kept, default=len(arcs))]

    def _refine(
        self, search: Search, before: str, start: int, end: int, last: bool
    ) -> tuple[list[tuple[Path, float]], Filled | None]:
        """A piece's sentences, best first, each with what the text stream adds to its score."""
        settings, filled = self._settings, None
        if len(list(islice(_paths(search, settings.sure), 2))) == 1:
            return [(path, 0.0) for path in islice(_paths(search), settings.sentences)], None
        if self._refiner.filler:
            context = self._context_for(before)
            if splits := self._splits(search, context.room):
                filled = Filled(self._refiner.filler, context, splits, settings)
                search = self._search(before, start, end, END_WEIGHT * last, filled)
        paths = list(islice(_paths(search), settings.sentences))
        size = len(search.text(paths[0]))
        least = paths[0].score - settings.margin * min(settings.short / size, 1)
        texts = [polish(search.text(path), before) for path in paths if path.score >= least]
        tokens = max(settings.tokens - size, size + settings.rival_tokens)
        gains = compare(partial(self._read, before, last), texts, settings.lookahead, tokens)
        judged = []
        for place, (text_gain, end_gain) in gains.items():
            saving = _costs(paths[0]) - _costs(paths[place])
            gain = settings.text_weight * text_gain + settings.end_weight * end_gain
            judged.append((paths[place], gain + settings.cost_weight * saving))
        judged.sort(key=lambda pair: -pair[0].score - pair[1])
        return judged + [(p, 0.0) for place, p in enumerate(paths) if place not in gains], filled

    def _splits(self, search: Search, room: int) -> list[Split]:
        """The ways in which the likeliest sentences cut the keys."""
        likely = islice(_paths(search, self._settings.split_margin), PATHS_FOR_SPLITS)
        splits = dict.fromkeys(tuple(_edges(path)) for path in likely)
        return [s for s in splits if sum(map(_size, s)) <= room][: self._settings.splits]

    def _search(
        self, before: str, start: int, end: int, end_weight: float, filled: Filled | None = None
    ) -> Search:
        """Search a stretch of the lattice again, after other text or with other prices."""
        scorer = self._decoder.scorer
        search = Search(scorer, scorer.resume(before), BEAM, start)
        for position in range(start + 1, end + 1):
            spans = self._decoder.lattice.spans(position)
            if filled:
                spans = [run for run in map(filled.priced, spans) if run]
            if spans:
                search.extend(position, spans)
        search.finish(end, end_weight)
        return search

    def _context_for(self, before: str) -> Context:
        assert self._refiner.filler is not None
        self._context = Context(self._refiner.filler.network, self._recent(before), self._context)
        return self._context

    def _read(
        self, before: str, last: bool, texts: Sequence[str], ends: Sequence[bool]
    ) -> list[tuple[float, float]]:
        ends = [end and last for end in ends]
        if self._refiner.filler:
            context = self._context_for(before)
            scores = score_tree(context, [text[: context.room] for text in texts], ends)
        else:
            scores = self._refiner.network.score_sentences(self._recent(before), texts, ends)
        return [
            (score, math.log(math.exp(end) + self._settings.end_floor)) for score, end in scores
        ]

    def _recent(self, before: str) -> str:
        """What the network reads of a context; one that is short begins a paragraph."""
        return f"\n{before}"[-self._settings.context :]


def _paths(search: Search, margin: float = float("inf")) -> Iterator[Path]:
    """The search's paths within `margin` of the best."""
    best = search.path(0)
    for rank in count():
        path = search.path(rank)
        if path is None or best is None or path.score < best.score - margin:
            return
        yield path


def _run(arc: Arc) -> Run:
    assert isinstance(arc.span, Run)
    return arc.span


def _edges(path: Path) -> list[Edge]:
    return [edge for arc in path.arcs() for edge in _run(arc).edges()]


def _costs(path: Path) -> float:
    """Of spelling and reading. Keys that pass through are priced by the network itself."""
    words = [(_run(arc), arc.word) for arc in path.arcs()]
    return sum(run.cost + word.cost - word.bias for run, word in words if run.match and word)


def _size(edge: Edge) -> int:
    """How many characters the network reads for an edge."""
    return 1 if edge.sound else len(read_text(edge))
