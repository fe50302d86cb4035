"""Text tools (docs/tools.md). Each is imported when it is first used."""

from __future__ import annotations

from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Name: the module that defines it, or that it is. Importing a module binds its name here, so a
# function cannot share a name with one.
EXPORTS = {
    "classify": "classify",
    "correct": "correction",
    "decode": "decoding",
    "numbers": "numbers",
    "paragraphs": "marks",
    "pause": "marks",
    "punctuate": "marks",
    "segment": "marks",
}
__all__ = list(EXPORTS)


def __getattr__(name: str) -> Any:
    if name not in EXPORTS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = import_module(f"{__name__}.{EXPORTS[name]}")
    return module if EXPORTS[name] == name else getattr(module, name)


def __dir__() -> list[str]:
    return sorted({*globals(), *EXPORTS})
