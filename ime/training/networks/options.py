"""What a training run can be told, and the defaults for whatever it is not."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

# Small enough to train from nothing on a CPU.
DEFAULT_SHAPES: Mapping[str, Mapping[str, int]] = {
    "transformer": {"width": 128, "layers": 4},
    "lstm": {"width": 128, "hidden": 256, "layers": 1},
    "fnn": {"width": 64, "hidden": 256, "history": 5},
}
DEFAULT_CHARACTERS = 8192
# Going half the way back undoes most of the forgetting, and less of the learning.
DEFAULT_STRENGTH = 0.5


@dataclass(frozen=True)
class Defaults:
    rows: int
    learning_rate: float
    passes: int  # over the text, within the next two bounds
    fewest_steps: int
    most_steps: int


FROM_NOTHING = Defaults(rows=8, learning_rate=2.5e-3, passes=3, fewest_steps=100, most_steps=5000)
ADAPTING = Defaults(rows=4, learning_rate=1e-4, passes=2, fewest_steps=20, most_steps=80)
# At higher rates the noise of such small batches costs the transformer more than it learns.
ADAPTING_TRANSFORMER = replace(ADAPTING, learning_rate=2e-5)


@dataclass(frozen=True)
class Options:
    """The options of `ime lm train` for a network; None asks for the default."""

    architecture: str | None = None
    init: str | None = None
    strength: float | None = None
    shape: Mapping[str, int] = field(default_factory=dict)
    characters: int | None = None
    mix: Mapping[str, float] = field(default_factory=dict)
    steps: int | None = None
    rows: int | None = None
    learning_rate: float | None = None
    optimiser: str | None = None
    seed: int = 0
    device: str | None = None
    resume: bool = False
