"""The container of lexicon and model files: named arrays, memory-mapped (docs/formats.md)."""

from __future__ import annotations

import mmap
import os
import struct

from ime.errors import ModelError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

MAGIC = b"\x89IME\r\n\x1a\n"
HEADER = struct.Struct("<8s16sIIQ")  # magic, kind, version, number of arrays, file length
ENTRY = struct.Struct("<47scQQ")  # name, struct type code, offset, bytes
ALIGNMENT = 64


class ArrayFile:
    """An open container. `versions` maps each acceptable kind to the version this code reads."""

    def __init__(self, path: str | os.PathLike[str], versions: Mapping[str, int]) -> None:
        self.path = os.fspath(path)
        wanted = " or ".join(versions)
        try:
            with open(path, "rb") as file:
                header = file.read(HEADER.size)
                if not header or not MAGIC.startswith(header[: len(MAGIC)]):
                    raise ModelError(f"{self.path} is not an ime {wanted} file")
                if len(header) < HEADER.size:
                    raise ModelError(f"{self.path} is truncated: it ends inside its header")
                self._bytes = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        except OSError as error:
            raise ModelError(f"cannot open {self.path}: {error.strerror}") from error
        _, kind, version, count, length = HEADER.unpack(header)
        self.kind: str = kind.rstrip(b"\0").decode("ascii", "replace")
        if self.kind not in versions:
            raise ModelError(f"{self.path} is an ime {self.kind!r} file; expected {wanted}")
        if version != versions[self.kind]:
            raise ModelError(
                f"{self.path} has format version {version}, "
                f"but this release of ime reads version {versions[self.kind]}"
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

    def __contains__(self, name: str) -> bool:
        return name in self._entries

    def floats(self, name: str) -> memoryview[float]:
        view: Any = self.array(name, "d")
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


def write_arrays(
    path: str | os.PathLike[str], kind: str, version: int, arrays: Mapping[str, Any]
) -> None:
    """Write flat buffers and strings; `path` keeps its old content until the new is whole."""
    views = {
        name: memoryview(data.encode() if isinstance(data, str) else data)
        for name, data in arrays.items()
    }
    table, offsets = [], []
    length = HEADER.size + len(views) * ENTRY.size
    for name, view in views.items():
        offsets.append(length + -length % ALIGNMENT)
        table.append(ENTRY.pack(name.encode(), view.format.encode(), offsets[-1], view.nbytes))
        length = offsets[-1] + view.nbytes
    partial = f"{os.fspath(path)}.{os.getpid()}.partial"
    try:
        with open(partial, "wb") as file:
            file.write(HEADER.pack(MAGIC, kind.encode(), version, len(views), length))
            file.writelines(table)
            for offset, view in zip(offsets, views.values(), strict=True):
                file.write(bytes(offset - file.tell()))
                file.write(view)
            file.flush()
            os.fsync(file.fileno())
        os.replace(partial, path)
    finally:
        if os.path.exists(partial):
            os.remove(partial)
