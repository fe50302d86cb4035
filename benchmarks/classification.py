"""Accuracy and speed of `ime classify`, on all the examples and on 20 of each class.

python benchmarks/classification.py SETS/classify
"""

import argparse
import statistics
import tempfile
import time
from pathlib import Path

from ime.tools import classify
from ime.tools.classify.examples import by_label, read_examples

DRAWS = 3


def measure(examples, rows, kind, model):
    """Whether each row is labelled rightly, and the CPU seconds of training and of labelling."""
    with tempfile.TemporaryDirectory() as folder:
        began = time.process_time()
        classifier = classify.train(examples, folder, kind=kind, model=model)
        trained = time.process_time()
        ranked = classifier.top_many((text for _, text in rows), 1)
        right = [best[0].label == label for best, (label, _) in zip(ranked, rows, strict=True)]
        return right, trained - began, time.process_time() - trained


def percent(right):
    return f"{100 * statistics.mean(right):.1f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds NAME-train.tsv and NAME.tsv")
    parser.add_argument("--names", nargs="+", default=["titles", "roles"])
    parser.add_argument("--models", nargs="+", default=["lstm", "ngram"])
    parser.add_argument("--kind", default="ngram")
    parser.add_argument("--draws", type=int, default=DRAWS, help="of 20 examples a class")
    options = parser.parse_args()
    for name in options.names:
        examples = read_examples(options.folder / f"{name}-train.tsv")
        rows = read_examples(options.folder / f"{name}.tsv")
        classes = by_label(examples)
        for model in options.models:
            right, training, labelling = measure(examples, rows, options.kind, model)
            print(
                f"{name}, --model {model}: {percent(right)}% (held-out {percent(right[1::2])}),"
                f" training {training:.1f} s, {len(rows) / labelling:,.0f} texts a second",
                flush=True,
            )
            few = []
            for draw in range(options.draws):
                drawn = [(k, text) for k, texts in classes.items() for text in texts[draw::7][:20]]
                few.append(percent(measure(drawn, rows[1::8], options.kind, model)[0]))
            print("  20 examples a class, on a quarter of the held-out half:", *few, flush=True)


if __name__ == "__main__":
    main()
