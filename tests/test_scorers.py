"""The contract that every scorer meets."""

import math

import pytest

from ime.engine import load_scorer

CONTEXTS = ["", "今天天气", "他说：“OK 123"]
WORDS = ["很", "我们", "，", "2024", "龘", "𰻝𰻝面", "Python"]


@pytest.fixture(scope="module", params=["ngram"])
def scorer(request):
    return load_scorer(request.param)


@pytest.mark.parametrize("context", CONTEXTS)
def test_probabilities_sum_to_one(scorer, context):
    state = scorer.start(context)
    words = [scorer.vocabulary.word(token) for token in range(scorer.vocabulary.size)]
    total = sum(math.exp(gain) for gain, _ in scorer.step_many([state] * len(words), words))
    assert total == pytest.approx(1, abs=0.03)


def test_batched_equals_single(scorer):
    pairs = [(scorer.start(context), word) for context in CONTEXTS for word in WORDS]
    batched = scorer.step_many(*zip(*pairs, strict=True))
    single = [scorer.step(state, word) for state, word in pairs]
    assert [gain for gain, _ in batched] == pytest.approx([gain for gain, _ in single])
    assert [state for _, state in batched] == [state for _, state in single]
    assert all(-math.inf < gain < 0 for gain, _ in batched)


def test_stepwise_equals_whole(scorer):
    state, total = scorer.start("他说，"), 0.0
    for word in ["我们", "去", "北京", "。"]:
        gain, state = scorer.step(state, word)
        total += gain
    assert total == pytest.approx(scorer.score("我们去北京。", "他说，"))


def test_sense_beats_nonsense(scorer):
    assert scorer.score("今天天气很好") > scorer.score("今天田七狠号") + 10
    assert scorer.end(scorer.start("谢谢你了")) > scorer.end(scorer.start("我们正在把"))
