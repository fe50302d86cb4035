"""The log-odds that an edit is right, as a weighted sum of its figures.

`benchmarks/correction.py --fit` prints these tables.
"""

from __future__ import annotations

from collections.abc import Mapping

WORDS = {
    "after a surname": -0.64,
    "also alike": 1.51,
    "bias": -4.68,
    "breaks a word": 1.78,
    "doubled": -1.11,
    "further characters": -2.72,
    "gain": 0.51,
    "gain beyond 9": -0.23,
    "lead": 0.38,
    "makes a long word": 0.76,
    "missing": -2.89,
    "near sound": -1.51,
    "new characters": -0.17,
    "new recurs": 1.09,
    "new word": 0.17,
    "old recurs": -0.96,
    "old word": 0.32,
    "similar shape": -1.24,
    "slipped key": -3.6,
    "swapped": 0.48,
}
FILL = {
    "after a surname": -0.25,
    "also alike": 1.4,
    "bias": -1.96,
    "breaks a word": 1.59,
    "fill new": 0.33,
    "fill old": -0.18,
    "further characters": -0.06,
    "gain": 0.28,
    "gain beyond 9": -0.15,
    "lead": 0.51,
    "makes a long word": 0.71,
    "near sound": -0.31,
    "new characters": -0.12,
    "new recurs": 0.69,
    "new word": 0.08,
    "old recurs": -1.64,
    "old word": 0.24,
    "similar shape": 0.91,
    "slipped key": -0.98,
    "swapped": 7.52,
}
TEXT = {
    "after a surname": -0.51,
    "also alike": 1.35,
    "bias": -4.18,
    "breaks a word": 1.37,
    "doubled": -1.13,
    "further characters": -2.67,
    "gain": 0.13,
    "gain beyond 9": -0.04,
    "lead": 0.53,
    "makes a long word": 0.76,
    "missing": -2.65,
    "near sound": -1.38,
    "new characters": -0.13,
    "new recurs": 0.76,
    "new word": 0.15,
    "old recurs": -0.23,
    "old word": 0.26,
    "similar shape": -1.41,
    "slipped key": -3.01,
    "swapped": 0.13,
    "text gain": 0.45,
    "text gain beyond 6": -0.22,
}
FILL_AND_TEXT = {
    "after a surname": -0.43,
    "also alike": 1.37,
    "bias": -2.93,
    "breaks a word": 1.41,
    "doubled": -1.17,
    "fill new": 0.21,
    "fill old": 0.04,
    "further characters": -1.11,
    "gain": 0.12,
    "gain beyond 9": -0.04,
    "lead": 0.49,
    "makes a long word": 0.66,
    "missing": -2.72,
    "near sound": -0.87,
    "new characters": -0.11,
    "new recurs": 0.54,
    "new word": 0.1,
    "old recurs": -0.09,
    "old word": 0.25,
    "similar shape": -0.31,
    "slipped key": -1.99,
    "swapped": 4.46,
    "text gain": 0.36,
    "text gain beyond 6": -0.16,
}
THRESHOLDS = {"words": 0.6, "text": 0.6, "fill": 0.6}


def log_odds(weights: Mapping[str, float], figures: Mapping[str, float]) -> float:
    return sum(weights.get(name, 0.0) * value for name, value in figures.items())
