import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ime
from ime.errors import InputError
from ime.tools import correct
from ime.tools.correction import Corrector
from ime.tools.correction.build import similar_shapes
from ime.tools.correction.confusions import shipped_confusions
from ime.tools.correction.evaluation import evaluate

CASES = [
    ("这款手机依然是高颜值", "这款手机依然是高颜值"),
    ("请把合同交给萧文博", "请把合同交给萧文博"),
    ("我们因该早点出发", "我们应该早点出发"),
    ("今天新情很好，Python 3.12 也装好了", "今天心情很好，Python 3.12 也装好了"),
]


def applied(text, edits):
    for edit in reversed(edits):
        assert text[edit.start : edit.end] == edit.source
        text = text[: edit.start] + edit.text + text[edit.end :]
    return text


@pytest.mark.parametrize("model", ["transformer", "lstm", "ngram"])
@pytest.mark.parametrize(("typed", "meant"), CASES)
def test_cases(model, typed, meant):
    assert correct(typed, model) == meant


@pytest.mark.parametrize(
    ("typed", "meant", "kind"),
    [
        ("这家公司的经济销益很好", "这家公司的经济效益很好", "same sound"),
        ("我们要提高工作笑绿", "我们要提高工作效率", "same sound"),
        ("请大家注意交通安全，遵守交通规折", "请大家注意交通安全，遵守交通规则", "near sound"),
        ("我们对公司的末来充满信心", "我们对公司的未来充满信心", "similar shape"),
        ("这个问题需要进一研究", "这个问题需要进一步研究", "missing"),
        ("这项政策受到了社会各界的广关注", "这项政策受到了社会各界的广泛关注", "missing"),
        ("我们明天去图书书馆看书", "我们明天去图书馆看书", "doubled"),
        ("我们我们明天去图书馆看书", "我们明天去图书馆看书", "doubled"),
        ("我们要认真习学科学知识", "我们要认真学习科学知识", "swapped"),
        ("他迫不急待地打开了信", "他迫不及待地打开了信", "known misspelling"),
    ],
)
def test_each_kind_of_slip(typed, meant, kind):
    best = Corrector().corrections(typed)[0]
    assert (best.text, [edit.kind for edit in best.edits]) == (meant, [kind])


@pytest.mark.parametrize(
    "text",
    [
        "",
        "   ",
        "no Chinese here, 3.14\t😀",
        "看看这个，研究研究再说，哈哈哈哈",
        "由于这个原因该公司倒闭了",
        "我們應該早點出發，這裡沒有問題",
        "我妈妈说他明天来",
    ],
)
def test_good_text_is_left_alone(text):
    assert correct(text) == text


def test_every_occurrence_is_mended_with_offsets_in_the_input():
    typed = "😀 请按时提交工作总节，总节要写清楚。\r\n我们明天去图书书馆，他们因该也去"
    best = Corrector().corrections(typed)[0]
    assert best.text == "😀 请按时提交工作总结，总结要写清楚。\r\n我们明天去图书馆，他们应该也去"
    assert applied(typed, best.edits) == best.text
    assert correct("今天新情很好，明天新情也会很好") == "今天心情很好，明天心情也会很好"


@settings(max_examples=60)
@given(st.lists(st.sampled_from([*"的书书我们 a1，\n𠀀裡\ud800", "因该", "新情", "进一", "习学"])))
def test_the_edits_are_the_only_changes(pieces):
    typed = "".join(pieces)
    found = Corrector("ngram", threshold=0.2).corrections(typed, 4)
    assert len({one.text for one in found}) == len(found) > 0
    assert [one.score for one in found] == sorted((one.score for one in found), reverse=True)
    for one in found:
        assert applied(typed, one.edits) == one.text
        assert re.sub("[一-鿿]", "", one.text) == re.sub("[一-鿿]", "", typed)


def test_the_threshold_is_on_the_reported_score():
    typed = "今天新情很好"
    (edit,) = Corrector("ngram").corrections(typed)[0].edits
    assert correct(typed, "ngram", threshold=edit.score - 0.001) == "今天心情很好"
    assert correct(typed, "ngram", threshold=edit.score + 0.001) == typed


def test_top_sentences_include_the_text_as_typed():
    first, second = Corrector("ngram").corrections("今天新情很好", 2)
    assert (first.text, second.text, second.score) == ("今天心情很好", "今天新情很好", 0)


