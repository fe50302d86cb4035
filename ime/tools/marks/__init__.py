"""Pauses, punctuation, words and paragraphs (docs/marks.md)."""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from ime.data import MODELS
from ime.errors import InputError
from ime.tools.marks import training
from ime.tools.marks.tagger import Mark, Tagger
from ime.tools.marks.tasks import LEVELS, PAUSE_MARK, Pauses, task_named
from ime.tools.models import Model

__all__ = ["Mark", "Tagger", "paragraphs", "pause", "punctuate", "segment", "train"]

DEFAULT_MODELS = {
    "pause": "transformer",
    "punctuate": "transformer",
    "segment": "ngram",
    "paragraphs": "transformer",
}


def pause(
    text: str,
    model: Model = DEFAULT_MODELS["pause"],
    *,
    level: str = "phrase",
    mark: str = PAUSE_MARK,
    bias: float = 0.0,
) -> str:
    """`text` with `mark` at each pause of a "phrase", or of a "word" too."""
    task, tagger = Pauses(mark, level), _tagger("pause", model, bias)
    return "".join(
        inserted(line, [(found.offset, mark) for found in pauses_of(tagger, line, task)]) + ending
        for line, ending in _lines(text)
    )


def punctuate(text: str, model: Model = DEFAULT_MODELS["punctuate"], *, bias: float = 0.0) -> str:
    """`text` with the ，。？！ and 、 that it lacks."""
    tagger = _tagger("punctuate", model, bias)
    return "".join(
        inserted(line, [(mark.offset, mark.kind) for mark in tagger.marks(line)]) + ending
        for line, ending in _lines(text)
    )


def segment(text: str, model: Model = DEFAULT_MODELS["segment"], *, bias: float = 0.0) -> list[str]:
    """The words of `text`, without its blanks."""
    split = _tagger("segment", model, bias).split
    return [word for line in text.splitlines() for word in split(line)]


def paragraphs(
    text: str, model: Model = DEFAULT_MODELS["paragraphs"], *, bias: float = 0.0
) -> list[str]:
    """The paragraphs of `text`. Its own line breaks end paragraphs too."""
    tagger = _tagger("paragraphs", model, bias)
    return [
        line[start:end]
        for line, _ in _lines(text)
        if line.strip()
        for start, end in pairwise([0, *(mark.offset for mark in tagger.marks(line)), len(line)])
    ]


def train(
    task: str,
    lines: Iterable[str],
    output: str | os.PathLike[str],
    model: str | os.PathLike[str] | None = None,
    *,
    level: str = "phrase",
    mark: str = PAUSE_MARK,
) -> None:
    """Writes a tagger for `task` that has learnt from marked `lines`; pass it as a `model`."""
    if isinstance(lines, str):
        raise InputError("train takes lines, not one string")
    job = task_named(task, mark, level)
    examples = list(job.read(line.rstrip("\r\n") for line in lines))
    training.train(job, examples, model or DEFAULT_MODELS[task]).save(output)


def pauses_of(tagger: Tagger, line: str, task: Pauses) -> list[Mark]:
    """The pauses of the task's level or above."""
    return [mark for mark in tagger.marks(line) if LEVELS[mark.kind] >= LEVELS[task.level]]


def inserted(line: str, insertions: Iterable[tuple[int, str]]) -> str:
    """`line` with each text put at its offset; the offsets are in order."""
    pieces: list[str] = []
    done = 0
    for offset, text in insertions:
        pieces += line[done:offset], text
        done = offset
    return "".join(pieces) + line[done:]


def _lines(text: str) -> Iterable[tuple[str, str]]:
    for line, whole in zip(text.splitlines(), text.splitlines(keepends=True), strict=True):
        yield line, whole[len(line) :]


_shipped = lru_cache(16)(Tagger)


def _tagger(task: str, model: Model, bias: float) -> Tagger:
    return _shipped(task, model, bias=bias) if model in MODELS else Tagger(task, model, bias=bias)
