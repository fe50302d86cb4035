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


@pytest.mark.parametrize("name", ["library.md", "quickstart.zh.md", "../README.md"])
def test_library_examples(name):
    page = (DOCS / name).read_text("utf-8")
    code = "".join(re.findall("```python\n(.*?)```", page, re.DOTALL))
    checked, count = re.subn(
        r"^( *)(\S.*?) +# (.+)$", r"\1assert (\2) == \3", code, flags=re.MULTILINE
    )
    assert count
    exec(checked, {"__name__": "__main__"})


def test_the_quick_starts_configuration(home, cli):
    page = (DOCS / "quickstart.zh.md").read_text("utf-8")
    (home / "config.toml").write_text(re.findall("```toml\n(.*?)```", page, re.DOTALL)[0], "utf-8")
    assert cli("convert", "zsgo")[1] == "中國\n"


@pytest.mark.parametrize(
    "page", [*DOCS.glob("*.md"), DOCS.parent / "README.md"], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall("^#+ (.+)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
