"""How cost grows with size: late keys of a composition, long lines, long batches, more jobs.

python benchmarks/scaling.py SETS/*.tsv
"""

import argparse
import random
import statistics
import subprocess
import time
from itertools import cycle, islice

from keys import key_times
from peers import IME, run

import ime
from ime.evaluation.rows import read_rows
from ime.lexicon.labels import Labeller


def late_keys(engine, name, keys):
    """Median time of keys 16 to 25 and 196 to 205, over compositions that are all different."""
    runs = [key_times(engine, "", keys[start : start + 205]) for start in range(0, 205 * 100, 205)]
    early = 1000 * statistics.median(t for times in runs for t in times[15:25])
    late = 1000 * statistics.median(t for times in runs for t in times[195:205])
    print(f"{name}: key 20 {early:.0f} µs, key 200 {late:.0f} µs, ratio {late / early:.2f}")


def long_lines(engine, name, keys):
    for size in (2_000, 20_000):
        began = time.perf_counter()
        engine.candidates(keys[:size], 5)
        print(f"{name}: one line of {size:,} keys {time.perf_counter() - began:.3f} s")


def batch_memory(command, rows):
    """The peak of a process that has converted the rows and waits for more."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes) as process:
        for row in rows:
            print(row.context, row.keys, sep="\t", file=process.stdin, flush=True)
            process.stdout.readline()
        with open(f"/proc/{process.pid}/status") as status:
            return next(int(line.split()[1]) for line in status if "VmHWM" in line) / 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sets", nargs="+", help="files that `ime eval` reads")
    parser.add_argument("--model", default="ngram")
    parser.add_argument("--lines", type=int, default=10_000)
    options = parser.parse_args()
    rows = [row for path in options.sets for row in read_rows(path)]
    random.Random(0).shuffle(rows)
    syllables = Labeller().label("，".join(row.text for row in rows))[0]
    styles = {"full pinyin": "".join(syllables), "initials": "".join(s[:1] for s in syllables)}
    engine = ime.Engine(options.model)
    for name, keys in styles.items():
        late_keys(engine, name, keys)
        long_lines(engine, name, keys)
    command = [IME, "convert", "--model", options.model]
    for size in (options.lines, 10 * options.lines):
        batch = list(islice(cycle(rows), size))
        rates = [size / run([*command, "--jobs", jobs], batch)[1] for jobs in "12"]
        print(
            f"{size:,} lines: {rates[0]:.0f} a second, {rates[1]:.0f} with --jobs 2, "
            f"peak {batch_memory(command, batch):.0f} MB"
        )


if __name__ == "__main__":
    main()
