"""Weighing proposed edits, and choosing the best sentences that they make."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from ime.errors import InputError
from ime.scoring.scorer import Scorer
from ime.search.beam import Beam, Search
from ime.search.lattice import Span
from ime.tools.correction import weights
from ime.tools.correction.confusions import MISSING, OWN, shipped_confusions
from ime.tools.correction.evidence import (
    Figures,
    can_fill,
    fill_figures,
    text_figures,
    word_figures,
)
from ime.tools.correction.own import OwnWords
from ime.tools.correction.proposals import Proposal, shipped_proposer, word_around
from ime.tools.frequencies import word_model
from ime.tools.models import Model, open_scorer
from ime.word import Word

# A network reads only what the cheaper evidence leaves open. These are log-odds.
WORTH_FILLING = -2.2
WORTH_READING, SETTLED = -1.2, 2.5
KNOWN_BONUS = 3.0  # for a listed misspelling
RECURRENCE = 4.0  # the most that an edit gains from a clearer case of the same slip
# Recurring counts against an edit, but not where each place calls for the same cure.
AGREEMENT = 2.0  # what the weights take away for it
# Edits this close are two cures for one fault.
ELBOW_ROOM = 1
# The share of a text in traditional characters from which it is left alone.
TRADITIONAL_SHARE = 0.1
EDITS_AT_ONCE = 64
MOST_SENTENCES = 100


@dataclass(frozen=True)
class Edit:
    """`text` in place of `source`, which stands from `start` to `end` in the input."""

    start: int
    end: int
    source: str
    text: str
    kind: str
    score: float  # the probability that the edit is right


@dataclass(frozen=True)
class Correction:
    text: str
    edits: tuple[Edit, ...]
    score: float  # in nats, above that of the text as typed


class Corrector:
    """Mends slips whose probability is above `threshold` (docs/correction.md).

    Words in `protect` are never touched. `confusions` gives what the user often writes for what.
    With `only`, the sole edits considered put one of those words in place of its homophones.
    """

    def __init__(
        self,
        model: Model = "transformer",
        *,
        threshold: float | None = None,
        protect: Iterable[str] = (),
        confusions: Mapping[str, str | Iterable[str]] | None = None,
        only: Iterable[str] | None = None,
    ) -> None:
        if threshold is not None and not 0 < threshold < 1:
            raise InputError(f"the threshold is a probability between 0 and 1, not {threshold}")
        self._scorer = open_scorer(model)
        self._network = getattr(self._scorer, "network", None)
        evidence = "fill" if self._network else "words" if self._scorer is word_model() else "text"
        self._reads_text = evidence != "words"
        self.threshold = threshold or weights.THRESHOLDS[evidence]
        self._bar = math.log(self.threshold / (1 - self.threshold))
        self._confusions = shipped_confusions()
        self._own = OwnWords(self._confusions, protect, confusions or {}, only)
        self._offensive = re.compile("|".join(map(re.escape, self._confusions.trie.offensive)))

    def correct(self, text: str) -> str:
        return self.corrections(text)[0].text

    def corrections(self, text: str, n: int = 1) -> list[Correction]:
        """Up to `n` distinct texts, best first."""
        if not 1 <= n <= MOST_SENTENCES:
            raise InputError(f"ask for 1 to {MOST_SENTENCES} sentences, not {n}")
        return _best(text, self.weigh(text), self._bar, n)

    def weigh(self, text: str) -> list[tuple[Proposal, float]]:
        """Every edit considered, with its log-odds."""
        plain = text.translate(self._confusions.trie.simplified)
        bonuses = self.proposals(text, plain)
        edits = sorted(bonuses)
        figures = word_figures(word_model(), self._confusions, plain, edits)
        weighed: list[tuple[Proposal, float]] = []
        for first in range(0, len(edits), EDITS_AT_ONCE):
            some = edits[first : first + EDITS_AT_ONCE]
            odds = self._odds(plain, some, figures[first : first + EDITS_AT_ONCE], bonuses)
            weighed += zip(some, odds, strict=True)
        return _consistent(plain, weighed)

    def proposals(self, text: str, plain: str) -> dict[Proposal, float]:
        """The edits to consider, each with the log-odds that a list adds to it."""
        found: list[tuple[Proposal, float]] = []
        if not self._own.exclusive:
            proposer = shipped_proposer()
            found += [(edit, 0.0) for edit in proposer.propose(plain)]
            found += [(edit, KNOWN_BONUS) for edit in proposer.misspelt(plain)]
            found = [(edit, bonus) for edit, bonus in found if self._harmless(text, plain, edit)]
        found += self._own.propose(text)
        allowed = self._own.unprotected(text)
        # Of several reasons for one edit, the last stands.
        return dict({edit[:3]: (edit, bonus) for edit, bonus in found if allowed(edit)}.values())

    def _harmless(self, text: str, plain: str, edit: Proposal) -> bool:
        """Whether the edit neither simplifies traditional text nor writes an offensive term."""
        around = slice(max(edit.start - 15, 0), edit.end + 15)
        traditional = sum(map(str.__ne__, text[around], plain[around])) if plain != text else 0
        if traditional > TRADITIONAL_SHARE * len(text[around]):
            return False
        before, after = plain[max(edit.start - 3, 0) : edit.start], plain[edit.end : edit.end + 3]
        source = text[edit.start : edit.end]
        terms = (len(self._offensive.findall(before + mid + after)) for mid in (edit.text, source))
        return source == plain[edit.start : edit.end] and next(terms) <= next(terms)

    def _odds(
        self,
        text: str,
        edits: list[Proposal],
        figures: list[Figures],
        bonuses: Mapping[Proposal, float],
    ) -> list[float]:
        def by(table: Mapping[str, float], place: int) -> float:
            return weights.log_odds(table, figures[place]) + bonuses[edits[place]]

        missing = [edit.kind == MISSING for edit in edits]
        odds = [by(weights.MISSING_WORDS if m else weights.WORDS, p) for p, m in enumerate(missing)]
        if not self._reads_text:
            return odds
        # A low threshold asks about edits that would otherwise be beneath notice.
        lower = min(self._bar, 0.0)
        doubtful = [place for place, value in enumerate(odds) if value > WORTH_FILLING + lower]
        filled = [place for place in doubtful if self._network and can_fill(edits[place])]
        if self._network and filled:
            found = fill_figures(self._network, text, [edits[place] for place in filled])
            for place, more in zip(filled, found, strict=True):
                figures[place] |= more
                odds[place] = by(weights.FILL, place)
        settled = SETTLED + max(self._bar - 1, 0.0) if self._network else math.inf
        for place in doubtful:
            if WORTH_READING + lower < odds[place] < settled:
                figures[place] |= text_figures(self._scorer, text, edits[place])
                table = weights.MISSING_TEXT if missing[place] else weights.TEXT
                odds[place] = by(weights.FILL_AND_TEXT if place in filled else table, place)
        return odds


def _consistent(text: str, weighed: list[tuple[Proposal, float]]) -> list[tuple[Proposal, float]]:
    """A slip that is clear in one place is as likely wherever else it gives the same word."""

    def slip(edit: Proposal) -> tuple[str, str] | None:
        before, after = text[max(edit.start - 4, 0) : edit.start], text[edit.end : edit.end + 4]
        word = word_around(word_model(), before, edit.text, after)
        return (text[edit.start : edit.end], word) if len(word) > 1 and edit.text else None

    slips = [slip(e) if odds > -RECURRENCE and e.kind != OWN else None for e, odds in weighed]
    cases: defaultdict[tuple[str, str], list[float]] = defaultdict(list)
    for name, (_, odds) in zip(slips, weighed, strict=True):
        if name:
            cases[name].append(odds)
    best = {name: max(all_) + AGREEMENT * (len(all_) > 1) for name, all_ in cases.items()}
    return [
        (edit, min(best[name], odds + RECURRENCE) if name else odds)
        for name, (edit, odds) in zip(slips, weighed, strict=True)
    ]


class _Indifferent(Scorer):
    """The edits' odds already hold all that the models know."""

    def start(self, context: str = "") -> None:
        return None

    def step(self, state: Any, word: str) -> tuple[float, None]:
        return 0.0, None


