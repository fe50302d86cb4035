"""Memory over a long life: keys through one learning Composer, and lines through `ime convert`.

python benchmarks/endurance.py SETS/pinyin/*.tsv
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from threading import Thread

import ime
from ime.evaluation.rows import read_rows

PARTS = 10
REFINED_EVERY = 20  # clauses, if the model is a network


def memory(process="self"):
    """Resident megabytes, and those of them that are not pages of mapped files."""
    with open(f"/proc/{process}/status") as status:
        fields = dict(line.split(":", 1) for line in status)
    return [int(fields[name].split()[0]) / 1024 for name in ("VmRSS", "RssAnon")]


def report(title, samples, seconds):
    print(f"\n{title}: {seconds:.0f} s\n")
    print("| Done |", " | ".join(f"{done:,}" for done, _ in samples), "|")
    print("|---" * (len(samples) + 1) + "|")
    for place, name in enumerate(["Resident MB", "Of that, not mapped files"]):
        print(f"| {name} |", " | ".join(f"{sizes[place]:.1f}" for _, sizes in samples), "|")


def type_clause(composer, row, dice):
    """Type with a rare slip, then pick the longest candidate that is right, as a person does."""
    for key in row.keys:
        if dice.random() < 0.02:
            composer.type("x")
            composer.candidates(5)
            composer.backspace()
        composer.type(key)
        composer.candidates(5)
    if dice.randrange(REFINED_EVERY) == 0:
        composer.refine()
    while composer.keys:
        wanted = row.text[len(composer.picked) :]
        texts = [candidate.text for candidate in composer.candidates(20)]
        right = [text for text in texts if wanted.startswith(text)]
        composer.select(texts.index(max(right, key=len)) if right else 0)


def keys(rows, total, model):
    engine, dice = ime.Engine(model, user=True), random.Random(0)
    composer, clauses = engine.composer(), cycle(rows)
    samples, done, began = [], 0, time.perf_counter()
    for part in range(1, PARTS + 1):
        while done < total * part // PARTS:
            row = next(clauses)
            type_clause(composer, row, dice)
            done += len(row.keys)
        samples.append((done, memory()))
    if engine.notices:
        sys.exit(engine.notices[0])
    report(f"Keys through one Composer ({model})", samples, time.perf_counter() - began)


def lines(rows, total, jobs):
    """Each line ends with its number, which conversion passes through."""
    command = [sys.executable, "-m", "ime", "convert", "--model", "ngram", "--jobs", str(jobs)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    samples, began = [], time.perf_counter()
    with subprocess.Popen(command, **pipes) as process:

        def feed():
            for number, row in enumerate(islice(cycle(rows), total), 1):
                process.stdin.write(f"{row.context}\t{row.keys}+{number}\n")
            process.stdin.flush()

        Thread(target=feed, daemon=True).start()
        for number in range(1, total + 1):
            line = process.stdout.readline()
            if not line.endswith(f"+{number}\n"):
                process.kill()
                sys.exit(f"line {number} is missing or out of order: {line!r}")
            if number * PARTS // total > len(samples):
                samples.append((number, memory(process.pid)))
    title = f"Lines through `ime convert --model ngram --jobs {jobs}`, all in order"
    report(title, samples, time.perf_counter() - began)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sets", nargs="+", help="files that `ime eval` reads")
    parser.add_argument("--keys", type=int, default=1_000_000, help="0 skips this part")
    parser.add_argument("--lines", type=int, default=1_000_000, help="0 skips this part")
    parser.add_argument("--model", default="ngram", help="for the keys")
    parser.add_argument("--jobs", type=int, default=1, help="above 1, memory is the parent's")
    options = parser.parse_args()
    rows = [row for path in options.sets for row in read_rows(path)]
    random.Random(0).shuffle(rows)
    with tempfile.TemporaryDirectory() as home:
        os.environ["IME_HOME"] = home
        if options.keys:
            keys(rows, options.keys, options.model)
        if options.lines:
            lines(rows, options.lines, options.jobs)


if __name__ == "__main__":
    main()
