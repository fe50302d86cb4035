"""Texts that are asked for by name: symbols, emoji, the date, and the user's phrases."""

from __future__ import annotations

import time

from ime.errors import InputError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from ime.lexicon.trie import Trie

_LONGEST_NAME = 8
_NONE: list[str] = []


class Symbols:
    def __init__(self, trie: Trie, phrases: Mapping[str, str | Sequence[str]]) -> None:
        self._trie = trie
        self._named: dict[str, str] | None = None
        self.phrases: dict[str, list[str]] = {}
        for keys, texts in phrases.items():
            listed = [texts] if isinstance(texts, str) else list(texts)
            if not (keys.isascii() and keys.isalpha()):
                raise InputError(f"the keys of a phrase must be letters, not {keys!r}")
            if not all(isinstance(text, str) and text for text in listed):
                raise InputError(f"the phrases of {keys!r} must be strings, and none empty")
            self.phrases[keys] = listed

    def named(self, word: str) -> list[str]:
        if len(word) > _LONGEST_NAME:
            return _NONE
        if self._named is None:
            fields = str(self._trie.optional("symbols", "B"), "utf-8", "replace").split("\n")
            self._named = dict(zip(fields[::2], fields[1::2], strict=False))
        found = self._named.get(word)
        if found is None:
            return _NONE
        return (found.format_map(clock_fields()) if "{" in found else found).split("\t")


def clock_fields() -> dict[str, object]:
    now = time.localtime()
    return {
        "year": now.tm_year,
        "month": now.tm_mon,
        "day": now.tm_mday,
        "weekday": "一二三四五六日"[now.tm_wday],
        "hour": now.tm_hour,
        "minute": now.tm_min,
        "second": now.tm_sec,
    }
