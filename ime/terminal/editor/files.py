"""Reading a file, saving it as it was written, and keeping text that could not be saved."""

from __future__ import annotations

import codecs
import contextlib
import errno
import hashlib
import os
import shutil
import stat
import tempfile

from ime.errors import InputError
from ime.home import data_directory
from ime.storage import Replacing

MAX_BYTES = 16 << 20
_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


class TextFile:
    """A file's text with plain line breaks. Saving restores its encoding, mark and breaks."""

    def __init__(self, path: str) -> None:
        self.path = path
        self._stamp = self._current_stamp()
        data = self._read()
        self._mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
        for encoding in [_MARKS[self._mark]] if self._mark else ["utf-8", "gb18030"]:
            with contextlib.suppress(UnicodeError):
                text = data[len(self._mark) :].decode(encoding)
                if "\0" not in text:
                    break
        else:
            raise InputError(f"{path} is not UTF-8, UTF-16 or GB18030 text")
        self._encoding = encoding
        # A file with both kinds of break keeps each as it is.
        self._newline = "\r\n" if 0 < text.count("\r\n") == text.count("\n") else "\n"
        self.text = text.replace(self._newline, "\n")

    def changed_elsewhere(self) -> bool:
        """Whether another program has written the file since the last time that this was asked."""
        known, self._stamp = self._stamp, self._current_stamp()
        return self._stamp not in (known, None)

    def save(self, text: str) -> None:
        data = self._mark + text.replace("\n", self._newline).encode(self._encoding)
        _replace(os.path.realpath(self.path), data)
        self.text = text
        self._stamp = self._current_stamp()

    def _current_stamp(self) -> tuple[int, int] | None:
        try:
            status = os.stat(self.path)
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size

    def _read(self) -> bytes:
        try:
            status = os.stat(self.path)
            if not stat.S_ISREG(status.st_mode):
                raise InputError(f"{self.path} is not a regular file")
            if status.st_size > MAX_BYTES:
                raise InputError(f"{self.path} is larger than the editor's {MAX_BYTES >> 20} MB")
            with open(self.path, "rb") as file:
                return file.read()
        except OSError as error:
            directory = os.path.dirname(os.path.abspath(self.path))
            if error.errno == errno.ENOENT and os.path.isdir(directory):
                return b""
            raise InputError(f"cannot open {self.path}: {error.strerror}") from error


def _replace(path: str, data: bytes) -> None:
    """Give `path` the new content all at once, with its old owner and permissions."""
    exists = os.path.exists(path)
    if exists and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "the file is read-only")
    with Replacing(path) as file:
        if exists:  # before the text is written, which may be private
            status = os.stat(path)
            with contextlib.suppress(PermissionError, AttributeError):  # Windows has no chown
                os.chown(file.name, status.st_uid, status.st_gid)
            shutil.copymode(path, file.name)
        file.write(data)


class Drafts:
    """Text that an editor still held when it was stopped, for one file or for none."""

    def __init__(self, path: str | None) -> None:
        self._directory = os.path.join(data_directory(), "drafts")
        self._prefix = "text-"
        if path is not None:
            digest = hashlib.sha256(os.fsencode(os.path.realpath(path))).hexdigest()
            self._prefix = f"file-{digest[:16]}-"

    def keep(self, text: str) -> str:
        """Write a draft that only its owner can read, and return its path."""
        os.makedirs(self._directory, mode=0o700, exist_ok=True)
        descriptor, path = tempfile.mkstemp(".txt", self._prefix, self._directory)
        with open(descriptor, "wb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(descriptor)
        return path

    def newest(self) -> str | None:
        names = os.listdir(self._directory) if os.path.isdir(self._directory) else []
        paths = [os.path.join(self._directory, n) for n in names if n.startswith(self._prefix)]
        return max(paths, key=os.path.getmtime, default=None)
