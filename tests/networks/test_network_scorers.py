import math
import subprocess
import sys

import pytest

from ime.errors import ModelError
from ime.scoring.networks import UNKNOWN_SHARE, load_network
from ime.scoring.networks.vocabulary import SPECIALS, fold
from ime.storage import write_arrays
from ime.word import is_han

SENTENCES = ["我们去公园散步", "我们去公园", "我们去公元散步", "", "ＰＹthon 龘😀"]


@pytest.fixture(params=["transformer", "lstm", "tiny transformer", "tiny lstm", "tiny fnn"])
def path(request, shipped_models):
    if request.param.startswith("tiny"):
        return request.getfixturevalue("tiny_model")(request.param.split()[1])
    return shipped_models / f"{request.param}.ime"


def test_probabilities_sum_to_one_and_end_is_the_share_that_is_not_han(path):
    scorer = load_network(path)
    state = scorer.start("今天天气")
    characters = ["\n", *scorer.vocabulary.characters[len(SPECIALS) :], "\U000f0000"]
    steps = scorer.step_many([state] * len(characters), characters)
    shares = {char: math.exp(logp) for char, (logp, _) in zip(characters, steps, strict=True)}
    shares["\U000f0000"] /= math.exp(UNKNOWN_SHARE)
    assert sum(shares.values()) == pytest.approx(1, abs=1e-4)
    not_han = sum(share for char, share in shares.items() if not is_han(ord(char)))
    assert math.exp(scorer.end(state)) == pytest.approx(not_han, abs=1e-4)


def test_stepwise_whole_and_batched_scores_agree(path):
    batched = load_network(path).score_sentences("天气很好，", SENTENCES)
    stepwise, whole = load_network(path), load_network(path)
    for sentence, (logp, end) in zip(SENTENCES, batched, strict=True):
        state, total = stepwise.start("天气很好，"), 0.0
        for char in sentence:
            gain, state = stepwise.step(state, char)
            total += gain
        assert math.isfinite(logp)
        assert (total, stepwise.end(state)) == pytest.approx((logp, end), abs=1e-6)
        assert whole.score(sentence, "天气很好，") == pytest.approx(logp, abs=1e-6)


def test_a_row_does_not_depend_on_its_batch(path):
    scorer = load_network(path)
    pairs = [(scorer.start(c), w) for c in ("", "明天", "他用") for w in ("可能", "下", "输入法")]
    together = scorer.step_many(*zip(*pairs, strict=True))
    alone = load_network(path)
    assert together == [alone.step(*pair) for pair in reversed(pairs)][::-1]


def test_states_follow_the_text_beyond_the_window(tiny_model):
    scorer = load_network(tiny_model("transformer"))
    text = "".join(f"今天{number}天气很好。" for number in range(150))
    state, total = scorer.start(), 0.0
    for start in range(0, len(text), 7):
        gain, state = scorer.step(state, text[start : start + 7])
        total += gain
        assert state == scorer.start(text[: start + 7])
    assert scorer.score(text) == pytest.approx(total, abs=1e-6)


def test_long_text_is_read_at_most_twice(tiny_model, monkeypatch):
    scorer = load_network(tiny_model("transformer"))
    read, run = [], scorer.network.run

    def counting(past, tokens, **rest):
        read.extend(tokens)
        return run(past, tokens, **rest)

    monkeypatch.setattr(scorer.network, "run", counting)
    text = "".join(map(chr, range(0x4E00, 0x4E00 + 3000)))
    assert math.isfinite(scorer.score(text))
    assert len(text) <= len(read) <= 2 * len(text)
    read.clear()
    scorer.step_many([scorer.start()] * 50, list(text[:50]))
    assert len(read) <= 1


@pytest.mark.parametrize("name", ["transformer", "lstm"])
def test_shipped_networks_follow_the_context(shipped_models, name):
    scorer = load_network(shipped_models / f"{name}.ime")
    assert scorer.score("医院", "他生病了，住进了") > scorer.score("亿元", "他生病了，住进了")
    assert scorer.score("医院", "总投资超过十") < scorer.score("亿元", "总投资超过十")


def test_folding():
    assert fold("Ａb９,(\t好.") == "ab9，（ 好."


def test_scoring_imports_neither_torch_nor_onnx(shipped_models):
    code = (
        "import sys; from ime.scoring.networks import load_network;"
        "load_network(sys.argv[1]).score('你好'); print({'torch', 'onnx'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", code, str(shipped_models / "lstm.ime")]
    assert subprocess.check_output(command, text=True).strip() == "set()"


def test_telemetry_is_off_before_onnxruntime_loads(monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")
    code = (
        "import os, sys, types\n"
        "class Absent(types.ModuleType):\n"
        "    def __getattr__(self, name):\n"
        "        print(os.environ.get('ORT_DISABLE_TELEMETRY')); os._exit(0)\n"
        "sys.modules['onnxruntime'] = Absent('onnxruntime'); import ime.scoring.networks"
    )
    assert subprocess.check_output([sys.executable, "-uc", code], text=True).strip() == "1"


@pytest.mark.parametrize("settings", ["{", "{}", "[]"])
def test_damaged_settings_are_reported(tmp_path, settings):
    write_arrays(tmp_path / "bad.ime", "network", 1, {"settings": settings})
    with pytest.raises(ModelError, match="damaged"):
        load_network(tmp_path / "bad.ime")


def test_a_damaged_graph_is_reported(shipped_models, tmp_path):
    content = (shipped_models / "lstm.ime").read_bytes()
    (tmp_path / "bad.ime").write_bytes(content.replace(b"Sigmoid", b"Sigmund"))
    with pytest.raises(ModelError, match="cannot load"):
        load_network(tmp_path / "bad.ime")
