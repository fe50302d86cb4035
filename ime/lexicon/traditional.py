"""Traditional characters, a word at a time, so that no conversion cuts into a word."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from opencc import OpenCC

from ime.data import TRADITIONAL
from ime.errors import InputError
from ime.lexicon.trie import Trie
from ime.word import Word

DEFAULT = "s2tw"


class Traditional:
    def __init__(self, trie: Trie, standard: str = DEFAULT) -> None:
        if standard not in TRADITIONAL:
            raise InputError(
                f"no Traditional standard {standard!r}: choose {', '.join(TRADITIONAL)}"
            )
        self.convert = lru_cache(1 << 14)(OpenCC(standard).convert)
        rows = str(trie.optional("forms", "B"), "utf-8", "replace").split()
        self._others = {row[0]: row[1:] for row in rows}

    def forms(self, words: Sequence[Word | None]) -> list[str]:
        """The text; a lone character that stands for several, such as 发, gives each."""
        # Words with no source are the user's own text, which stays as it is.
        known = [word for word in words if word is not None]
        pieces = []
        for single, group in groupby(known, lambda word: len(word.text) == 1 and bool(word.source)):
            if single:  # 吃 and 面 are two words, but only together do they give 吃麵.
                pieces.append(self.convert("".join([word.text for word in group])))
            else:
                pieces += [self.convert(word.text) if word.source else word.text for word in group]
        alone = known[0].text if len(known) == 1 and known[0].source else ""
        return ["".join(pieces), *self._others.get(alone, "")]
