"""Word lists: WORD [PINYIN] [COUNT], and the weight=, picks= and deleted= of our own export."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ime.errors import InputError
from ime.lexicon.formats import entries
from ime.lexicon.formats.entries import NUMBER, Counted, Entry, Skipped

HEADER = "# ime word list\n"

_HEADINGS = re.compile(
    r"(?i)(words?|text|phrase|hanzi|term|词|词语|词条|词组|词汇|单词|汉字|詞|詞語|詞條"
    r"|pinyin|reading|code|拼音|读音|编码|count|freq|frequency|weight|词频|詞頻|频率|次数|权重)"
)
_HEADING_LINES = 6
_CHINESE = re.compile("[\u3007\u3400-\u9fff\U00020000-\U0003ffff]")
_FACTS = ("weight", "picks", "deleted")
# Most lines are like this, and need none of the slow sorting of fields.
_USUAL = re.compile(
    r"([\u3400-\u9fff]+)(?:[\t ]([a-z' ]*[a-z]))?(?:[\t ](\d{1,15}))?"
    r"(?:\tweight=(-?\d\.\d+))?(?:\tpicks=(\d{1,9}))?"
)
_PART_OF_SPEECH = re.compile("[a-z]{1,3}")


def recognises(lines: list[str]) -> bool:
    """Whether this is our own export. Whatever no format recognises is read as a list too."""
    return lines[:1] == [HEADER.rstrip()]


def read(lines: list[str]) -> Iterator[Entry | Skipped]:
    start = 0
    for number, text in entries.content([] if recognises(lines) else lines[:_HEADING_LINES]):
        names = re.findall(r"\w+", text)
        if len(names) > 1 and all(map(_HEADINGS.fullmatch, names)):
            start = number
            break
    for number, _ in entries.content(lines[: max(start - 1, 0)]):
        yield Skipped(number, "a title above the names of the columns")
    yield from entries.weighted(parse(*row) for row in entries.content(lines, start))


def parse(number: int, text: str) -> Counted:
    if usual := _USUAL.fullmatch(text):
        word, pinyin, count, weight, picks = usual.groups("")
        found = entries.entry(number, word, pinyin, float(weight or 0), int(picks or 0))
        return found, float(count) if count else None
    try:
        fields = entries.cells(text)
        if len(fields) == 1:
            fields = fields[0].split()
        return _counted(number, [field for field in fields if field])
    except InputError as error:
        return Skipped(number, str(error)), None


def _counted(number: int, fields: list[str]) -> Counted:
    if not fields:
        raise InputError("the word is missing")
    chinese = [field for field in fields if _CHINESE.search(field)]
    if len(chinese) > 1:
        raise InputError("more than one word; expected WORD [PINYIN] [COUNT]")
    # Sogou's own text export puts the pinyin first.
    word = chinese[0] if chinese else fields[0]
    fields.remove(word)
    syllables, counts, facts = [], [], {}
    for field in fields:
        if "=" in field:
            name, _, value = field.partition("=")
            if name not in _FACTS:
                raise InputError(f"unknown field {name!r}; allowed: {', '.join(_FACTS)}")
            facts[name] = entries.number(value) if name == "weight" else entries.count(value)
        elif not field[0].isalpha() and NUMBER.fullmatch(field):
            counts.append(entries.count(field))
        elif not (counts and _is_part_of_speech(field, word)):
            syllables.append(field)
    if len(counts) > 1:
        raise InputError("more than one number; expected WORD [PINYIN] [COUNT]")
    weight, picks, deleted = facts.get("weight", 0.0), facts.get("picks", 0), facts.get("deleted")
    found = entries.entry(number, word, " ".join(syllables), weight, int(picks), bool(deleted))
    return found, counts[0] if counts else None


def _is_part_of_speech(field: str, word: str) -> bool:
    """jieba's lists put a short tag after the count, where Google Pinyin's put the reading."""
    return bool(_PART_OF_SPEECH.fullmatch(field)) and len(word) > 1 and len(field) <= len(word) + 1


def line(entry: Entry) -> str:
    word = entry.word
    if word.startswith(("#", "```")) or '"' in word or not word.strip(",; "):
        word = '"{}"'.format(word.replace('"', '""'))
    values = (entry.weight, entry.picks, int(entry.deleted))
    facts = [f"{name}={value}" for name, value in zip(_FACTS, values, strict=True) if value]
    return "\t".join([word, entry.pinyin, *facts])
