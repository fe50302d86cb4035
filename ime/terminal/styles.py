"""The look of each role, in prompt_toolkit's words.

Roles differ by attributes, which follow the terminal's own light or dark theme. The few colours
set both ink and paper, and with NO_COLOR each has a plain stand-in.
"""

from __future__ import annotations

import os

_PLAIN = {
    "text": "",
    "keys": "underline",
    "picked": "underline bold",
    "repaired": "underline reverse",
    "caret": "reverse",
    "bar": "reverse",
    "note": "reverse italic",
    "highlight": "bold underline",
    "hint": "dim",
    "notice": "bold",
    "chinese": "reverse bold",
    "english": "reverse",
}
_COLOURED = {
    "highlight": "bold ansiwhite bg:ansiblue",
    "chinese": "bold ansiwhite bg:ansiblue",
    "repaired": "underline ansiwhite bg:ansired",
}
_CODES = {
    "bold": 1,
    "dim": 2,
    "italic": 3,
    "underline": 4,
    "reverse": 7,
    "bg:ansired": 41,
    "bg:ansiblue": 44,
    "ansiwhite": 97,
}


def styles() -> dict[str, str]:
    return _PLAIN if os.environ.get("NO_COLOR") else _PLAIN | _COLOURED


def escape_sequences() -> dict[str, str]:
    return {
        role: "\x1b[0" + "".join(f";{_CODES[word]}" for word in style.split()) + "m"
        for role, style in styles().items()
    }
