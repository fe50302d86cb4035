"""Reading test sets: rows of keys and text, or plain Chinese."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from ime.errors import InputError
from ime.spelling.keys import checked, plain_letters
from ime.textfiles import read_lines, source_name
from ime.word import is_han

if TYPE_CHECKING:
    from ime.lexicon.labels import Labeller

CONTEXT_CHARACTERS = 64
LETTER = re.compile("[A-Za-z]")
# Keys and their text with something other than a tab between them.
UNTABBED = re.compile(r"(?:^|[,;|])\"?[a-z' ]{2,}\"?(?:[,;|] ?| +)\"?[\u3400-\u9fff]+\"?$")
SHAPES = "context<TAB>keys<TAB>text, or keys<TAB>text"


class Row(NamedTuple):
    context: str
    keys: str
    text: str
    line: int


def read_rows(path: str) -> list[Row]:
    lines = [(number, line.rstrip()) for number, line in enumerate(read_lines(path), 1)]
    lines = [(number, line) for number, line in lines if line]
    name = source_name(path)
    if 2 * sum("\t" in line.strip() for _, line in lines) >= len(lines):
        rows = list(_table_rows(name, lines))
    else:
        untabbed = [number for number, line in lines if UNTABBED.search(line)]
        if 2 * len(untabbed) >= len(lines):
            raise InputError(f"{name}, line {untabbed[0]}: separate columns with tabs: {SHAPES}")
        rows = [row for number, line in lines for row in clauses(line, number)]
    for row in rows:
        try:
            checked(row.keys)
        except InputError as error:
            raise InputError(f"{name}, line {row.line}: {error}") from None
    if not rows:
        raise InputError(f"{name} holds no Chinese text to test on")
    return rows


def _table_rows(name: str, lines: list[tuple[int, str]]) -> Iterator[Row]:
    started = False
    for rank, (number, line) in enumerate(lines):
        *context, keys, text = [unquoted(cell) for cell in f"\t{line}".split("\t")]
        # People type syllables unbroken, so blanks in a test set would make it too easy.
        keys, text = "".join(keys.split()), text.strip()
        typed = LETTER.search(plain_letters(keys)) and not _has_han(keys)
        if line.startswith("#") and len(context) < 2:  # A context may begin with a hashtag.
            continue
        if len(context) <= 2 and typed and (_has_han(text) or keys.lower() == text.lower()):
            yield Row("".join(context), keys, text, number)
            started = True
        elif started or rank >= min(3, len(lines) - 1) or not _is_heading(line):
            raise InputError(f"{name}, line {number}: expected {SHAPES}")


def _is_heading(line: str) -> bool:
    """A title, or a header that does not put the text before the keys."""
    return not UNTABBED.search(line) and not line.lower().startswith(("text\t", "文本\t"))


def unquoted(cell: str) -> str:
    """Spreadsheets put quotes around some cells, and double those inside."""
    inner = cell[1:-1]
    if len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in inner.replace('""', ""):
        return inner.replace('""', '"')
    return cell


def _has_han(text: str) -> bool:
    return any(is_han(ord(char)) for char in text)


def clauses(paragraph: str, number: int) -> Iterator[Row]:
    """Each run of readable characters, with the text before it as context."""
    start = 0
    for readable, group in groupby(_labeller().label(paragraph)[0], bool):
        syllables = list(group)
        end = start + len(syllables)
        if readable:
            context = paragraph[max(start - CONTEXT_CHARACTERS, 0) : start]
            yield Row(context, "".join(syllables), paragraph[start:end], number)
        start = end


@cache
def _labeller() -> Labeller:
    from ime.lexicon.labels import Labeller

    return Labeller(sample=False)
