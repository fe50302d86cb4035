from __future__ import annotations

import argparse
from collections.abc import Callable
from functools import cache
from pathlib import Path

import pytest

from ime.cli import train_network
from ime.scoring.networks import Transformer
from ime.scoring.networks.file import NetworkFile

MODELS = Path(__file__).parents[2] / "models"
TEXT = "今天天气很好，我们去公园散步。\n明天可能下雨，记得带伞。\n他用 Python 写了一个输入法。\n"
TINY = {
    "transformer": "--width 64 --layers 2",
    "lstm": "--width 16 --hidden 32 --layers 2",
    "fnn": "--width 16 --hidden 32 --history 3",
}


@pytest.fixture(scope="session")
def shipped_models() -> Path:
    return MODELS


@pytest.fixture(scope="session")
def transformer() -> Transformer:
    return Transformer(NetworkFile(MODELS / "transformer.ime"))


@pytest.fixture(scope="session")
def tiny_corpus(tmp_path_factory: pytest.TempPathFactory) -> Path:
    path = tmp_path_factory.mktemp("corpus") / "notes.txt"
    path.write_text(TEXT, "utf-8")
    return path


@pytest.fixture(scope="session")
def train(tiny_corpus: Path) -> Callable[..., Path]:
    """Run the command with a string of options; `kind` adds those of a tiny new network."""
    pytest.importorskip("torch").set_num_threads(1)

    def run(output: Path, options: str = "", kind: str = "", corpus: Path = tiny_corpus) -> Path:
        parser = argparse.ArgumentParser()
        parser.add_argument("--kind")
        train_network.add_arguments(parser)
        parser.set_defaults(corpus=[corpus], output=output, device="cpu", rows=2)
        if kind:
            options = f"--kind {kind} {TINY[kind]} --characters 99 --learning-rate 0.01 {options}"
        train_network.run(parser.parse_args(options.split()))
        return output

    return run


@pytest.fixture(scope="session")
def tiny_model(
    train: Callable[..., Path], tmp_path_factory: pytest.TempPathFactory
) -> Callable[[str], Path]:
    folder = tmp_path_factory.mktemp("models")
    return cache(lambda kind: train(folder / f"{kind}.ime", "--steps 80", kind))
