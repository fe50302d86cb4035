"""The actions of the input method, and the names of the keys that can be bound to them."""

from __future__ import annotations

from ime.errors import InputError

# Only while pinyin is being composed, so these keys are otherwise free for the program.
COMPOSING = {
    "pick": ["space"],
    "raw": ["enter"],
    "cancel": ["escape", "ctrl+g"],
    "previous_page": ["-", "pageup"],
    "next_page": ["=", "pagedown"],
    "previous": ["up", "shift+tab"],
    "next": ["down", "tab"],
    "left": ["left"],
    "right": ["right"],
    "home": ["home"],
    "end": ["end"],
    "backspace": ["backspace"],
    "delete": ["delete"],
    "forget": ["ctrl+k", "shift+delete"],
}
ALWAYS = {
    "switch": ["ctrl+t", "ctrl+space"],
    "undo": ["ctrl+_"],
    "punctuation": ["f2"],
    "traditional": ["f3"],
    "help": ["f1"],
}
EDITOR = {
    "clear": ["ctrl+c"],
    "finish": ["ctrl+d"],
    "save": ["f4", "ctrl+o"],
    "copy": ["f5"],
    "abandon": ["f10"],
}
# In `ime run` this stands in for "switch": shells and editors have uses for Ctrl+T.
WRAPPER = {"run_switch": ["ctrl+space"]}
DEFAULTS = COMPOSING | ALWAYS | EDITOR | WRAPPER

_PLAIN = ["space", "enter", "escape", "backspace"]
_MODIFIABLE = ["up", "down", "left", "right", "home", "end", "pageup", "pagedown", "delete"]
_CONTROLLED = [*"abcdefgklnopqrstuvwxyz\\]^_", "space"]
_ARRIVES_AS = {
    "ctrl+h": "backspace",
    "ctrl+i": "tab",
    "ctrl+j": "enter",
    "ctrl+m": "enter",
    "ctrl+[": "escape",
}


def key_names() -> list[str]:
    marks = [chr(code) for code in range(0x21, 0x7F) if not chr(code).isalnum()]
    return [
        *_PLAIN,
        *marks,
        *("tab", "shift+tab", "insert"),
        *(prefix + name for name in _MODIFIABLE for prefix in ("", "shift+", "ctrl+")),
        *(f"ctrl+{name}" for name in _CONTROLLED),
        *(f"f{number}" for number in range(1, 13)),
    ]


def checked_key(name: str) -> str:
    key = name.lower()
    if key in _ARRIVES_AS:
        raise InputError(f"terminals send {name!r} as {_ARRIVES_AS[key]!r}; bind that or another")
    if key not in key_names():
        raise InputError(
            f"{name!r} is not a key; allowed: a punctuation mark, f1 to f12, "
            f"{', '.join(_PLAIN)}, tab, shift+tab, insert; {', '.join(_MODIFIABLE)}, alone or "
            "after shift+ or ctrl+; ctrl+ with a letter, space, \\, ], ^ or _"
        )
    return key


def rebound(chosen: dict[str, list[str]]) -> dict[str, list[str]]:
    """The defaults with `chosen` laid over them. A chosen key leaves its default action."""
    owners: dict[str, str] = {}
    for action, keys in chosen.items():
        for key in keys if action not in WRAPPER else []:
            if owners.setdefault(key, action) != action:
                raise InputError(f"{key!r} is bound to both {owners[key]} and {action}")
    kept = {
        action: [key for key in keys if key not in owners or action in WRAPPER]
        for action, keys in DEFAULTS.items()
    }
    return kept | chosen
