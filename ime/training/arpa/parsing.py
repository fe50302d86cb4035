"""The lines of an ARPA file, checked and gathered by order."""

from __future__ import annotations

import re
from array import array

from ime.errors import ModelError
from ime.training.arpa import COMMENT, END, START

START_TOKEN = -1
LARGEST_BACKOFF = 38.0  # that a 32-bit float can raise ten to
_COUNT = re.compile(r"ngram\s+(\d{1,2})\s*=\s*(\d{1,18})")


class Section:
    """The n-grams of one order, as the file lists them."""

    def __init__(self, order: int) -> None:
        self.order = order
        self.tokens = array("i")  # `order` for each n-gram
        self.values = array("d")  # for each: its two logarithms and its line


class Parser:
    """Takes the lines in blocks. Words are numbered as they come, after the end mark's 0."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.settings: dict[str, str] = {}
        self.numbers = {END: 0, START: START_TOKEN}
        self.sections: list[Section] = []
        self._declared: list[int] = []
        self._begun = self._ended = False
        self._section: Section | None = None
        self._line = 0

    def error(self, fault: str, line: int = 0) -> ModelError:
        return ModelError(f"{self.name}, line {line or self._line or 1}: {fault}")

    def feed(self, lines: list[str]) -> None:
        for line in lines:
            self._line += 1
            # Only ASCII blanks part the fields: a word may be an ideographic space.
            fields = line.replace("\t", " ").split(" ")
            if "" in fields:
                fields = [field for field in fields if field]
            if self._section is not None and len(fields) > 1:
                self._ngram(self._section, fields)
            elif line.strip():
                self._other(line.strip())

    def finish(self) -> None:
        if not self._ended:
            missing = "\\end\\" if self._begun else "\\data\\, which begins an ARPA model"
            raise self.error(f"the file ends before {missing}")

    def _ngram(self, section: Section, fields: list[str]) -> None:
        order = section.order
        if not order < len(fields) <= order + 2:
            raise self._misshapen(order)
        try:
            chance = float(fields[0])
            backoff = float(fields[order + 1]) if len(fields) > order + 1 else 0.0
        except ValueError:
            raise self._misshapen(order) from None
        if not (chance <= 0 and backoff <= LARGEST_BACKOFF):
            raise self.error("the log probability must be 0 or less, and the backoff 38 or less")
        for place in range(1, order + 1):
            token = self.numbers.get(fields[place])
            if token is None:
                if order > 1:
                    raise self.error(f"the word {fields[place]!r} is not among the 1-grams")
                token = self.numbers[fields[place]] = len(self.numbers) - 1
            section.tokens.append(token)
        section.values.append(chance)
        section.values.append(backoff)
        section.values.append(self._line)

    def _misshapen(self, order: int) -> ModelError:
        words = "a word" if order == 1 else f"{order} words"
        return self.error(f"expected a log probability, {words} and perhaps a backoff")

    def _other(self, line: str) -> None:
        if self._ended:
            raise self.error("there is text after \\end\\")
        if not self._begun:
            self._begun = line == "\\data\\"
            if line.startswith(COMMENT):
                name, _, value = line.removeprefix(COMMENT).partition(" ")
                self.settings[name] = value
        elif self._section is not None and not line.startswith("\\"):
            raise self._misshapen(self._section.order)
        elif self._section is None and not (self._declared and line.startswith("\\")):
            count = _COUNT.fullmatch(line)
            if count is None or int(count[1]) != len(self._declared) + 1:
                raise self.error(f"expected ngram {len(self._declared) + 1}=COUNT")
            self._declared.append(int(count[2]))
        else:
            self._heading(line)

    def _heading(self, line: str) -> None:
        done = len(self.sections)
        if done:
            found, declared = len(self.sections[done - 1].values) // 3, self._declared[done - 1]
            if found != declared:
                raise self.error(f"{found:,} {done}-grams end here; the header says {declared:,}")
        self._ended = done == len(self._declared)
        expected = "\\end\\" if self._ended else f"\\{done + 1}-grams:"
        if line != expected:
            raise self.error(f"expected {expected}")
        self._section = None if self._ended else Section(done + 1)
        if self._section is not None:
            self.sections.append(self._section)
