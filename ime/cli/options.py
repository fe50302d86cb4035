"""Options that several commands share."""

from __future__ import annotations

import argparse

from ime.data import MODELS
from ime.engine import DEFAULT_MODEL, Engine
from ime.scoring.loading import load_scorer


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def add_engine_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--model",
        default=DEFAULT_MODEL,
        help=f"{', '.join(MODELS)} or the path of a trained model (default: %(default)s)",
    )
    parser.add_argument(
        "--alone", action="store_true", help="search with the network, without the word model"
    )
    parser.add_argument("--lexicon", metavar="FILE", help="a lexicon made by `ime build`")


def open_engine(options: argparse.Namespace) -> Engine:
    model = load_scorer(options.model) if options.alone else options.model
    return Engine(model, lexicon=options.lexicon)
