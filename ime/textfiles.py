"""Reading text as people save it: UTF-8, UTF-16 or GB18030, with any line ending; also .gz."""

from __future__ import annotations

import codecs
import io
import os
import zlib
from itertools import chain

from ime.errors import InputError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

ENCODINGS = ["utf_8", "utf_16", "gb18030"]
BLOCK_BYTES = 1 << 16
STANDARD_INPUT = "-"
BOM = "\ufeff"


def source_name(path: str | os.PathLike[str]) -> str:
    return "standard input" if path == STANDARD_INPUT else os.fspath(path)


def read_lines(path: str | os.PathLike[str]) -> Iterator[str]:
    """The lines of a file, or of standard input for "-", without their endings."""
    for lines in read_blocks(path):
        yield from lines


def lines_of(paths: Iterable[str | os.PathLike[str]]) -> Iterator[str]:
    """The lines of several files in turn."""
    return chain.from_iterable(chain.from_iterable(map(read_blocks, paths)))


def data_lines(path: str | os.PathLike[str]) -> Iterator[tuple[int, str]]:
    """The numbered lines of an editable table, in half-width letters and without comments."""
    import unicodedata

    for number, line in enumerate(read_lines(path), 1):
        if text := unicodedata.normalize("NFKC", line).partition("#")[0].strip():
            yield number, text


def read_blocks(path: str | os.PathLike[str]) -> Iterator[list[str]]:
    """The lines in groups, each yielded as soon as it has arrived."""
    pending: list[str] = []
    count = 0
    try:
        piped = path == STANDARD_INPUT
        with open(0 if piped else path, "rb", closefd=not piped) as file:
            for text in _decode(_unzipped(file) if str(path).endswith(".gz") else file):
                if not count and "\n\0" in text:
                    raise InputError(
                        f"{source_name(path)} is not text, or is UTF-16 without a byte-order "
                        "mark: save it as UTF-8"
                    )
                *lines, rest = text.split("\n")
                if lines:
                    lines[0] = "".join(pending) + lines[0]
                    pending.clear()
                    count += len(lines)
                    # Files that were joined keep their marks.
                    marked = BOM in text or BOM in lines[0]
                    yield [line.removeprefix(BOM) for line in lines] if marked else lines
                pending.append(rest)
    except OSError as error:
        raise InputError(f"cannot read {source_name(path)}: {error.strerror or error}") from error
    except (EOFError, zlib.error) as error:
        raise InputError(f"{source_name(path)} is damaged after line {count}: {error}") from error
    except UnicodeError as error:
        raise InputError(
            f"{source_name(path)} is not UTF-8, UTF-16 or GB18030 text at or after line {count + 1}"
        ) from error
    if last := "".join(pending).removeprefix(BOM):
        yield [last]


def _unzipped(file: Any) -> Any:
    import gzip

    return gzip.open(file)


def _decode(file: Any) -> Iterator[str]:
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    decoder = None
    while block := file.read1(BLOCK_BYTES):
        # ASCII says nothing about the encoding of what follows it.
        if decoder is None and not block.isascii():
            if not block.endswith(b"\n"):
                block += file.readline()
            decoder = codecs.getincrementaldecoder(_encoding(block))()
        yield newlines.decode(decoder.decode(block) if decoder else block.decode())
    yield newlines.decode(decoder.decode(b"", final=True) if decoder else "", final=True)


def _encoding(head: bytes) -> str:
    from charset_normalizer import from_bytes

    # A head cut after the first byte of a UTF-16 line break has an odd length.
    whole = head[:-1] if len(head) % 2 and head.endswith(b"\n") else head
    # A line of keys is too short to judge by how natural it looks: the first that fits wins.
    matches = from_bytes(whole, cp_isolation=ENCODINGS, threshold=float("inf"))
    if not matches:
        raise UnicodeError
    encoding = min((match.encoding for match in matches), key=ENCODINGS.index)
    return "utf_8_sig" if encoding == "utf_8" else encoding
