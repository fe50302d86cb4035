"""The contract between language models and the search."""

from __future__ import annotations

from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from ime.word import Word

# What log 0 counts as in a search, so that some text always survives.
IMPOSSIBLE = -1e4


class Request:
    """A question to a scorer: how likely is each of the first `count` words after `state`?"""

    state: Any
    words: list[Word]
    count: int
    offset: int  # of the answers in `Batch.scores`
    number: int  # its place in `Batch.requests`


class Batch:
    """All the requests of one lattice column, and room for their answers."""

    def __init__(self) -> None:
        self.requests: list[Request] = []
        self.size = 0
        self.scores = array("d", bytes(8 * 256))
        self.steps: list[tuple[float, Any]] = []
        self.parts: list[Batch] = []  # a mixture's questions to its models

    def clear(self) -> None:
        self.requests = []
        self.size = 0

    def add(self, state: Any, words: list[Word], count: int) -> Request:
        request = Request.__new__(Request)
        request.state = state
        request.words = words
        request.count = count
        request.offset = self.size
        request.number = len(self.requests)
        self.requests.append(request)
        self.size += count
        if self.size > len(self.scores):
            self.scores = array("d", bytes(16 * self.size))
        return request


class Scorer:
    """A language model. Subclass it and write `start` and `step`; the rest have defaults.

    Scores are natural-log probabilities. A state is any immutable value: the search merges
    hypotheses whose states are equal, so keep in it only what decides the future.
    """

    def start(self, context: str = "") -> Any:
        """The state after the text `context`."""
        raise NotImplementedError

    def step(self, state: Any, word: str) -> tuple[float, Any]:
        """log P(word | state), and the state after the word."""
        raise NotImplementedError

    def step_many(self, states: Sequence[Any], words: Sequence[str]) -> list[tuple[float, Any]]:
        """`step` for each pair. The search calls this once a lattice column."""
        return [self.step(state, word) for state, word in zip(states, words, strict=True)]

    def end(self, state: Any) -> float:
        """log P(the clause ends here), that is, that no Han character follows."""
        return 0.0

    def resume(self, context: str) -> Any:
        """Like `start`, where what follows may also complete the context's last word."""
        return self.start(context)

    def likely_next(self, state: Any, limit: int) -> list[str]:
        """Up to `limit` Chinese words that often follow `state`, likeliest first."""
        return []

    def split(self, text: str) -> list[str]:
        """The words in which `score` reads a text."""
        return list(text)

    def score(self, text: str, context: str = "") -> float:
        """log P(text | context)."""
        state = self.start(context)
        total = 0.0
        for word in self.split(text):
            gain, state = self.step(state, word)
            total += gain
        return total

    # The search calls the next two. Compiled scorers override them and skip `step_many`.

    def _rate(self, batch: Batch) -> None:
        states: list[Any] = []
        texts: list[str] = []
        for request in batch.requests:
            for index in range(request.count):
                word = request.words[index]
                states.append(request.state)
                texts.append(word.text)
        batch.steps = list(self.step_many(states, texts))
        for index in range(batch.size):
            gain = batch.steps[index][0]
            batch.scores[index] = gain if gain > IMPOSSIBLE else IMPOSSIBLE

    def _follow(self, batch: Batch, request: Request, index: int) -> Any:
        """The state after word `index` of a request that `_rate` has answered."""
        return batch.steps[request.offset + index][1]
