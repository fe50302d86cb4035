"""Spotting slurs and obscenities in a candidate."""

from __future__ import annotations

_LONGEST = 5  # words in one term
_FILTER_SIZE = 1 << 16


def _place(first: int, second: int) -> int:
    return (first * 251 + second) & (_FILTER_SIZE - 1)


class OffensiveTerms:
    def __init__(self, terms: list[str]) -> None:
        self._terms = frozenset(terms)
        self._openings = bytearray(_FILTER_SIZE)
        for term in terms:
            self._openings[_place(ord(term[0]), ord(term[1]) if len(term) > 1 else 0)] = 1

    def suspect(self, text: str) -> bool:
        """A quick test that is never wrong when it says no."""
        previous = 0
        for char in text:
            if self._openings[_place(previous, ord(char))] or self._openings[_place(ord(char), 0)]:
                return True
            previous = ord(char)
        return False

    def count(self, words: list[str]) -> int:
        """The terms that whole words spell; 这支 那么 holds none."""
        return sum(
            "".join(words[start:end]) in self._terms
            for start in range(len(words))
            for end in range(start + 1, min(start + _LONGEST, len(words)) + 1)
        )
