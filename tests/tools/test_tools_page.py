"""The examples of docs/tools.md give what it says."""

import re
from pathlib import Path

from ime.tools import numbers

PAGE = (Path(__file__).parents[2] / "docs/tools.md").read_text("utf-8")
TOOLS = {
    "`write`": numbers.writer(),
    "`write --digits`": numbers.writer(digits=True),
    "`write --digits --keep-units`": numbers.writer(digits=True, keep_units=True),
    "`read`": numbers.reader(),
}


def test_tables():
    tables = re.findall(r"^\| Input \|.*?\n\n", PAGE, re.MULTILINE | re.DOTALL)
    assert len(tables) == 3
    for table in tables:
        header, _, *rows = (line[2:-2].split(" | ") for line in table.strip().splitlines())
        for source, *results in rows:
            assert [TOOLS[name](source).text for name in header[1:]] == results


def test_code(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code = "".join(re.findall("```python\n(.*?)```", PAGE, re.DOTALL))
    checked, count = re.subn(r"^(\S.*?) +# (.+)$", r"assert (\1) == \2", code, flags=re.MULTILINE)
    assert count > 5
    exec(checked, {})
