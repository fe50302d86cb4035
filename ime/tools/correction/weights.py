"""The log-odds that an edit is right, as a weighted sum of its figures.

`benchmarks/correction.py --fit` prints these tables.
"""

from __future__ import annotations

from collections.abc import Mapping

WORDS = {
    "after a surname": -0.65,
    "also alike": 1.46,
    "bias": -4.62,
    "breaks a word": 1.95,
    "doubled": -1.76,
    "further characters": -2.69,
    "gain": 0.51,
    "gain beyond 9": -0.26,
    "lead": 0.39,
    "makes a long word": 0.81,
    "missing": -3.79,
    "near sound": -1.51,
    "new characters": -0.16,
    "new recurs": 1.08,
    "new word": 0.17,
    "old recurs": -1.2,
    "old word": 0.34,
    "quoted": -0.68,
    "similar shape": -1.7,
    "slipped key": -3.66,
    "swapped": -0.21,
}
FILL = {
    "after a surname": -0.4,
    "also alike": 1.29,
    "bias": -1.34,
    "breaks a word": 1.79,
    "fill new": 0.4,
    "fill old": -0.15,
    "further characters": 0.54,
    "gain": 0.24,
    "gain beyond 9": -0.12,
    "lead": 0.64,
    "makes a long word": 0.65,
    "near sound": -0.27,
    "new characters": -0.09,
    "new recurs": 0.46,
    "new word": 0.03,
    "old recurs": -2.0,
    "old word": 0.29,
    "quoted": -1.12,
    "similar shape": 0.95,
    "slipped key": -0.7,
}
TEXT = {
    "after a surname": -0.53,
    "also alike": 1.21,
    "bias": -3.86,
    "breaks a word": 1.46,
    "doubled": -1.6,
    "further characters": -2.62,
    "gain": 0.11,
    "gain beyond 9": -0.01,
    "lead": 0.6,
    "makes a long word": 0.72,
    "missing": -3.38,
    "near sound": -1.42,
    "new characters": -0.1,
    "new recurs": 0.68,
    "new word": 0.13,
    "old recurs": -0.48,
    "old word": 0.26,
    "quoted": -0.63,
    "similar shape": -1.72,
    "slipped key": -2.95,
    "swapped": -0.49,
    "text gain": 0.46,
    "text gain beyond 6": -0.24,
}
FILL_AND_TEXT = {
    "after a surname": -0.42,
    "also alike": 1.26,
    "bias": -2.31,
    "breaks a word": 1.72,
    "fill new": 0.26,
    "fill old": -0.0,
    "further characters": -0.52,
    "gain": 0.08,
    "gain beyond 9": -0.01,
    "lead": 0.62,
    "makes a long word": 0.67,
    "near sound": -0.74,
    "new characters": -0.07,
    "new recurs": 0.63,
    "new word": 0.04,
    "old recurs": -1.88,
    "old word": 0.3,
    "quoted": -0.87,
    "similar shape": -0.15,
    "slipped key": -1.59,
    "text gain": 0.36,
    "text gain beyond 6": -0.2,
}
MISSING_WORDS = {
    "bias": -4.71,
    "gain": 0.39,
    "lead": 0.23,
    "makes a long word": 0.9,
    "new word": 0.26,
    "old word": -0.06,
}
MISSING_TEXT = {
    "bias": -3.27,
    "gain": 0.09,
    "lead": -0.1,
    "makes a long word": -0.17,
    "new word": -0.14,
    "old word": -0.13,
    "text gain": 0.24,
    "text gain beyond 6": 0.29,
}
# By the evidence used; each changes about 5% of clean sentences, or fewer.
THRESHOLDS = {"words": 0.67, "text": 0.74, "fill": 0.69}


def log_odds(weights: Mapping[str, float], figures: Mapping[str, float]) -> float:
    return sum(weights.get(name, 0.0) * value for name, value in figures.items())
