"""Import a large dictionary, and compare start-up and key times with and without it."""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from keys import key_times, percentile

import ime
from ime.evaluation.rows import read_rows

IME = [sys.executable, "-m", "ime"]


def write_words(path, count):
    """Made-up words of two to four common characters, in Rime's format."""
    trie = ime.Engine("ngram").lexicon.trie
    singles = sorted(word for word in map(trie.word, range(60_000)) if len(word.text) == 1)[:4000]
    pieces = [(word.text, trie.syllables[trie.reading(word.entry)[0]]) for word in singles]
    draw, words = random.Random(0), {}
    while len(words) < count:
        chars, syllables = zip(*draw.choices(pieces, k=draw.choice([2, 3, 3, 4, 4])), strict=True)
        words["".join(chars)] = f"{' '.join(syllables)}\t{draw.randrange(1, 100)}"
    rows = "".join(f"{word}\t{rest}\n" for word, rest in words.items())
    path.write_text(f"---\nname: large\n...\n{rows}", "utf-8")


def seconds(*arguments):
    began = time.perf_counter()
    subprocess.run([*IME, *arguments], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", help="test sets, for the keys")
    parser.add_argument("--words", type=int, default=500_000)
    options = parser.parse_args()
    rows = [row for file in options.files for row in read_rows(file)[:40]]
    with tempfile.TemporaryDirectory() as folder:
        homes = {name: os.path.join(folder, name) for name in ("one word", "large")}
        write_words(Path(folder, "large.dict.yaml"), options.words)
        for os.environ["IME_HOME"] in homes.values():
            seconds("dict", "add", "萧文博")
        print(f"import: {seconds('dict', 'import', f'{folder}/large.dict.yaml'):.1f} s")
        figures = {name: [] for name in homes}
        for _ in range(7):
            for name, os.environ["IME_HOME"] in homes.items():
                start = seconds("convert", "--model", "ngram", "--user", "nihao")
                engine = ime.Engine("ngram", user=True)
                times = [t for row in rows for t in key_times(engine, row.context, row.keys)]
                figures[name].append(
                    (1000 * start, percentile(times, 0.5), percentile(times, 0.99))
                )
        for name, rounds in figures.items():
            start, median, p99 = map(statistics.median, zip(*rounds, strict=True))
            print(f"{name}: start {start:.0f} ms, a key {median:.3f} ms, p99 {p99:.3f} ms")


if __name__ == "__main__":
    main()