def _best(text: str, weighed: list[tuple[Proposal, float]], bar: float, n: int) -> list[Correction]:
    """The best paths through a lattice in which each edit gains its log-odds above the bar."""
    chosen = [(edit, odds) for edit, odds in weighed if n > 1 or odds > bar]
    # One position more than the text has, so that an edit at its end has room too.
    last = len(text) + ELBOW_ROOM
    bounds = sorted({0, last, *(b for e, _ in chosen for b in (e.start, e.end + ELBOW_ROOM))})
    places = {bound: place for place, bound in enumerate(bounds)}
    columns = [
        [Span(place, place + 1, [Word(text[start:end])])]
        for place, (start, end) in enumerate(pairwise(bounds))
    ]
    for number, (edit, odds) in enumerate(chosen):
        start, end = places[edit.start], places[edit.end + ELBOW_ROOM]
        word = Word(edit.text + text[edit.end : edit.end + ELBOW_ROOM], bar - odds, 0.0, number)
        columns[end - 1].append(Span(start, end, [word]))
    search = Search(_Indifferent(), None, Beam(width=1, arcs=n + 1))
    for place, spans in enumerate(columns, 1):
        search.extend(place, spans)
    search.finish(len(columns), 0.0)
    found: list[Correction] = []
    while len(found) < n and (path := search.path(len(found))) is not None:
        made = [chosen[a.word.entry] for a in path.arcs() if a.word and a.word.entry >= 0]
        found.append(Correction(search.text(path), tuple(_edits(text, made)), path.score))
    return found


def _edits(text: str, made: list[tuple[Proposal, float]]) -> Iterator[Edit]:
    for (start, end, new, kind), odds in made:
        yield Edit(start, end, text[start:end], new, kind, 0.5 + 0.5 * math.tanh(odds / 2))
