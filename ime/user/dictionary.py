"""Adding, forgetting, listing and importing the user's words."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from sqlite3 import Connection
from typing import Any

from ime.data import lexicon_file
from ime.errors import InputError
from ime.lexicon.formats import Entry, Skipped
from ime.lexicon.habits import FIRST_PAGE, TOP, UNPLACED
from ime.lexicon.trie import Trie
from ime.user.imported import ImportedWords
from ime.user.profile import PRIOR_WORDS
from ime.user.readings import Reader
from ime.user.rows import Change, head_of
from ime.user.store import Store

Row = tuple[str, str, float, int]  # a word, its reading, its weight and its picks

# Of the words that another input method has learned, the most picked become habits here.
MOST_HABITS = 20_000
ROWS_A_TRANSACTION = 10_000  # so that someone typing meanwhile never waits long

_ADD_HABIT = (
    "INSERT OR IGNORE INTO words SELECT :head, :reading, :text, :picks, :count,"
    " (SELECT value FROM counters WHERE name = 'clock'), :standing, '', :forgotten "
)
_ADD_PLAIN = "INSERT OR IGNORE INTO imported VALUES (?, ?, ?, ?)"


@dataclass
class Report:
    added: int = 0
    forgotten: int = 0
    present: int = 0  # already, or twice in the file
    skipped: list[Skipped] = field(default_factory=list)


class Dictionary:
    """The user's words, for managing them. `notify` is told of a store that was set aside."""

    def __init__(self, notify: Callable[[str], None] = lambda notice: None) -> None:
        self._store = Store(notify)
        self._trie = Trie(lexicon_file("lexicon.ime"))
        self._reader = Reader(self._trie)

    def add(self, word: str, pinyin: str = "") -> str:
        """Put a word at the top for its reading, and return that reading."""
        reading = self._reader.reading(word, pinyin)
        # A character or a symbol has too many rivals to lead them unasked.
        standing = TOP if len(word) > 1 and any(map(str.isalpha, word)) else FIRST_PAGE
        self._store.write(lambda db: Change(db).lift(word, reading, "", standing))
        return _shown(reading)

    def forget(self, word: str, pinyin: str = "") -> list[str]:
        """Offer a word no more, under one reading or under all. Return those readings."""
        if pinyin:
            readings = {self._reader.reading(word, pinyin)}
        else:
            query = "SELECT reading FROM words WHERE text = ?1"
            query += " UNION SELECT reading FROM imported WHERE text = ?1"
            readings = {row[0] for row in self._store.rows(query, [word])}
            readings = readings | self._reader.all_readings(word)

        def forget(db: Connection) -> None:
            change = Change(db)
            for reading in readings:
                change.forget(word, reading)

        self._store.write(forget)
        return sorted(map(_shown, readings))

    def entries(self) -> Iterator[Entry]:
        """Learned and added words, most picked first, then forgotten and imported ones."""
        query = "SELECT text, reading, picks, forgotten FROM words ORDER BY forgotten, picks DESC"
        own = set()
        for text, reading, picks, forgotten in self._store.rows(query):
            own.add((text, reading))
            picks = 0 if forgotten else max(picks, 1)
            yield Entry(0, text, _shown(reading), 0.0, picks, bool(forgotten))
        for text, reading, weight, picks in self._store.rows("SELECT * FROM imported"):
            if (text, reading) not in own:
                yield Entry(0, text, _shown(reading), weight, picks)

    def absorb(self, entries: Iterable[Entry | Skipped]) -> Report:
        """Import entries. Words that the store has already stay as they are."""
        report = Report()
        plain: list[Row] = []
        picked: list[Row] = []
        deleted: list[Row] = []
        for entry in entries:
            if isinstance(entry, Entry):
                try:
                    free = entry.deleted and not entry.pinyin
                    reading = "" if free else self._reader.reading(entry.word, entry.pinyin)
                except InputError as error:
                    entry = Skipped(entry.line, str(error))
            if isinstance(entry, Skipped):
                report.skipped.append(entry)
                continue
            row = entry.word, reading, entry.weight, entry.picks
            (deleted if entry.deleted else picked if entry.picks else plain).append(row)
        picked.sort(key=lambda row: -row[3])
        total = len(plain) + len(picked) + len(deleted)
        plain += picked[MOST_HABITS:]
        plain.sort(key=lambda row: row[0])
        report.forgotten = self._add_habits(deleted, True)
        report.added = self._add_habits(picked[:MOST_HABITS], False)
        report.added += self._in_batches(_add_plain, plain)
        report.present = total - report.added - report.forgotten
        del plain, picked
        ImportedWords(self._store, self._trie).update()
        return report

    def _add_habits(self, rows: list[Row], forgotten: bool) -> int:
        # Another program's counts weigh together no more than the general frequencies do.
        scale = min(PRIOR_WORDS / max(sum(row[3] for row in rows), 1), 1.0) * (not forgotten)
        values = [
            {
                "head": head_of(text, reading),
                "reading": reading,
                "text": text,
                "picks": 0 if forgotten else picks,
                "count": picks * scale,
                "standing": UNPLACED if forgotten or len(text) == 1 else FIRST_PAGE,
                "forgotten": forgotten,
            }
            for text, reading, _, picks in rows
        ]
        return self._in_batches(
            lambda batch, db: db.executemany(_ADD_HABIT, batch).rowcount, values
        )

    def _in_batches(self, add: Callable[[list[Any], Connection], int], rows: list[Any]) -> int:
        starts = range(0, len(rows), ROWS_A_TRANSACTION)
        batches = (rows[start : start + ROWS_A_TRANSACTION] for start in starts)
        return sum(self._store.write(partial(add, batch)) for batch in batches)


def _add_plain(rows: list[Any], db: Connection) -> int:
    added = db.executemany(_ADD_PLAIN, rows).rowcount
    if added:
        stamp = int.from_bytes(os.urandom(7)) + 1
        db.execute("UPDATE counters SET value = ? WHERE name = 'imported'", [stamp])
    return added


def _shown(reading: str) -> str:
    return reading.lower()
