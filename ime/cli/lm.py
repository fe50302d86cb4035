"""`ime lm`."""

from __future__ import annotations

import argparse
from pathlib import Path

from ime.cli import train_network
from ime.cli.options import positive
from ime.cli.progress import stages
from ime.errors import InputError
from ime.textfiles import read_lines
from ime.training.corpus import corpus_files
from ime.training.model import train
from ime.training.ngram import Settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True)
    train = actions.add_parser(
        "train",
        help="train a model on text",
        description="Train a model that `--model PATH` runs.",
        epilog="example: ime lm train notes/ -o notes.ime",
    )
    train.add_argument("corpus", nargs="+", metavar="CORPUS", help="text files, or folders of them")
    train.add_argument("-o", "--output", required=True, type=Path, metavar="MODEL")
    train.add_argument(
        "--kind",
        choices=["ngram", "lstm", "transformer", "fnn"],
        help="default: ngram, or that of --init",
    )
    add_ngram_options(train)
    train_network.add_arguments(train)


def add_ngram_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("n-gram models")
    defaults = Settings()
    group.add_argument(
        "--order",
        type=int,
        choices=range(1, 7),
        default=defaults.order,
        help="default: %(default)s",
    )
    group.add_argument(
        "--ngrams",
        type=positive,
        default=defaults.ngrams,
        metavar="N",
        help="prune to this many word n-grams (default: %(default)s)",
    )
    group.add_argument(
        "--classes",
        type=int,
        choices=[0, *(2**power for power in range(5, 13))],
        default=defaults.classes,
        metavar="N",
        help="word classes: a power of two from 32 to 4096, or 0 (default: %(default)s)",
    )


def ngram_settings(options: argparse.Namespace) -> Settings:
    return Settings(options.order, options.ngrams, options.classes)


def run(options: argparse.Namespace) -> None:
    files = corpus_files(options.corpus)
    output = options.output
    if output.is_dir() or not output.parent.is_dir():
        raise InputError(f"cannot write {output}: name a file in a folder that exists")
    if output.exists() and any(map(output.samefile, files)):
        raise InputError(f"{output} is part of the corpus: name another output")
    if options.kind != "ngram" and (options.kind or options.init):
        train_network.run(options)
        return
    if stray := train_network.given_options(options):
        raise InputError(f"{stray[0]} is for networks: give --kind lstm, transformer or fnn")
    settings = ngram_settings(options)
    with stages(2 + settings.stages) as announce:
        train(
            (line for file in files for line in read_lines(file)),
            output,
            order=settings.order,
            ngrams=settings.ngrams,
            classes=settings.classes,
            quantise=True,
            announce=announce,
        )
