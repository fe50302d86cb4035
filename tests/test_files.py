"""Model files and text files, whole and damaged."""

from array import array
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ime
from ime.data import lexicon_file, model_file
from ime.storage import ArrayFile, write_arrays
from ime.textfiles import BLOCK_BYTES, read_lines


def test_arrays_round_trip(tmp_path):
    arrays = {"numbers": array("I", [1, 2**32 - 1]), "none": array("d"), "name": "拼音"}
    write_arrays(tmp_path / "file", "toy", 3, arrays)
    file = ArrayFile(tmp_path / "file", {"toy": 3})
    assert list(file.array("numbers", "I")) == [1, 2**32 - 1]
    assert (list(file.floats("none")), file.text("name")) == ([], "拼音")
    with pytest.raises(ime.ModelError, match="damaged: numbers"):
        file.array("numbers", "H")
    with pytest.raises(ime.ModelError, match=r"version 3, but .* reads version 4"):
        ArrayFile(tmp_path / "file", {"toy": 4})


def test_a_failed_write_keeps_the_old_file(tmp_path):
    write_arrays(tmp_path / "file", "toy", 1, {"name": "old"})
    with pytest.raises(BufferError):
        write_arrays(tmp_path / "file", "toy", 1, {"name": memoryview(b"new!")[::2]})
    assert ArrayFile(tmp_path / "file", {"toy": 1}).text("name") == "old"
    assert [path.name for path in tmp_path.iterdir()] == ["file"]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data[:100_000], "is truncated"),
        (lambda data: data[:20], "is truncated"),
        (lambda data: data[: len(data) // 2].ljust(len(data), b"\0"), "is damaged"),
        (lambda data: data + b"\n", "has extra bytes"),
        (lambda data: b"", "is not an ime"),
        (lambda data: b"PK\x03\x04" + data[:999], "is not an ime"),
        (lambda data: Path(lexicon_file("lexicon.ime")).read_bytes(), "is an ime 'lexicon' file"),
    ],
)
def test_a_bad_model_is_named(tmp_path, damage, message):
    path = tmp_path / "bad.ime"
    path.write_bytes(damage(Path(model_file("ngram.ime")).read_bytes()))
    with pytest.raises(ime.ModelError, match=f"bad.ime {message}"):
        ime.Engine(path)


def test_a_missing_model_lists_the_shipped_ones():
    with pytest.raises(ime.ModelError, match=r"no model 'ngarm'.*ngram"):
        ime.Engine("ngarm")


ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "gb18030"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "lines",
    [
        ["支付\tbao"],
        ["nihao", "", "我想去\txian"],
        ["nǐ hǎo"],
        ["nihao"] * BLOCK_BYTES + ["上面\tyou"],
        ["上海的天气很好，我们去公园\tba"] * (BLOCK_BYTES // 10),
    ],
    ids=["short", "blank", "tones", "late", "long"],
)
def test_text_reads_alike_however_it_was_saved(tmp_path, encoding, ending, lines):
    path = tmp_path / "text"
    for last in ("", ending):
        path.write_bytes((ending.join(lines) + last).encode(encoding))
        assert list(read_lines(path)) == lines


@given(st.text(st.characters(codec="utf-8", exclude_categories=["Cc", "Cf"]), min_size=1))
def test_utf8_is_never_taken_for_another_encoding(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "utf8"
    path.write_text(text + "\n", "utf-8")
    assert list(read_lines(path)) == [text]


def test_bytes_that_are_no_text_are_named(tmp_path):
    (tmp_path / "junk").write_bytes("你好\n".encode() * 20_000 + b"\xff\xff\n")
    with pytest.raises(ime.InputError, match="junk is not UTF-8"):
        list(read_lines(tmp_path / "junk"))
