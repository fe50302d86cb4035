"""Rime's dict.yaml: a YAML header up to "...", then columns between tabs."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from itertools import chain

from ime.errors import InputError
from ime.lexicon.formats import entries, plain
from ime.lexicon.formats.entries import Counted, Entry, Skipped

HEADER = '# Rime dictionary\n---\nname: ime\nversion: "1"\nsort: by_weight\n...\n# no comment\n'

_USUAL_COLUMNS = ["text", "code", "weight"]
_ORDINARY_COUNT = 1000


def recognises(lines: list[str]) -> bool:
    return any(re.match(r"name: |columns:|import_tables:", text) for text in lines)


def read(lines: list[str]) -> Iterator[Entry | Skipped]:
    end = next((index for index, text in enumerate(lines) if text.strip() == "..."), -1)
    if end < 0 and recognises(lines):
        raise InputError('the header does not end with a line of "..."')
    header = lines[: end + 1]
    columns = [name for _, name in _listed(header, "columns")] or _USUAL_COLUMNS
    if "text" not in columns:
        raise InputError(f"the header's columns ({', '.join(columns)}) do not include text")
    others = [
        Skipped(number, f"names another table: import {name}.dict.yaml too")
        for number, name in _listed(header, "import_tables")
    ]
    rows = (_parse(*row, columns) for row in entries.content(lines, end + 1))
    return chain(others, entries.weighted(rows))


def _listed(header: list[str], key: str) -> Iterator[tuple[int, str]]:
    """The items of a list, in either of YAML's styles, with the numbers of their lines."""
    inside = False
    for number, text in enumerate(header, 1):
        text = text.partition("#")[0]
        if re.match(r"\w+:|\.\.\.", text):
            name, _, text = text.partition(":")
            inside = name == key
        if inside:
            yield from ((number, item) for item in re.findall(r"\w[\w./-]*", text))


def _parse(number: int, text: str, columns: list[str]) -> Counted:
    if "\t" not in text:
        return plain.parse(number, text)  # a word alone, or an editor has replaced the tabs
    row = dict(zip(columns, map(str.strip, text.split("\t")), strict=False))
    weight = row.get("weight", "")
    word, code = row.get("text", ""), row.get("code", "")
    try:
        if weight.endswith("%"):  # this reading's share of the word's usual frequency
            share = max(entries.count(weight[:-1]) / 100, 1e-9)
            return entries.entry(number, word, code, math.log(share)), None
        return entries.entry(number, word, code), entries.count(weight) if weight else None
    except InputError as error:
        return Skipped(number, str(error)), None


def line(entry: Entry) -> str:
    count = round(_ORDINARY_COUNT * math.exp(entry.weight))
    return "" if entry.deleted else f"{entry.word}\t{entry.pinyin}\t{count}"
