"""Punctuation that follows the text around it."""

from __future__ import annotations

from ime.word import is_han

SEPARATORS = " \t'’＇\u3000\u00a0"
_CLAUSE_MARKS = dict(zip(",.?!:;", "，。？！：；", strict=True))
_OPENERS = {"(": "（", "[": "【", "<": "《"}
_CLOSERS = {")": "()（）", "]": "[]【】", ">": "<>《》"}
_QUOTES = {'"': "“”", "'": "‘’"}
_TYPED_ONLY = {"\\": "、", "^": "……", "_": "——", "$": "￥", "~": "～"}
_CHINESE_MARKS = "，。？！：；、（）【】《》“”‘’…—"
_ADDRESS_SIGNS = ("://", "www.", "@")
_VISIBLE = "".join(map(chr, range(0x21, 0x7F)))
_LONGEST_PAIR = 200  # characters between two brackets or quotes


def punctuate(key: str, before: str, ascii_after_digit: bool = True) -> tuple[int, str]:
    """For a key typed after `before`: how many characters to delete, and what to insert.

    A mark that was kept ASCII turns Chinese when its key is pressed again.
    """
    line = before[before.rfind("\n") + 1 :]
    if key in _CLAUSE_MARKS and line[-1:] == key and _is_alphanumeric(line[-2:-1]):
        return 1, _CLAUSE_MARKS[key]
    if key in _CLOSERS:
        return 0, _closer(key, line, True)
    if key in _QUOTES and _is_open(before, _QUOTES[key]):
        return 0, _QUOTES[key][1]
    word = line[len(line.rstrip(_VISIBLE)) :]
    if any(sign in word for sign in _ADDRESS_SIGNS) and key not in ',"(':
        return 0, key
    if word[-1:].isdigit():
        kept = ascii_after_digit and key in ".,:^_"
    else:
        kept = bool(word) and (key in "_'\\" or (key in ".:" and word[-1].isalpha()))
        kept = kept and (key != ":" or word.lower() in ("http", "https", "ftp", "file"))
    if kept:
        return 0, key
    if key in _QUOTES:
        return 0, _QUOTES[key][0]
    return 0, _CLAUSE_MARKS.get(key) or _OPENERS.get(key) or _TYPED_ONLY.get(key, key)


def polish(text: str, context: str) -> str:
    """Beside Chinese, widen marks and drop the blanks and apostrophes that only split keys."""
    written: list[str] = []
    text = text if context else text.lstrip(" \t")
    last = context[-1:]
    chinese = any(map(_is_chinese, context[-8:]))  # anywhere so far
    for place, char in enumerate(text):
        if (char.isascii() and not char.isalnum()) or char in SEPARATORS:
            after = _is_chinese(last)
            if after and char in SEPARATORS:
                continue
            following = text[place + 1 : place + 3].lstrip(" ")[:1]
            ahead = _is_chinese(following)
            if char in _CLAUSE_MARKS:
                # 3.14 and node.js keep their marks, and so does the 1. of a list.
                ends = not following or following in _CLAUSE_MARKS or following in _QUOTES
                if after or (chinese and (ahead or ends)) or (ahead and not last.isdigit()):
                    char = _CLAUSE_MARKS[char]
            elif char == '"' or char in _CLOSERS:
                before = context + "".join(written[-_LONGEST_PAIR:])
                if char in _CLOSERS:
                    char = _closer(char, before, after and char == ")")
                elif _is_open(before, "“”"):
                    char = "”"
                elif (after or ahead) and not before.count('"') % 2:
                    char = "“"
            elif char in _OPENERS and (ahead or (after and char == "(")):
                char = _OPENERS[char]
            elif char == "\\" and after:
                char = _TYPED_ONLY[char]
        written.append(char)
        last = char
        chinese = chinese or (not char.isascii() and _is_chinese(char))
    return "".join(written)


def _closer(key: str, before: str, chinese: bool) -> str:
    """The bracket that matches the last open one or, with none open, as `chinese` says."""
    forms = _CLOSERS[key]
    narrow, _, wide, closing = tuple(forms)
    depth = 0
    for char in reversed(before[-_LONGEST_PAIR:]):
        if char in forms:
            depth += -1 if char in (narrow, wide) else 1
            if depth < 0:
                return key if char == narrow else closing
    return closing if chinese else key


def _is_open(before: str, pair: str) -> bool:
    return before.rfind(pair[0]) > max(before.rfind(pair[1]), before.rfind("\n"))


def _is_alphanumeric(char: str) -> bool:
    return char.isascii() and char.isalnum()


def _is_chinese(char: str) -> bool:
    return bool(char) and (is_han(ord(char)) or char in _CHINESE_MARKS)
