"""Time the shipped networks on one core: python benchmarks/networks.py"""

from __future__ import annotations

import resource
import statistics
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

MODELS = Path(__file__).parents[1] / "models"
CONTEXT = "今天下午的会议取消了，所以我想先去一趟图书馆，再"
SYLLABLES = ["hui", "jia", "ba", "zhe", "pian", "wen", "zhang", "xie"]
SENTENCES = [
    "回家把这篇文章写",
    "回家把这篇文章些",
    "回家把这篇文章鞋",
    "回家把这篇文章谢",
    "回家把这篇文章斜",
    "回家把这篇文章协",
    "回家把这片文章写",
    "回家把这篇纹章写",
]


def report(name: str, call: Callable[[], object]) -> None:
    times = []
    for _ in range(31):
        began = time.perf_counter()
        call()
        times.append(time.perf_counter() - began)
    print(f"{name:52}{statistics.median(times) * 1e3:7.1f} ms")


def main() -> None:
    began = time.perf_counter()
    from ime.scoring.networks import Context, TransformerScorer, fill, load_network, score_tree

    scorer = load_network(MODELS / "transformer.ime")
    assert isinstance(scorer, TransformerScorer)
    network = scorer.network
    span = [network.vocabulary.syllable_ids[syllable] for syllable in SYLLABLES]

    def convert(text: str) -> None:
        context = Context(network, text)
        fill(context, [span])
        score_tree(context, SENTENCES)

    convert("")
    print(f"{'import, load and first answer':52}{(time.perf_counter() - began) * 1e3:7.1f} ms")
    read = Context(network, CONTEXT[-20:])
    report("fill 8 tokens, context cached", partial(fill, read, [span]))
    report("tree of 20 tokens, context cached", partial(score_tree, read, SENTENCES))
    report("the same without ends", partial(score_tree, read, SENTENCES, ends=False))
    for length in (0, 8, 20):
        report(f"fill and tree, {length} characters unread", partial(convert, CONTEXT[:length]))
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")

    lstm = load_network(MODELS / "lstm.ime")
    # A new first character keeps the scorer's cache out of the measurement.
    fresh = map(chr, range(0x4E00, 0x9FFF))

    def rank(length: int) -> None:
        lstm.score_sentences(next(fresh) + CONTEXT[1:length], SENTENCES)

    for length in (1, 20):
        report(f"LSTM, tree of 20 tokens, {length} characters unread", partial(rank, length))


if __name__ == "__main__":
    main()
