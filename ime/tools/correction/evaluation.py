"""Scoring a corrector on pairs of a text as typed and as meant."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence

from ime.evaluation.tally import Tally


def evaluate(correct: Callable[[str], str], pairs: Sequence[tuple[str, str]]) -> dict[str, float]:
    """Strict sentence figures, in per cent: a changed sentence counts only if it is all right."""
    began = time.process_time()
    outputs = [correct(typed) for typed, _ in pairs]
    seconds = time.process_time() - began
    faulty = sum(typed != meant for typed, meant in pairs)
    changed = [(*pair, out) for pair, out in zip(pairs, outputs, strict=True) if out != pair[0]]
    mended = sum(out == meant for _, meant, out in changed)
    damaged = sum(typed == meant for typed, meant, _ in changed)
    return {
        "sentences": len(pairs),
        **Tally(mended, len(changed), faulty).figures(),
        "clean_changed": 100 * damaged / max(len(pairs) - faulty, 1),
        "sentences_a_second": len(pairs) / max(seconds, 1e-9),
    }
