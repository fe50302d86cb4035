"""A backoff n-gram model laid out as an automaton (docs/formats.md)."""

from __future__ import annotations

from ime.errors import ModelError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ime.storage import ArrayFile


def _count_bits(bits: int) -> int:
    bits -= bits >> 1 & 0x55555555
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333)
    return ((bits + (bits >> 4)) & 0x0F0F0F0F) * 0x01010101 >> 24 & 0xFF


class BackoffTable:
    """A state is the longest context that some n-gram extends; 0 is the empty one."""

    def __init__(self, file: ArrayFile, name: str) -> None:
        self._path = file.path
        self._arcs = file.array(f"{name}.arcs", "I")
        self._states = file.array(f"{name}.states", "I")
        self._ranks = file.array(f"{name}.ranks", "I")
        self._probabilities = file.floats(f"{name}.probabilities")
        self._backoffs = file.floats(f"{name}.backoffs")
        whole = len(self._states) > 2 and self._states[len(self._states) - 1] == len(self._arcs)
        file.require(whole and min(file.floats(f"{name}.backoffs"), default=0) > 0, name)

    def probability(self, state: int, token: int) -> float:
        scale = 1.0
        while state:
            arc = self._find(state, token)
            if arc >= 0:
                return scale * self._probabilities[self._arcs[arc] & 0xFF]
            scale *= self._backoffs[self._states[2 * state + 1] & 0xFF]
            state = self._shorter(state)
        return scale * self._probabilities[self._arcs[token] & 0xFF]

    def follow(self, state: int, token: int) -> int:
        while state:
            # The longest n-grams open no state, so their arcs need no search.
            if self._states[2 * state] >> 5 < len(self._ranks) >> 1:
                arc = self._find(state, token)
                opened = self._opened(arc) if arc >= 0 else 0
                if opened:
                    return opened
            state = self._shorter(state)
        return self._opened(token)

    def mass_below(self, state: int, limit: int) -> float:
        """The probability that the next token is one of the first `limit`."""
        total = 0.0
        seen = 0
        scale = 1.0
        while True:
            first = self._states[2 * state]
            for arc in range(first, self._states[2 * state + 2]):
                token = self._arcs[arc] >> 8
                if token >= limit:
                    break
                if not seen >> token & 1:
                    seen |= 1 << token
                    total += scale * self._probabilities[self._arcs[arc] & 0xFF]
            if not state:
                return total
            scale *= self._backoffs[self._states[2 * state + 1] & 0xFF]
            state = self._shorter(state)

    def _shorter(self, state: int) -> int:
        shorter = self._states[2 * state + 1] >> 8
        if shorter >= state:
            raise ModelError(f"{self._path} is damaged: its states form a loop")
        return shorter

    def _find(self, state: int, token: int) -> int:
        low = self._states[2 * state]
        size = self._states[2 * state + 2] - low
        key = token << 8 | 0xFF
        while size > 1:
            half = size >> 1
            low = low + half if self._arcs[low + half] <= key else low
            size -= half
        return low if self._arcs[low] >> 8 == token else -1

    def _opened(self, arc: int) -> int:
        """The state that an arc's n-gram is, or 0. States are in the order of their arcs."""
        place = arc >> 5 << 1
        if place >= len(self._ranks):
            return 0
        bit = 1
        bit <<= arc & 31
        bits = self._ranks[place] & (2 * bit - 1)
        return self._ranks[place + 1] + _count_bits(bits) if bits & bit else 0
