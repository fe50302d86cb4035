"""The word model: a word n-gram, mixed with an n-gram over word classes."""

from __future__ import annotations

import math

from ime.scoring.backoff import BackoffTable
from ime.scoring.formats import NGRAM_KIND, VERSIONS
from ime.scoring.scorer import Batch, Request, Scorer
from ime.scoring.vocabulary import ARRAY_TYPES, BOUNDARY, MARKS, UNKNOWN, Vocabulary
from ime.storage import ArrayFile
from ime.word import Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    import os
    from typing import Any

KIND, VERSION = NGRAM_KIND, VERSIONS[NGRAM_KIND]
CONTEXT_CHARACTERS = 12
LONGEST_STEM = 3
UNKNOWN_CHARACTERS = 30_000  # that share the probability of <unk>
_LOW_HALF = 0xFFFFFFFF


class Resumed:
    """A state after a context whose last characters may be the beginning of a word."""

    def __init__(self, state: int, stems: list[tuple[str, int, float]]) -> None:
        self.state = state
        # Each: those characters, the state before them, and their probability as whole words.
        self.stems = stems


class NgramScorer(Scorer):
    """Scores with a memory-mapped model. A state packs the word state and the class state."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        file = ArrayFile(path, {KIND: VERSION})
        self.vocabulary = Vocabulary({n: file.array(n, code) for n, code in ARRAY_TYPES.items()})
        self._words = BackoffTable(file, "word")
        self._classes: BackoffTable | None = None
        self._class_weight = 0.0
        self._marks = len(MARKS)
        if "class.arcs" in file:
            self._classes = BackoffTable(file, "class")
            self._members = file.array("class.members", "I")
            self._shares = file.floats("class.shares")
            self._class_weight = sum(file.floats("class.weight"))
            file.require(0 < self._class_weight < 1, "class.weight")

    def start(self, context: str = "") -> int:
        return self._read(context).state

    def resume(self, context: str) -> int | Resumed:
        resumed = self._read(context)
        return resumed if resumed.stems else resumed.state

    def _read(self, context: str) -> Resumed:
        tail = context[-CONTEXT_CHARACTERS:]
        tokens, ends = self.vocabulary.segment(tail)
        state = self._next(0, BOUNDARY)
        stems: list[tuple[str, int, float]] = []
        begin = 0
        for place in range(len(tokens)):
            token = tokens[place]
            if token < self._marks or ends[len(ends) - 1] < len(tail):
                stems = []
            elif len(tail) - begin <= LONGEST_STEM:
                chance = self._probability(state, token)
                stems = [(text, before, alone * chance) for text, before, alone in stems]
                stems.append((tail[begin:], state, chance))
            state = self._next(state, token)
            begin = ends[place]
        return Resumed(state, stems)

    def step(self, state: Any, word: str) -> tuple[float, int]:
        looked_up = Word(word)
        return self._gain(state, looked_up), self._after(state, looked_up)

    def end(self, state: Any) -> float:
        packed = state.state if isinstance(state, Resumed) else state
        mass = self._words.mass_below(packed >> 32, self._marks)
        if self._classes is not None:
            by_class = self._classes.mass_below(packed & _LOW_HALF, self._marks)
            mass += self._class_weight * (by_class - mass)
        return math.log(min(mass, 1.0))

    def split(self, text: str) -> list[str]:
        ends = self.vocabulary.segment(text)[1]
        return [text[begin:end] for begin, end in zip([0, *ends], ends, strict=False)]

    def _rate(self, batch: Batch) -> None:
        for request in batch.requests:
            for index in range(request.count):
                word = request.words[index]
                batch.scores[request.offset + index] = self._gain(request.state, word)

    def _follow(self, batch: Batch, request: Request, index: int) -> int:
        return self._after(request.state, request.words[index])

    def _token(self, word: Word) -> int:
        if word.owner is self:
            return word.token
        token = self.vocabulary.find(word.text)
        word.owner, word.token = self, token
        return token

    def _probability(self, state: int, token: int) -> float:
        chance = self._words.probability(state >> 32, token)
        if self._classes is not None:
            member = self._members[token]
            by_class = self._classes.probability(state & _LOW_HALF, member >> 8)
            chance += self._class_weight * (by_class * self._shares[member & 0xFF] - chance)
        return chance

    def _next(self, state: int, token: int) -> int:
        following = self._words.follow(state >> 32, token) << 32
        if self._classes is not None:
            following |= self._classes.follow(state & _LOW_HALF, self._members[token] >> 8)
        return following

    def _gain(self, state: Any, word: Word) -> float:
        if isinstance(state, Resumed):
            return self._complete(state, word)[0]
        packed: int = state
        token = self._token(word)
        if token >= 0:
            return math.log(self._probability(packed, token))
        total = 0.0
        for token in self.vocabulary.segment(word.text)[0]:
            total += math.log(self._probability(packed, token))
            if token == UNKNOWN:
                total -= math.log(UNKNOWN_CHARACTERS)
            packed = self._next(packed, token)
        return total

    def _after(self, state: Any, word: Word) -> int:
        if isinstance(state, Resumed):
            completed = self._complete(state, word)[1]
            return self._after(state.state, word) if completed < 0 else completed
        packed: int = state
        token = self._token(word)
        if token >= 0:
            return self._next(packed, token)
        for token in self.vocabulary.segment(word.text)[0]:
            packed = self._next(packed, token)
        return packed

    def _complete(self, resumed: Resumed, word: Word) -> tuple[float, int]:
        """The word's best score, alone or as the end of a stem, and if so the state after it."""
        best = self._gain(resumed.state, word)
        following = -1
        for text, before, alone in resumed.stems:
            token = self.vocabulary.find(text + word.text)
            if token >= 0:
                joined = self._probability(before, token)
                gain = math.log(joined / (joined + alone))
                if gain > best:
                    best = gain
                    following = self._next(before, token)
        return best, following
