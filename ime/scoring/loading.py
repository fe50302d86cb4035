"""From a model's name or path to its scorer."""

from __future__ import annotations

import os

from ime.damage import naming_damage
from ime.data import MODELS, model_path
from ime.errors import ModelError
from ime.scoring.formats import MIXTURE_KIND, NETWORK_KIND, VERSIONS
from ime.scoring.ngram import NgramScorer
from ime.scoring.scorer import Scorer
from ime.storage import MAGIC, ArrayFile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

HEAD_BYTES = 1 << 16


@naming_damage
def load_scorer(model: str | os.PathLike[str]) -> Scorer:
    """The one model that a name or path stands for: a network comes without the word model."""
    return scorer_of(open_model(model))


def load_for_search(model: str | os.PathLike[str]) -> tuple[Scorer, str | None]:
    """The scorer that searches, and the path of the network that refines, if any.

    The shipped word model searches in place of a network, also within a mixture.
    """
    networks: list[str] = []

    def stand_in(path: str) -> Scorer:
        networks.append(path)
        return load_scorer("ngram")

    scorer = scorer_of(open_model(model), stand_in)
    if len(set(networks)) > 1:
        raise ModelError(f"{os.fspath(model)} mixes several networks, and only one can refine")
    return scorer, networks[0] if networks else None


def open_model(model: str | os.PathLike[str]) -> ArrayFile:
    """A model's container. An ARPA file is converted in memory."""
    if model not in MODELS and not os.path.exists(model):
        names = ", ".join(MODELS)
        raise ModelError(f"no model {os.fspath(model)!r}: name a file or one of {names}")
    path = model_path(os.fspath(model))
    if model not in MODELS and _is_arpa(path):
        from ime.training.arpa.reading import read_arpa

        return read_arpa(path)
    return ArrayFile(path, VERSIONS)


def _load_network(path: str) -> Scorer:
    from ime.scoring.networks import load_network

    return load_network(path)


def scorer_of(file: ArrayFile, network: Callable[[str], Scorer] = _load_network) -> Scorer:
    if file.kind == NETWORK_KIND:
        return network(file.path)
    if file.kind == MIXTURE_KIND:
        from ime.scoring.mixture import MixtureScorer

        parts, weights = mixture_parts(file), list(file.floats("weights"))
        file.require(len(parts) == len(weights) and min(weights, default=-1) >= 0, "weights")
        return MixtureScorer([scorer_of(part, network) for part in parts], weights)
    scorer = NgramScorer(file)
    if scorer.settings["direction"] == "forward":
        return scorer
    from ime.scoring.reverse import ReverseScorer

    return ReverseScorer(scorer)


def mixture_parts(file: ArrayFile) -> list[ArrayFile]:
    """A mixture holds its n-gram models, and names the shipped models and the networks."""
    parts = []
    for place, name in enumerate(file.text("models").split("\n")):
        if not name:
            parts.append(ArrayFile(file.path, VERSIONS, file.array(f"model {place}", "B")))
        elif name in MODELS:
            parts.append(open_model(name))
        else:
            path = os.path.join(os.path.dirname(file.path), name)
            if not os.path.isfile(path):
                raise ModelError(f"{file.path} mixes in the network {path}, which is missing")
            parts.append(ArrayFile(path, {NETWORK_KIND: VERSIONS[NETWORK_KIND]}))
    return parts


def _is_arpa(path: str) -> bool:
    if not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        head = file.read(HEAD_BYTES)
    named = path.lower().endswith((".arpa", ".gz"))
    # The zeros are those of UTF-16.
    return not head.startswith(MAGIC) and (named or b"\\data\\" in head.replace(b"\0", b""))
