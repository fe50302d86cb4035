"""The container of lexicon and model files: named arrays, memory-mapped (docs/formats.md)."""

from __future__ import annotations

import mmap
import os
import struct

from ime.errors import ModelError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping
    from typing import Any, BinaryIO

MAGIC = b"\x89IME\r\n\x1a\n"
HEADER = struct.Struct("<8s16sIIQ")  # magic, kind, version, number of arrays, file length
ENTRY = struct.Struct("<47scQQ")  # name, struct type code, offset, bytes
ALIGNMENT = 64
BLOCK_ITEMS = 1 << 21


def _map(path: str) -> mmap.mmap | bytes:
    try:
        with open(path, "rb") as file:
            return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) if file.read(1) else b""
    except OSError as error:
        raise ModelError(f"cannot open {path}: {error.strerror}") from error


class ArrayFile:
    """An open container. `versions` maps each acceptable kind to the versions this code reads.

    With `content`, the container is those bytes, and `path` only names it in messages.
    """

    def __init__(
        self,
        path: str | os.PathLike[str],
        versions: Mapping[str, int | tuple[int, ...]],
        content: bytes | memoryview | None = None,
    ) -> None:
        self.path = os.fspath(path)
        wanted = " or ".join(versions)
        self._bytes = memoryview(_map(self.path) if content is None else content)
        header = bytes(self._bytes[: HEADER.size])
        if not header or not MAGIC.startswith(header[: len(MAGIC)]):
            raise ModelError(f"{self.path} is not an ime {wanted} file")
        if len(header) < HEADER.size:
            raise ModelError(f"{self.path} is truncated: it ends inside its header")
        _, kind, version, count, length = HEADER.unpack(header)
        self.kind: str = kind.rstrip(b"\0").decode("ascii", "replace")
        self.version: int = version
        if self.kind not in versions:
            raise ModelError(f"{self.path} is an ime {self.kind!r} file; expected {wanted}")
        known = versions[self.kind]
        known = (known,) if isinstance(known, int) else known
        if version not in known:
            raise ModelError(
                f"{self.path} has format version {version}, "
                f"but this release of ime reads version {' or '.join(map(str, known))}"
            )
        if len(self._bytes) != length:
            fault = "is truncated" if len(self._bytes) < length else "has extra bytes"
            raise ModelError(f"{self.path} {fault}: {len(self._bytes):,} bytes, not {length:,}")
        table_end = HEADER.size + count * ENTRY.size
        self.require(table_end <= length, "its table of arrays")
        self._entries = {
            name.rstrip(b"\0").decode("ascii", "replace"): entry
            for name, *entry in ENTRY.iter_unpack(self._bytes[HEADER.size : table_end])
        }

    @property
    def content(self) -> memoryview:
        return self._bytes

    def __contains__(self, name: str) -> bool:
        return name in self._entries

    def floats(self, name: str, code: str = "d") -> memoryview[float]:
        view: Any = self.array(name, code)
        floats: memoryview[float] = view
        return floats

    def array(self, name: str, code: str) -> memoryview[int]:
        """The array `name`, whose items must have the `struct` type `code`."""
        self.require(name in self._entries, name)
        stored, offset, size = self._entries[name]
        self.require(
            stored == code.encode()
            and offset % ALIGNMENT == 0
            and offset + size <= len(self._bytes)
            and size % struct.calcsize(code) == 0,
            name,
        )
        view: Any = self._bytes[offset : offset + size]
        cast: memoryview[int] = view.cast(code)
        return cast

    def text(self, name: str) -> str:
        return str(self.array(name, "B"), "utf-8", "replace")

    def require(self, condition: bool, part: str) -> None:
        if not condition:
            raise ModelError(f"{self.path} is damaged: {part} cannot be read")


class Replacing:
    """`with Replacing(path) as file`: `path` keeps its old content until the new is whole.

    A link is followed. A pipe or a device cannot be replaced, so it is written to directly.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._direct = os.path.exists(path) and not os.path.isfile(path)
        self._path = os.fspath(path) if self._direct else os.path.realpath(path)
        self._partial = f"{self._path}.{os.getpid()}.partial"

    def __enter__(self) -> BinaryIO:
        self._file = open(self._path if self._direct else self._partial, "wb")
        return self._file

    def __exit__(self, failure: object, *details: object) -> None:
        try:
            with self._file:
                if failure is not None or self._direct:
                    return
                self._file.flush()
                os.fsync(self._file.fileno())
            os.replace(self._partial, self._path)
        finally:
            if os.path.exists(self._partial):
                os.remove(self._partial)


def write_arrays(
    path: str | os.PathLike[str], kind: str, version: int, arrays: Mapping[str, Any]
) -> None:
    """Write flat buffers and strings; `path` keeps its old content until the new is whole."""
    with Replacing(path) as file:
        file.writelines(container_blocks(kind, version, arrays))


def container_blocks(kind: str, version: int, arrays: Mapping[str, Any]) -> Iterator[Any]:
    """The bytes of a container, in blocks."""
    views = {
        name: memoryview(data.encode() if isinstance(data, str) else data)
        for name, data in arrays.items()
    }
    table, gaps = [], []
    length = HEADER.size + len(views) * ENTRY.size
    for name, view in views.items():
        gaps.append(-length % ALIGNMENT)
        length += gaps[-1]
        table.append(ENTRY.pack(name.encode(), view.format.encode(), length, view.nbytes))
        length += view.nbytes
    yield HEADER.pack(MAGIC, kind.encode(), version, len(views), length) + b"".join(table)
    for gap, view in zip(gaps, views.values(), strict=True):
        yield bytes(gap)
        for start in range(0, len(view), BLOCK_ITEMS):
            yield view[start : start + BLOCK_ITEMS]
