"""What the text tools' commands share: their options, and one line out for each line in."""

from __future__ import annotations

import argparse
import os
import sys

from ime.data import MODELS
from ime.errors import InputError
from ime.escaping import printable_lines
from ime.textfiles import STANDARD_INPUT, read_blocks, source_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

    # Text, or the fields of a JSON object.
    Answer = str | Mapping[str, object]

LINES_A_BATCH = 64
# JSON allows these bare, but terminals and some readers of lines act on them.
_JSON_ESCAPES = {code: f"\\u{code:04x}" for code in [*range(0x7F, 0xA0), 0x2028, 0x2029]}


def add_line_options(
    parser: argparse.ArgumentParser, model: str | None, labelled: str = ""
) -> argparse.Action:
    """Adds FILE..., which it returns, --json, --model, and --eval for files of this shape."""
    files = parser.add_argument(
        "files", nargs="*", metavar="FILE", help="text files (default: standard input)"
    )
    parser.add_argument(
        "--json", action="store_true", help="write a JSON object a line, with offsets and scores"
    )
    if model:
        parser.add_argument(
            "--model",
            default=model,
            help=f"{', '.join(MODELS)} or the path of a trained model (default: %(default)s)",
        )
    if labelled:
        parser.add_argument(
            "--eval", action="store_true", help=f"score the tool on the files: {labelled}"
        )
    return files


def input_files(files: Sequence[str]) -> Sequence[str]:
    """The files, or standard input. A misspelt name is refused before anything is written."""
    for path in files:
        if path != STANDARD_INPUT and not os.path.exists(path):
            raise InputError(f"cannot read {path}: no such file; text goes on standard input")
    return files or [STANDARD_INPUT]


def map_lines(files: Sequence[str], answer: Callable[[str], Answer]) -> None:
    """Writes the answer to each line as the lines arrive."""
    map_batches(files, lambda lines: map(answer, lines))


def map_batches(files: Sequence[str], answer: Callable[[list[str]], Iterable[Answer]]) -> None:
    """`map_lines` for tools that answer several lines at once.

    An `InputError` is blamed on the first line without an answer.
    """
    for path in input_files(files):
        written = 0
        for lines in _batches(path):
            answers: list[Answer] = []
            try:
                for one in answer(lines):
                    answers.append(one)
            except InputError as error:
                number = written + len(answers) + 1
                raise InputError(f"{source_name(path)}, line {number}: {error}") from None
            finally:
                write_lines(answers)
            written += len(lines)


def write_lines(answers: Iterable[Answer]) -> None:
    """Files and pipes get the text exactly; a terminal gets control characters spelled out."""
    terminal = sys.stdout.isatty()
    for answer in answers:
        if not isinstance(answer, str):
            answer = _json_line(answer)
        elif terminal:
            answer = printable_lines(answer)
        sys.stdout.write(answer + "\n")
    sys.stdout.flush()


def write_report(figures: Mapping[str, object], as_json: bool) -> None:
    """The result of --eval: a name and a figure a line, or one JSON object."""
    rows = (
        f"{name}\t{value:.2f}" if isinstance(value, float) else f"{name}\t{value}"
        for name, value in figures.items()
    )
    write_lines([figures] if as_json else rows)


def _batches(path: str) -> Iterator[list[str]]:
    for lines in read_blocks(path):
        for start in range(0, len(lines), LINES_A_BATCH):
            yield lines[start : start + LINES_A_BATCH]


def _json_line(fields: Mapping[str, object]) -> str:
    import json

    return json.dumps(fields, ensure_ascii=False).translate(_JSON_ESCAPES)
