import pytest
from hypothesis import given
from hypothesis import strategies as st

import ime
from ime.spelling.keys import MOST_KEYS

PIECES = [
    "wo",
    "men",
    "xian",
    "zai",
    "zh",
    "g",
    "a",
    "n",
    "e",
    "'",
    " ",
    "3",
    ".",
    "AI",
    "N",
    "v",
    "ǎ",
]
EDITS = st.lists(st.sampled_from(PIECES) | st.integers(1, 4), max_size=25)


def index_of(composer, text):
    return [candidate.text for candidate in composer.candidates(200)].index(text)


@given(EDITS, st.sampled_from(["", "我想去", "他说，"]))
def test_typing_and_deleting_equals_decoding_afresh(engine, edits, context):
    composer = engine.composer(context)
    for edit in edits:
        for key in edit if isinstance(edit, str) else [None] * edit:
            composer.type(key) if key else composer.backspace()
            assert composer.candidates(12) == engine.candidates(composer.keys, 12, context)


@given(EDITS)
def test_several_edits_between_lists_equal_decoding_afresh(engine, edits):
    composer = engine.composer()
    for count, edit in enumerate(edits):
        for key in edit if isinstance(edit, str) else [None] * edit:
            composer.type(key) if key else composer.backspace()
        if count % 3 == 0:
            assert composer.candidates(12) == engine.candidates(composer.keys, 12)


def test_a_long_composition_equals_decoding_afresh(engine):
    composer = engine.composer()
    for key in "womenjintianqugongyuanwmyqcf" * 30:
        composer.type(key)
        composer.candidates(5)
    assert composer.candidates(20) == engine.candidates(composer.keys, 20)


@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=8), st.integers(0, 20))
def test_picks_always_finish_and_commit_what_was_shown(engine, pieces, choice):
    composer = engine.composer()
    composer.type("".join(pieces))
    shown, committed = "", None
    while found := composer.candidates(choice + 1):
        shown += found[-1].text
        committed = composer.select(len(found) - 1)
    assert (committed or "") == shown
    assert not composer.keys.strip()


def test_a_partial_pick_keeps_the_other_keys(engine):
    composer = engine.composer()
    composer.type("xi'an'daxue")
    assert composer.select(index_of(composer, "西安")) is None
    assert (composer.picked, composer.keys) == ("西安", "daxue")
    assert composer.select(0) == "西安大学"
    assert (composer.context, composer.keys, composer.candidates()) == ("西安大学", "", [])


@pytest.mark.parametrize(
    ("keys", "word"), [("woyou3gepengyou", "我"), ("NIHAOMA", "你好"), ("ni3hao3ma", "你")]
)
def test_a_pick_does_not_change_how_the_other_keys_are_read(engine, keys, word):
    composer = engine.composer()
    composer.type(keys)
    composer.select(index_of(composer, word))
    assert composer.select(0) == engine.convert(keys)


def test_backspace_takes_back_a_fresh_pick_and_otherwise_a_key(engine):
    composer = engine.composer()
    composer.type("xi'an'daxue")
    composer.select(index_of(composer, "西安"))
    composer.backspace()
    assert (composer.picked, composer.keys) == ("", "xi'an'daxue")
    composer.select(index_of(composer, "西安"))
    composer.type("s")
    composer.backspace()
    assert (composer.picked, composer.keys) == ("西安", "daxue")
    for _ in "daxue":
        composer.backspace()
    assert (composer.picked, composer.keys) == ("", "xi'an'")


def test_a_commit_is_context_for_the_next_keys(engine):
    composer = engine.composer()
    composer.type("zhifu")
    assert composer.select(0) == "支付"
    composer.type("bao")
    assert composer.select(0) == "宝"


def test_refusals_lose_nothing(engine):
    composer = engine.composer()
    composer.type("nihao")
    with pytest.raises(ime.InputError, match="limit"):
        composer.type("a" * MOST_KEYS)
    for index in (-1, 10**6):
        with pytest.raises(ime.InputError, match="no candidate"):
            composer.select(index)
    assert composer.select(0) == "你好"


def test_explained_costs_add_up_to_the_score(engine):
    composer = engine.composer("明天")
    composer.type("wmquyinhang")
    steps = composer.explain()
    assert [(step.text, step.keys, step.syllables) for step in steps] == [
        ("我们", "wm", ("wo", "men")),
        ("去", "qu", ("qu",)),
        ("银行", "yinhang", ("yin", "hang")),
        ("", "", ()),
    ]
    total = sum(step.spelling + step.reading + step.model for step in steps)
    assert composer.candidates(1)[0].score == pytest.approx(-total)
