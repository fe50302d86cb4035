"""Turn a safetensors checkpoint and its vocabulary into a model file."""

from __future__ import annotations

import argparse
import json
from pathlib import Path

from safetensors import safe_open

from ime.scoring.networks.vocabulary import Vocabulary
from ime.training.networks.export import Blueprint, write_network
from ime.training.networks.inventory import Inventory

SHAPE_NAMES = {"transformer": ("width", "layers"), "lstm": ("width", "hidden", "layers")}


def import_checkpoint(checkpoint: Path, vocabulary: Path, output: Path) -> None:
    """The checkpoint's int8 matrices have their row scales in NAME.scale."""
    saved = json.loads(vocabulary.read_text("utf-8"))
    tokens = Vocabulary(saved["chars"], saved["syllables"], saved["initials"])
    with safe_open(checkpoint, "numpy") as file:
        config = json.loads(file.metadata()["config"])
        tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
    weights = {
        name: tensor * tensors.get(f"{name}.scale", 1)
        for name, tensor in tensors.items()
        if not name.endswith(".scale")
    }
    # The checkpoint's shape begins with two vocabulary sizes.
    shape = dict(zip(SHAPE_NAMES[config["kind"]], config["shape"][2:], strict=True))
    inventory = Inventory(tokens, saved["counts"], saved["readings"])
    write_network(output, Blueprint(config["kind"], shape, inventory), weights)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for argument in ("checkpoint", "vocabulary", "output"):
        parser.add_argument(argument, type=Path)
    import_checkpoint(**vars(parser.parse_args()))
