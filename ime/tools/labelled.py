"""Reading labelled files of two columns, as people and spreadsheets save them."""

from __future__ import annotations

import csv
import os
import re
from typing import NamedTuple

from ime.errors import InputError
from ime.evaluation.rows import unquoted
from ime.textfiles import read_lines, source_name

COLUMN_NAME = re.compile(
    r"#? ?(?:labels?|class|category|role|speaker|tag|texts?|title|sentence|content|utterance"
    r"|input|output|source|target|src|tgt|expected|written|spoken|wrong|right|correct(?:ed)?"
    r"|(?:as )?(?:typed|meant)|标签|类别|分类|类型|角色|说话人|文本|标题|句子|内容|正文"
    r"|输入|输出|原文|原句|错句|错误|正确|书面|写法|读法)",
    re.IGNORECASE,
)


class Pair(NamedTuple):
    first: str
    second: str
    line: int


def read_pairs(path: str | os.PathLike[str], shape: str) -> list[Pair]:
    """The rows of a file of tabs or commas, without its title and header.

    `shape` names the columns for messages, as in "label<TAB>text".
    """
    name = source_name(path)
    lines = [(number, line) for number, line in enumerate(read_lines(path), 1) if line.strip()]
    tabbed = any("\t" in line.strip() for _, line in lines)
    pairs: list[Pair] = []
    for rank, (number, line) in enumerate(lines):
        cells = _tabbed_cells(line) if tabbed else _comma_cells(line)
        if len(cells) == 2 and all(cells):
            if pairs or not all(map(COLUMN_NAME.fullmatch, cells)):
                pairs.append(Pair(cells[0], cells[1], number))
        elif len(cells) != 1 or not (line.startswith("#") or (rank == 0 and len(lines) > 1)):
            raise InputError(f"{name}, line {number}: expected {shape}")
    if not pairs:
        raise InputError(f"{name} holds no rows of {shape}")
    return pairs


def _tabbed_cells(line: str) -> list[str]:
    # Not the csv module: a text may itself begin with a quotation mark.
    return [unquoted(cell.strip()) for cell in line.rstrip().split("\t")]


def _comma_cells(line: str) -> list[str]:
    try:
        return [cell.strip() for cell in next(csv.reader([line.rstrip(", ")], strict=True))]
    except csv.Error:
        return []
