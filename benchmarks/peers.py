"""Accuracy and speed of ime and of other engines, on the same input in one run.

    python benchmarks/peers.py --peers DRIVERS SETS/*.tsv

docs/benchmarks.md describes the drivers' protocol and what each figure means.
"""

import argparse
import json
import math
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from ime.data import MODELS
from ime.evaluation.metrics import character_error, within
from ime.evaluation.rows import read_rows

PEERS = ["libime", "libime-new", "sunpinyin", "libpinyin", "googlepinyin", "rime"]
KEY_LINES, BATCH_LINES, REPEATS = 300, 2000, 3
IME = str(Path(sys.executable).with_name("ime"))
KEYS = str(Path(__file__).with_name("keys.py"))


def run(command, rows):
    """Output lines and seconds, for a whole process."""
    with tempfile.TemporaryFile() as lines:
        lines.write("".join(f"{row.context}\t{row.keys}\n" for row in rows).encode())
        lines.seek(0)
        began = time.perf_counter()
        output = subprocess.run(command, stdin=lines, stdout=subprocess.PIPE, check=True).stdout
        return output.decode().split("\n")[:-1], time.perf_counter() - began


def accuracy(command, sets):
    errors, right = [], []
    for rows in sets.values():
        try:
            lists = [line.split("\t") for line in run(command, rows)[0]]
        except subprocess.CalledProcessError as error:
            print(error, file=sys.stderr)
            return [math.nan] * (len(sets) + 2)
        texts = [row.text for row in rows]
        errors.append(character_error([found[0] for found in lists], texts).value)
        right.append(within(lists, texts, 1).value)
    return [*errors, statistics.fmean(errors), statistics.fmean(right)]


def speed(convert, keys, rows):
    timed = json.loads(run(keys, rows[:KEY_LINES])[0][0])
    first = [rows[0]._replace(context="", keys="tashuojintiantianqihenhao")]
    return [
        timed["median_ms"],
        timed["p99_ms"],
        len(rows) / run(convert, rows)[1],
        1000 * statistics.median(run(convert, first)[1] for _ in range(5)),
        timed["rss_mb"],
    ]


def table(headings, rows):
    print("\n| Engine |", " | ".join(headings), "|\n|---" + "|---:" * len(headings) + "|")
    for name, cells in rows:
        shown = (f"{c:.0f}" if c > 100 else f"{c:.3f}" if c < 1 else f"{c:.2f}" for c in cells)
        print(f"| {name} |", " | ".join(shown), "|", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sets", nargs="+", help="files that `ime eval` reads")
    parser.add_argument("--peers", type=Path, required=True, help="the folder of the drivers")
    parser.add_argument("--engines", nargs="*", default=PEERS)
    parser.add_argument("--models", nargs="*", default=MODELS)
    parser.add_argument("--only", choices=["accuracy", "speed"])
    options = parser.parse_args()

    engines = {
        f"ime {model}": ([IME, "convert", "--model", model], [sys.executable, KEYS, model])
        for model in options.models
    }
    for name in options.engines:
        engines[name] = [options.peers / name], [options.peers / name, "--keys"]
    sets = {Path(path).stem: read_rows(path) for path in options.sets}
    if options.only != "speed":
        rows = ((name, accuracy(convert, sets)) for name, (convert, _) in engines.items())
        table([*sets, "Mean error %", "Sentences right %"], rows)
    if options.only != "accuracy":
        os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
        mixed = [row for rows in sets.values() for row in rows]
        sample = random.Random(0).sample(mixed, min(BATCH_LINES, len(mixed)))
        # Engines take turns, so that a slow spell of the machine falls on all of them.
        rounds = [
            [speed(*commands, sample) for commands in engines.values()] for _ in range(REPEATS)
        ]
        medians = [
            map(statistics.median, zip(*runs, strict=True)) for runs in zip(*rounds, strict=True)
        ]
        headings = ["Key median, ms", "Key p99, ms", "Lines a second", "Start, ms", "Memory, MB"]
        table(headings, zip(engines, medians, strict=True))


if __name__ == "__main__":
    main()
