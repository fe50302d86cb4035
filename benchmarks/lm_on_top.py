"""Conversion error before and after a small model of one field is put on top of the shipped one.

python benchmarks/lm_on_top.py FIELD.tsv OTHER.tsv...
"""

import sys
import tempfile
from pathlib import Path

import ime
from ime import lm
from ime.evaluation.metrics import character_error
from ime.evaluation.rows import read_rows


def error(engine, rows):
    outputs = [engine.convert(row.keys, row.context) for row in rows]
    return "{:.2f} ±{:.2f}".format(*character_error(outputs, [row.text for row in rows]))


def main():
    field, *others = map(read_rows, sys.argv[1:])
    notes = {row.text for row in field[: len(field) // 2]}
    unseen = [row for row in field[len(field) // 2 :] if row.text not in notes]
    with tempfile.TemporaryDirectory() as folder:
        weight = lm.train_on_top(sorted(notes), Path(folder, "mine.ime"))
        print(f"{len(notes)} clauses, {sum(map(len, notes))} characters, weight {weight:.2f}")
        shipped, mixed = ime.Engine("ngram"), ime.Engine(Path(folder, "mine.ime"))
        for name, rows in zip(sys.argv[1:], [unseen, *others], strict=True):
            print(f"{name}, {len(rows)} rows: {error(shipped, rows)} to {error(mixed, rows)}")


if __name__ == "__main__":
    main()
