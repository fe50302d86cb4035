"""The user's SQLite database (docs/user-words.md). Any number of processes may share it."""

from __future__ import annotations

import _thread
import os
import sqlite3
import time

from ime.errors import ImeError
from ime.home import data_directory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, TypeVar

    Result = TypeVar("Result")

VERSION = 1
APPLICATION = 0x494D4555  # IMEU
PATIENCE = 10.0  # seconds to wait for another writer
SCHEMA = f"""
CREATE TABLE words (
    head TEXT, reading TEXT, text TEXT, picks INTEGER, count REAL, clock INTEGER,
    standing INTEGER, keys TEXT, forgotten INTEGER, PRIMARY KEY (head, reading, text)
) WITHOUT ROWID;
CREATE INDEX forgotten_words ON words (text) WHERE forgotten;
CREATE INDEX picked_keys ON words (keys) WHERE standing > 1;
CREATE TABLE imported (
    text TEXT, reading TEXT, weight REAL, picks INTEGER, PRIMARY KEY (text, reading)
) WITHOUT ROWID;
CREATE TABLE sequels (
    before TEXT, text TEXT, picks INTEGER, clock INTEGER, PRIMARY KEY (before, text)
) WITHOUT ROWID;
CREATE TABLE counters (name TEXT PRIMARY KEY, value INTEGER) WITHOUT ROWID;
INSERT INTO counters VALUES ('clock', 0), ('imported', 0), ('compiled', 0);
PRAGMA application_id = {APPLICATION};
PRAGMA user_version = {VERSION}
"""
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class StoreError(ImeError):
    """The store cannot be read or written just now."""


class Store:
    """Opens on first use, and is created on the first write. Threads may share one."""

    def __init__(self, notify: Callable[[str], None]) -> None:
        self.directory = data_directory()
        self.path = os.path.join(self.directory, "user.db")
        self._notify = notify
        self._lock = _thread.RLock()
        self._connection: sqlite3.Connection | None = None
        self._opened = 0, 0  # the process, and the file's inode
        self._openings = 0

    def rows(self, query: str, values: Sequence[Any] = ()) -> list[Any]:
        """No rows if there is no store yet."""
        return self._attempt(lambda db: db.execute(query, values).fetchall(), False) or []

    def counter(self, name: str) -> int:
        found = self.rows("SELECT value FROM counters WHERE name = ?", [name])
        return int(found[0][0]) if found else 0

    def version(self) -> tuple[int, list[Any]]:
        """A value that changes whenever another connection has written."""
        found = self.rows("PRAGMA data_version")
        return self._openings, found

    def write(self, change: Callable[[sqlite3.Connection], Result]) -> Result:
        """Run `change` as one transaction. Once this returns, killing the process loses nothing."""

        def transact(db: sqlite3.Connection) -> list[Result]:
            with db:
                db.execute("BEGIN IMMEDIATE")
                return [change(db)]

        return (self._attempt(transact, True) or [])[0]

    def _attempt(self, work: Callable[[sqlite3.Connection], Result], create: bool) -> Result | None:
        with self._lock:
            try:
                try:
                    db = self._open(create)
                    return work(db) if db else None
                except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
                    if not _is_damage(error):
                        raise
                    self._set_aside()
                    db = self._open(create)
                    return work(db) if db else None
            except (sqlite3.Error, OSError, UnicodeEncodeError) as error:
                reason = error.strerror if isinstance(error, OSError) else error
                raise StoreError(f"cannot use {self.path}: {reason}") from error

    def _identity(self) -> tuple[int, int]:
        try:
            return os.getpid(), os.stat(self.path).st_ino
        except FileNotFoundError:
            return os.getpid(), 0

    def _open(self, create: bool) -> sqlite3.Connection | None:
        # A forked child must not use its parent's connection, nor anyone a file that has moved.
        identity = self._identity()
        if identity != self._opened:
            self._close()
        if self._connection is None and (create or identity[1]):
            if not identity[1]:
                os.makedirs(self.directory, 0o700, exist_ok=True)
                _create_private(self.path)
            self._opened = self._identity()
            db = sqlite3.connect(self.path, PATIENCE, isolation_level=None, check_same_thread=False)
            try:
                self._prepare(db)
            except BaseException:
                db.close()
                raise
            self._connection = db
            self._openings += 1
        return self._connection

    def _close(self) -> None:
        if self._connection is not None and self._opened[0] == os.getpid():
            self._connection.close()
        elif self._connection is not None:
            _INHERITED.append(self._connection)
        self._connection = None

    def _prepare(self, db: sqlite3.Connection) -> None:
        db.execute("PRAGMA synchronous = NORMAL")
        db.execute("PRAGMA secure_delete = ON")  # what is undone leaves no trace in the file
        if self._is_blank(db):
            _enter_wal_mode(db)
            with db:
                db.execute("BEGIN IMMEDIATE")
                for statement in SCHEMA.split(";") if self._is_blank(db) else ():
                    db.execute(statement)

    def _is_blank(self, db: sqlite3.Connection) -> bool:
        application, version, tables = db.execute(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if tables and application != APPLICATION:
            raise sqlite3.DatabaseError("not a store")
        if version > VERSION:
            raise StoreError(
                f"{self.path} has version {version}, but this release reads version {VERSION}"
            )
        return not tables

    def _set_aside(self) -> None:
        self._close()
        if self._identity() != self._opened:
            return  # another process has done it
        stamp = time.strftime("%Y%m%d-%H%M%S")
        aside = f"{self.path}.damaged-{stamp}-{os.urandom(3).hex()}"
        for suffix in "-wal", "-shm", "":
            try:  # noqa: SIM105, as contextlib is slow to import
                os.rename(self.path + suffix, aside + suffix)
            except FileNotFoundError:
                pass
        self._openings += 1
        self._notify(f"your word store was damaged and has been set aside as {aside}")


# Closing a connection that came through a fork would disturb the parent's locks.
_INHERITED: list[sqlite3.Connection] = []


def _is_damage(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", None)
    if code is None:  # ours, or text that cannot be decoded
        return not isinstance(error, sqlite3.ProgrammingError)
    return code & 0xFF in _DAMAGE


def _create_private(path: str) -> None:
    try:  # noqa: SIM105
        os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
    except FileExistsError:
        pass


def _enter_wal_mode(db: sqlite3.Connection) -> None:
    """SQLite does not wait for a process that is doing the same."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.005)
