"""How keys that pass through are written beside Chinese."""

from __future__ import annotations

from ime.word import is_han

_FULL_WIDTH = dict(zip(",.?!:;", "，。？！：；", strict=True))
SEPARATORS = " \t'’＇\u3000\u00a0"


def polish(text: str, context: str) -> str:
    """After Chinese, drop the blanks and apostrophes that only split keys, and widen marks."""
    written = []
    chinese = _is_chinese(context[-1:])
    for char in text if context else text.lstrip(" \t"):
        if chinese:
            if char in SEPARATORS:
                continue
            char = _FULL_WIDTH.get(char, char)
        written.append(char)
        chinese = _is_chinese(char)
    return "".join(written)


def _is_chinese(char: str) -> bool:
    return bool(char) and (is_han(ord(char)) or char in "，。？！：；、")
