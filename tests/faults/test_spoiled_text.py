"""Every parser of text, on spoiled files: a result, or an error that names the file."""

import io
import json
import math
import struct
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from spoiling import EXTREMES, cases, put, spoiled

import ime
from ime import lm
from ime.cli import main
from ime.config import load_config
from ime.data import lexicon_file
from ime.lexicon.formats import MAX_WEIGHT, Entry, read_dictionary, write_dictionary
from ime.user.dictionary import Dictionary

PIECES = [*"\t\n\r ,=#-.'\"\\[]{}%:;0a好ǎ\0\x1b\ufeff\u2028\u3000²①٣𠀀", "\n\n", "\n,\n", "\n=\n"]
PIECES += ["nan", "inf", "-inf", "1e999", "-1", "1e-400", "9" * 30, "9" * 5000, "[" * 2000]
BYTES = [piece.encode() for piece in PIECES] + EXTREMES


def outcome(read, path):
    """What `read` gives, or None if it refuses the file by name."""
    try:
        return read(path)
    except ime.ImeError as error:
        assert path.name in str(error)
        return None


ARPA = """# ime unit char
# ime direction forward
\\data\\
ngram 1=5
ngram 2=3
ngram 3=1

\\1-grams:
-99\t<s>\t-0.3
-0.7\t</s>
-1.2\t<unk>
-0.5\t你\t-0.2
-0.6\t好\t-0.1

\\2-grams:
-0.2\t<s> 你\t-0.1
-0.1\t你 好
-0.3\t好 </s>

\\3-grams:
-0.05\t<s> 你 好

\\end\\
"""


@cases(150)
@given(spoiled(ARPA.encode(), BYTES))
def test_arpa(tmp_path, content):
    if model := outcome(ime.load_scorer, put(tmp_path / "model.arpa", content)):
        scores = [*lm.score_lines(model, ["你好", "好 你 x"]), model.score("好你好")]
        assert not any(map(math.isnan, scores))


ENTRIES = [Entry(0, "你好", "ni hao", 1.5, 3), Entry(0, "K歌", "k ge"), Entry(0, "泥", "ni", -2, 1)]


def dictionary_text(format):
    file = io.StringIO()
    write_dictionary(ENTRIES, file, format)
    return file.getvalue().encode()


def check_dictionary(path):
    rows = outcome(lambda path: list(read_dictionary(path)), path) or []
    for row in rows:
        if isinstance(row, Entry):
            assert row.word and not any(char < " " for char in row.word)
            assert abs(row.weight) <= MAX_WEIGHT and 0 <= row.picks < 1 << 63
    return rows


@pytest.mark.parametrize("format", ["plain", "rime", "userdb", "fcitx5"])
@cases(100)
@given(st.data())
def test_text_dictionaries(tmp_path, format, data):
    check_dictionary(put(tmp_path / "words", data.draw(spoiled(dictionary_text(format), BYTES))))


@cases(25)
@given(spoiled(dictionary_text("plain").decode() * 3, PIECES))
def test_importing_accounts_for_every_row(tmp_path, content):
    rows = check_dictionary(put(tmp_path / "words", content))
    report = Dictionary().absorb(rows)
    assert report.added + report.forgotten + report.present + len(report.skipped) == len(rows)


def block(text):
    data = text.encode("utf-16-le")
    return struct.pack("<H", len(data)) + data


SCEL = b"\2\0\0\0" + b"\0\0" + block("hao") + b"\1\0" + block("ni")
SCEL += (b"\2\0" + block("\1\0") + block("你好") + block("\1") + block("拟好") + block("\2")) * 2
PHRASES = bytes(17) + block("nh") + block("您好")
COUNTS = st.sampled_from([0, 1, 2, 2, 2, 3, 2**32 - 1])


@cases(150)
@given(spoiled(SCEL + PHRASES, EXTREMES), COUNTS, COUNTS, st.sampled_from([0, 0, -5000, 1 << 31]))
def test_scel(tmp_path, body, groups, phrases, astray):
    head = bytearray(b"\x40\x15\0\0".ljust(0x1540, b"\0"))
    struct.pack_into("<I", head, 0x120, groups)
    struct.pack_into("<II", head, 0x5C, phrases, len(head) + len(SCEL) + astray)
    check_dictionary(put(tmp_path / "words.scel", bytes(head) + body))


@cases(60)
@given(spoiled(Path(lexicon_file("shuangpin-xiaohe.txt")).read_bytes(), BYTES))
def test_shuangpin_tables(tmp_path, content):
    path = put(tmp_path / "layout.txt", content)
    if engine := outcome(lambda path: ime.Engine("ngram", shuangpin=path), path):
        assert engine.convert("nihcuijp")


CONFIG = """[engine]
model = "ngram"
fuzzy = ["z=zh", "an=ang"]
shuangpin = false
typos = true
[engine.phrases]
dz = ["地址", "{x}"]
[terminal]
page_size = 5
[terminal.keys]
help = ["f12", "ctrl+]"]
"""
VALUES = ["[]", "{}", '""', "[[]]", "[1]", "1.5", "1979-05-27", '"\\u0000"', '"~x/y"', '"="', '"+"']


@st.composite
def with_a_wrong_value(draw):
    lines = CONFIG.splitlines()
    place = draw(st.sampled_from([n for n, line in enumerate(lines) if " = " in line]))
    lines[place] = f"{lines[place].split()[0]} = {draw(st.sampled_from(VALUES + PIECES))}"
    return "\n".join(lines)


@cases(200)
@given(spoiled(CONFIG.encode(), BYTES) | with_a_wrong_value())
def test_configuration(tmp_path, content):
    path = put(tmp_path / "config.toml", content)
    if config := outcome(load_config, path):
        engine = outcome(lambda path: config.open_engine(), path)
        assert engine is None or engine.candidates("dz")


POSITIONS = '[{"今": 0.6, "令": 4e-1}, "tian1", {"ma3": 1, "mǎi": 2}, "，", {"a": 0, "很好": 1}]'
TEXTS = st.sampled_from(["", " ", "今", "天气", "ma", "ma9", "a", "\n", "\ud800", "\0", "𠀀"])
NUMBERS = st.floats() | st.integers() | st.just(10**400)
DOCUMENTS = st.lists(TEXTS | st.dictionaries(TEXTS, NUMBERS, max_size=3), max_size=4)


@cases(80)
@given(spoiled(POSITIONS, PIECES) | DOCUMENTS.map(json.dumps))
def test_positions_to_decode(tmp_path, capsys, content):
    path = put(tmp_path / "positions", content)
    status = main(["decode", "--model", "ngram", "--json", str(path)])
    output, error = capsys.readouterr()
    assert status == 0 or path.name in error
    assert all(math.isfinite(json.loads(line)["score"]) for line in output.split("\n")[:-1])
