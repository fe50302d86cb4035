"""Precision, recall and F1, in per cent."""

from __future__ import annotations

from collections.abc import Set
from dataclasses import dataclass


@dataclass
class Tally:
    right: int = 0
    found: int = 0
    wanted: int = 0

    def add(self, found: Set[object], wanted: Set[object]) -> None:
        self.right += len(found & wanted)
        self.found += len(found)
        self.wanted += len(wanted)

    @property
    def f1(self) -> float:
        return 200 * self.right / max(self.found + self.wanted, 1)

    def figures(self, prefix: str = "") -> dict[str, float]:
        return {
            f"{prefix}precision": 100 * self.right / max(self.found, 1),
            f"{prefix}recall": 100 * self.right / max(self.wanted, 1),
            f"{prefix}f1": self.f1,
        }
