"""Keys in, best paths out: the spelling graph, the lattice and the search kept in step."""

from __future__ import annotations

from ime.search.beam import Beam, Search
from ime.search.pinyin import PinyinLattice
from ime.spelling.graph import SpellingGraph
from ime.spelling.punctuation import polish

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ime.lexicon.lookup import Lexicon
    from ime.scoring.scorer import Scorer
    from ime.search.paths import Path
    from ime.search.pinyin import Run

    # A word that begins the input: its score negated, a tie-breaker, its run and place, its gain.
    Offer = tuple[float, int, Run, int, float]

BEAM = Beam(width=8, arcs=24, margin=9.0, reach=9.0)
# Most input is a whole clause, but not all.
END_WEIGHT = 0.5
# What a key that is left over is expected to cost, to compare words of different lengths.
KEY_COST = 2.0
LONGEST_PREFIX = 48
CONTEXT_CHARACTERS = 64


class Decoder:
    """Decodes one string of keys after one context, reusing its work as the keys change."""

    def __init__(
        self, lexicon: Lexicon, scorer: Scorer, beam: Beam, context: str, earlier_keys: str = ""
    ) -> None:
        self.lexicon = lexicon
        self.scorer = scorer
        # The models know little Traditional text.
        self.context = context[-CONTEXT_CHARACTERS:].translate(lexicon.trie.simplified)
        self.graph = SpellingGraph(lexicon.spellings, earlier_keys)
        self.lattice = PinyinLattice(self.graph, lexicon)
        self.search = Search(scorer, scorer.resume(self.context), beam)
        self._prefix_runs: list[Run] = []
        self._prefix_offers: list[Offer] = []

    def update(self, keys: str) -> None:
        changed = self.graph.update(keys)
        self.lattice.truncate(changed)
        self.search.truncate(changed)
        self._reach(self.graph.end)
        self.search.finish(self.graph.end, END_WEIGHT)

    def _reach(self, goal: int) -> None:
        for position in self.lattice.reach(goal):
            self.search.extend(position, self.lattice.spans(position))

    def text(self, path: Path) -> str:
        text = self.search.text(path)
        return polish(text, self.context) if self.lattice.has_literals else text

    def openings(self, position: int) -> list[Run]:
        """The runs from the first key to `position`."""
        self._reach(position)
        runs = []
        for run in self.lattice.spans(position):
            if run.start == 0:
                runs.append(run)
        return runs

    def prefix_runs(self) -> list[Run]:
        """The runs that begin the keys and leave some over, longest first."""
        runs = []
        for position in self.lattice.stops(LONGEST_PREFIX):
            runs += self.openings(position)
        return runs

    def prefix_offers(self) -> list[Offer]:
        runs = self.prefix_runs()
        if runs != self._prefix_runs:
            self._prefix_runs = runs
            self._prefix_offers = self.offers(runs, KEY_COST)
        return self._prefix_offers

    def offers(self, runs: list[Run], key_cost: float) -> list[Offer]:
        """The words of runs that begin the input, as the scorer ranks them."""
        batch = self.search.rate_openings(runs)
        offers: list[Offer] = []
        for run in runs:
            for index in range(len(run.words)):
                word = run.words[index]
                gain = batch.scores[len(offers)]
                cost = run.cost + word.cost - gain - key_cost * run.end
                offers.append((cost, len(offers), run, index, gain))
        offers.sort()
        return offers
