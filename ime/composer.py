"""One composition, key by key."""

from __future__ import annotations

from ime.errors import InputError
from ime.search.ranking import Candidate, Ranking
from ime.spelling.keys import checked
from ime.spelling.punctuation import SEPARATORS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ime.engine import Engine
    from ime.search.explain import Step
    from ime.search.refinement.refiner import Refinement


class Composer:
    """Holds the keys typed so far and the words picked for their beginning.

    Get one from `Engine.composer`. It is for one thread at a time.
    """

    def __init__(self, engine: Engine, context: str = "") -> None:
        if not isinstance(context, str):
            raise TypeError(f"context must be a string, not {type(context).__name__}")
        self._engine = engine
        self._picks: list[Candidate] = []
        self._after_pick = False
        self._keys = ""
        self._context = context
        self._ranking: Ranking | None = None
        self._refined: bool | None = None  # as complete or not, if `_ranking` is refined
        self._refinement: Refinement | None = None
        self._restart()

    @property
    def keys(self) -> str:
        """The keys that no pick has converted yet."""
        return self._keys

    @property
    def picked(self) -> str:
        """The text picked so far, which is committed with the last pick."""
        return "".join([pick.text for pick in self._picks])

    @property
    def context(self) -> str:
        """The text before the composition, with what it has committed."""
        return self._context

    def type(self, keys: str) -> None:
        """Add one key, or several."""
        self._keys = checked(self._keys + keys)
        self._ranking = None
        self._after_pick = False

    def backspace(self) -> None:
        """Take back the pick just made; otherwise delete the last key."""
        if not self._after_pick:
            self._keys = self._keys[:-1]
            self._ranking = None
        if self._picks and (self._after_pick or not self._keys):
            self._keys = self._picks.pop().keys + self._keys
            self._after_pick = self._after_pick and bool(self._picks)
            self._restart()

    def clear(self) -> None:
        """Drop the keys and the picks."""
        self._keys = ""
        self._picks.clear()
        self._after_pick = False
        self._restart()

    def candidates(self, n: int = 5) -> list[Candidate]:
        """The first `n` candidates. Asking for more continues the same list."""
        if n < 0:
            raise InputError(f"cannot list {n} candidates")
        return self._ranked().first(min(n, 1 << 30))

    def refine(self, complete: bool = False) -> None:
        """Let the engine's network, if it has one, re-rank the list until the keys next change.

        Set `complete` if no more keys will follow; otherwise they may stop inside a word.
        """
        if not self._engine.has_network or not self._worth_refining() or self._refined == complete:
            return
        if self._refinement is None:
            self._refinement = self._engine.refinement(self._decoder)
        self._ranking = self._refinement.ranking(complete)
        self._refined = complete

    def _worth_refining(self) -> bool:
        """A word typed alone goes by how often people type it, which a network does not know."""
        quick = self._ranked()
        if not quick.first(1) or not self._decoder.graph.end:
            return False
        return bool(self._decoder.context.strip()) or len(quick.paths[0].arcs()) > 1

    def select(self, index: int) -> str | None:
        """Pick a candidate. Return the committed text, or None while keys remain."""
        pick = self._candidate(index)
        remaining = self._keys[len(pick.keys) :]
        if not pick.text.isascii() or not remaining.strip(SEPARATORS):
            remaining = remaining.lstrip(SEPARATORS)
        converted = self._keys[: len(self._keys) - len(remaining)]
        self._picks.append(Candidate(pick.text, pick.score, converted))
        self._keys = remaining
        self._after_pick = True
        if remaining:
            self._restart()
            return None
        committed = self.picked
        self._context += committed
        self.clear()
        return committed

    def explain(self, index: int = 0) -> list[Step]:
        """Each word of a candidate, with its syllables and costs."""
        from ime.search.explain import explain

        self._candidate(index)
        return explain(self._decoder, self._ranked().paths[index])

    def _candidate(self, index: int) -> Candidate:
        found = self.candidates(max(index + 1, 0))
        if not 0 <= index < len(found):
            raise InputError(f"there is no candidate {index}")
        return found[index]

    def _restart(self) -> None:
        picked_keys = "".join([pick.keys for pick in self._picks])
        self._decoder = self._engine.decoder(self._context + self.picked, picked_keys)
        self._ranking = self._refinement = None

    def _ranked(self) -> Ranking:
        if self._ranking is None:
            self._decoder.update(self._keys)
            self._ranking = Ranking(self._decoder)
            self._refined = None
        return self._ranking