def test_protected_words_stay():
    typed = "今天新情很好，我们因该去图书书馆，进一研究"
    kept = correct(typed, "ngram", protect=["新情", "图书书馆", "进一研究"])
    assert kept == "今天新情很好，我们应该去图书书馆，进一研究"


def test_a_whitelist_considers_only_its_words_and_the_model_still_decides():
    corrector = Corrector(only=["商务", "萧文博"])
    assert corrector.correct("电子上午平台因该发展很快") == "电子商务平台因该发展很快"
    assert corrector.correct("明天上午开会") == "明天上午开会"
    assert corrector.correct("请把合同交给肖文博") == "请把合同交给萧文博"
    assert correct("我们因该早点出发", "ngram", only=[]) == "我们因该早点出发"


def test_own_confusions_depend_on_context():
    corrector = Corrector(confusions={"登陆": "登录", "帐号": ["账号"], "输入": "输入法"})
    assert corrector.correct("请登陆你的帐号") == "请登录你的账号"
    assert corrector.correct("盟军在诺曼底登陆") == "盟军在诺曼底登陆"
    assert corrector.correct("这个输入法很好用") == "这个输入法很好用"


def test_any_scorer_decides():
    class Dislikes(ime.Scorer):
        def start(self, context=""):
            return None

        def step(self, state, word):
            return -50.0 * word.count("心"), None

    assert correct("今天新情很好", Dislikes()) == "今天新情很好"


def test_a_long_line_is_mended_throughout():
    assert correct("我们因该早点出发，" * 300, "ngram") == "我们应该早点出发，" * 300


@pytest.mark.parametrize(
    "options",
    [{"threshold": 1}, {"threshold": float("nan")}, {"protect": [""]}, {"only": ["长" * 40]}],
)
def test_bad_options_are_refused(options):
    with pytest.raises(InputError):
        Corrector("ngram", **options)


def test_shapes():
    shapes = shipped_confusions().shapes
    assert all(alike in shapes[char] for char, alike in ["己已", "未末", "贷货", "候侯"])
    unihan = {
        "kCangjie": {"今": ["OIN"], "令": ["OINI"], "水": ["E"]},
        "kFourCornerCode": {"今": ["8020.7"], "令": ["8030.7"], "水": ["1223.0"]},
        "kPhonetic": {},
        "kTotalStrokes": {"今": ["4"], "令": ["5"], "水": ["4"]},
    }
    assert similar_shapes(unihan, "今令水") == {"今": "令", "令": "今", "水": ""}


def test_the_figures_are_strict():
    pairs = [("ab", "AB"), ("cd", "CD"), ("ef", "EF"), ("gh", "gh"), ("ij", "ij")]
    outputs = {"ab": "AB", "cd": "Cd", "ef": "ef", "gh": "GH", "ij": "ij"}
    figures = evaluate(outputs.get, pairs)
    assert (round(figures["f1"], 1), figures["clean_changed"]) == (33.3, 50)


def test_command(cli, tmp_path):
    (tmp_path / "keep.txt").write_bytes("# names\r\n新情\r\n".encode("gb18030"))
    (tmp_path / "own.csv").write_text("typed,meant\n帐号,账号", "utf-8-sig")
    options = ["--protect-file", tmp_path / "keep.txt", "--confusions", tmp_path / "own.csv"]
    text = "今天新情很好\n\n 请输入帐号\n"
    status, out, _ = cli("correct", "--model", "ngram", *options, stdin=text)
    assert (status, out) == (0, "今天新情很好\n\n 请输入账号\n")


def test_command_json(cli):
    _, out, _ = cli("correct", "--model", "ngram", "--json", "-n", 2, stdin="今天新情很好")
    answer = json.loads(out)
    (edit,) = answer["edits"]
    assert [edit[name] for name in ("start", "end", "source", "text")] == [2, 3, "新", "心"]
    assert [other["text"] for other in answer["others"]] == ["今天新情很好"]


def test_command_scores_itself(cli):
    rows = "".join(f"{typed}\t{meant}\n" for typed, meant in CASES)
    figures = json.loads(cli("correct", "--model", "ngram", "--eval", "--json", stdin=rows)[1])
    assert (figures["sentences"], figures["f1"], figures["clean_changed"]) == (4, 100, 0)
