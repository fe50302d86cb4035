"""What the actions of `ime lm` share."""

from __future__ import annotations

import argparse
import math
import sys
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path

from ime.cli.output import printable
from ime.data import MODELS
from ime.errors import InputError
from ime.textfiles import read_blocks

MODEL_HELP = f"{', '.join(MODELS)}, or the path of a trained model or ARPA file"


def add_model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", default="ngram", help=f"{MODEL_HELP} (default: %(default)s)")


def add_reading_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="text files (default: standard input)"
    )
    add_model(parser)
    parser.add_argument(
        "--segment",
        action="store_true",
        help="split the text into the words of a model that expects it split already",
    )
    parser.add_argument(
        "--masked", action="store_true", help="hide each character from a transformer in turn"
    )
    parser.add_argument("--json", action="store_true", help="write JSON; infinity is null")


def numbers(text: str) -> list[float]:
    try:
        return [float(item) for item in text.split(",")]
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not numbers between commas") from None


def lines_of(files: Iterable[str | Path]) -> Iterator[str]:
    return chain.from_iterable(chain.from_iterable(map(read_blocks, files)))


def check_output(output: Path, inputs: Iterable[str | Path], role: str) -> None:
    if output.is_dir() or not output.parent.is_dir():
        raise InputError(f"cannot write {output}: name a file in a folder that exists")
    if output.exists() and not output.is_file():
        raise InputError(f"cannot write {output}: it is not an ordinary file")
    if output.exists() and any(Path(path).exists() and output.samefile(path) for path in inputs):
        raise InputError(f"{output} is {role}: name another output")


def finite(fields: Mapping[str, object]) -> dict[str, object]:
    """JSON has no infinity."""
    return {
        name: None if isinstance(value, float) and not math.isfinite(value) else value
        for name, value in fields.items()
    }


def notify(notice: str) -> None:
    print(f"ime: {printable(notice)}", file=sys.stderr)
