"""Sogou's cell dictionaries: a table of syllables, then groups of words that share a reading."""

from __future__ import annotations

import os
import string
import struct
from collections.abc import Iterator

from ime.errors import InputError
from ime.lexicon.formats import entries
from ime.lexicon.formats.entries import Entry, Skipped

MAGIC = b"\x40\x15\0\0"
PHRASES_AT = 0x5C  # their number, then their offset
GROUPS_AT = 0x120
SYLLABLES_AT = 0x1540
PHRASE_HEAD_BYTES = 17
# Indexes past the table stand for the letters and digits in words such as A股.
_BEYOND_TABLE = string.ascii_lowercase + string.digits


class _Reader:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.position = 0

    def take(self, size: int) -> bytes:
        start = self.position
        self.position += size
        if self.position > len(self.data):
            raise EOFError
        return self.data[start : self.position]

    def number(self, size: int = 2) -> int:
        return int.from_bytes(self.take(size), "little")

    def number_at(self, position: int) -> int:
        self.position = position
        return self.number(4)

    def block(self) -> bytes:
        return self.take(self.number())

    def text(self) -> str:
        return self.block().decode("utf-16-le", "replace").rstrip("\0")


def recognises(path: str | os.PathLike[str]) -> bool:
    if os.fspath(path).lower().endswith(".scel"):
        return True
    return os.path.isfile(path) and _bytes(path, len(MAGIC)) == MAGIC


def read(path: str | os.PathLike[str]) -> Iterator[Entry | Skipped]:
    name = os.fspath(path)
    reader = _Reader(_bytes(path))
    if not reader.data.startswith(MAGIC):
        raise InputError(f"{name} is not a Sogou scel file")
    try:
        size = reader.number_at(SYLLABLES_AT)
        table = {reader.number(): reader.text() for _ in range(size)}
    except EOFError:
        raise InputError(f"{name} is truncated: it ends before its first word") from None
    if not table:
        raise InputError(f"{name} has no table of syllables; this kind of scel is not supported")
    letters_listed = "A" in table.values()
    beyond = string.digits if letters_listed else _BEYOND_TABLE
    return _entries(reader, dict(enumerate(beyond, size)) | table)


def _bytes(path: str | os.PathLike[str], size: int = -1) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(size)
    except OSError as error:
        raise InputError(f"cannot read {os.fspath(path)}: {error.strerror}") from error


def _entries(reader: _Reader, table: dict[int, str]) -> Iterator[Entry | Skipped]:
    number = 0
    try:
        for number, (word, pinyin) in enumerate(_words(reader, table), 1):
            if pinyin is None:
                yield Skipped(number, f"{word!r} has a syllable that is not in the file's table")
            elif "\ufffd" in word:
                yield Skipped(number, "the word is damaged")
            else:
                yield entries.entry(number, word, pinyin)
    except EOFError:
        yield Skipped(number + 1, "the file is truncated: this entry and all after it are missing")


def _words(reader: _Reader, table: dict[int, str]) -> Iterator[tuple[str, str | None]]:
    start = reader.position
    groups, phrases = reader.number_at(GROUPS_AT), reader.number_at(PHRASES_AT)
    phrases_start = reader.number(4)
    reader.position = start
    # The count matters: a list of banned words may follow the last group.
    for _ in range(groups):
        homophones = reader.number()
        pinyin = _reading(reader.block(), table)
        for _ in range(homophones):
            word = reader.text()
            reader.block()  # the word's place in the file's own order, which is no frequency
            yield word, pinyin
    reader.position = phrases_start
    for _ in range(phrases):
        indexed = reader.take(PHRASE_HEAD_BYTES)[2] == 1
        pinyin = _reading(reader.block(), table) if indexed else reader.text()
        yield reader.text(), pinyin


def _reading(indexes: bytes, table: dict[int, str]) -> str | None:
    try:
        return " ".join([table[index] for (index,) in struct.iter_unpack("<H", indexes)])
    except (KeyError, struct.error):
        return None
