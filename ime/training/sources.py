"""The third-party dictionaries that the lexicon is built from. NOTICE gives their terms."""

from __future__ import annotations

from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path

from ime.errors import ImeError
from ime.training.readings import Readings


def load_readings(mends: Path) -> Readings:
    _require("pypinyin_dict")
    from pypinyin.phrases_dict import phrases_dict
    from pypinyin.pinyin_dict import pinyin_dict

    # Only CC-CEDICT and Unihan: the package's zdic and merged lists state no terms.
    from pypinyin_dict.phrase_pinyin_data import cc_cedict
    from pypinyin_dict.pinyin_data import ktghz2013

    return Readings(
        pinyin_dict, ktghz2013.pinyin_dict, [phrases_dict, cc_cedict.phrases_dict], mends
    )


def load_word_counts() -> dict[str, int]:
    _require("jieba")
    rows = map(str.split, files("jieba").joinpath("dict.txt").read_text("utf-8").splitlines())
    return {word: int(count) for word, count, _ in rows}


def _require(package: str) -> None:
    if find_spec(package) is None:
        raise ImeError(f"building the lexicon needs {package}: install ime's extra 'lexicon'")
