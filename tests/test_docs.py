"""The manual's examples give what it says."""

import re
from pathlib import Path

import pytest

import ime

DOCS = Path(__file__).parents[1] / "docs"
ROWS = re.findall(r"^\| (`.+?`) \| (.+?) \|", (DOCS / "typing.md").read_text("utf-8"), re.MULTILINE)


@pytest.mark.parametrize(("spellings", "text"), ROWS)
def test_typing_examples(spellings, text):
    for keys in re.findall("`(.+?)`", spellings):
        assert ime.convert(keys) == text


def test_library_examples():
    page = (DOCS / "library.md").read_text("utf-8")
    code = "".join(re.findall("```python\n(.*?)```", page, re.DOTALL))
    checked, count = re.subn(
        r"^( *)(\S.*?) +# (.+)$", r"\1assert (\2) == \3", code, flags=re.MULTILINE
    )
    assert count > 5
    exec(checked, {"__name__": "__main__"})
