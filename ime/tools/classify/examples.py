"""Labelled texts: reading them, and the one form in which they are compared."""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from ime.errors import InputError
from ime.scoring.vocabulary import UNKNOWN_WORD
from ime.textfiles import read_lines
from ime.tools.labelled import read_pairs

SHAPE = "label<TAB>text"
LONGEST_LABEL = 100
MOST_CLASSES = 1000

Source = str | os.PathLike[str] | Iterable[tuple[str, str]]


def fold(text: str) -> str:
    """Half-width, lower-case, and on one line."""
    folded = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    return folded.replace(UNKNOWN_WORD, "< unk>")  # A model would take it for its own token.


def read_examples(source: Source) -> list[tuple[str, str]]:
    """Labels and texts from a file of rows, a folder with a file for each class, or pairs."""
    if not isinstance(source, str | os.PathLike):
        return list(source)
    if not os.path.isdir(source):
        return [(pair.first, pair.second) for pair in read_pairs(source, SHAPE)]
    rows = []
    for path in sorted(Path(source).iterdir()):
        if path.is_file() and not path.name.startswith("."):
            lines = [line for line in read_lines(path) if line.strip()]
            if not lines:
                raise InputError(f"{path} holds no examples")
            rows += [(path.stem, line) for line in lines]
    if not rows:
        raise InputError(f"{os.fspath(source)} holds no file of examples")
    return rows


def by_label(rows: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    classes: dict[str, list[str]] = {}
    for label, text in rows:
        if not 0 < len(label) <= LONGEST_LABEL or "\t" in label or "\n" in label:
            raise InputError(
                f"{label[:20]!r} is no label: give up to {LONGEST_LABEL} characters on one line"
            )
        if not (folded := fold(text)):
            raise InputError(f"an example of {label} is empty")
        classes.setdefault(label, []).append(folded)
    if not classes:
        raise InputError("there are no examples")
    examples = sum(map(len, classes.values()))
    if len(classes) > MOST_CLASSES or (len(classes) > 5 and len(classes) > 0.9 * examples > 18):
        raise InputError(
            f"{len(classes):,} labels for {examples:,} examples (the most is {MOST_CLASSES:,}): "
            f"are the columns {SHAPE}?"
        )
    return classes
