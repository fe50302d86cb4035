"""The ARPA text format of backoff models (docs/formats.md)."""

import re

START, END = "<s>", "</s>"
# The settings that ARPA has no place for go in a comment before its header.
COMMENT = "# ime "
NEVER = -99.0  # the usual stand-in for log 0
_LIKE_A_MARK = re.compile(r"\\*</?s>")


def escaped(word: str) -> str:
    """A user's token that looks like the start or end mark gains a backslash."""
    return "\\" + word if _LIKE_A_MARK.fullmatch(word) else word


def unescaped(word: str) -> str:
    return word[1:] if _LIKE_A_MARK.fullmatch(word) else word
