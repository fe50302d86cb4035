"""Random keys with learning on. IME_FUZZ=20 tries twenty times as many cases."""

import os

from hypothesis import given, settings
from hypothesis import strategies as st
from test_method import KEYS, Typist
from test_wrapper import PIECES, Wrapper

import ime

CASES = settings(max_examples=40 * int(os.environ.get("IME_FUZZ", 1)))
DICE = st.randoms(use_true_random=True)
WORDS = ["nihao", "xian", "zhongguo", "hello", "rq", "v12.5", "www.", "a@b", "ni3", "u", "sh"]
ODD = [*'0959;:/\\-_`"<>ü𠀀１\u0301\u3000', "f24", "alt+x", "ctrl+\\"]


def test_any_keys_with_learning():
    engines = [ime.Engine("ngram", user=True, shuangpin=name) for name in (None, "microsoft")]

    @CASES
    @given(DICE)
    def check(dice):
        typist = Typist(dice.choice(engines))
        for _ in range(60):
            for key in dice.choice(
                [dice.choice(WORDS), " ", *([k] for k in dice.sample(KEYS + ODD, 4))]
            ):
                typist.now += dice.choice([0.1, 0.1, 5])
                typist.press(key)
                view = typist.method.view()
                assert 0 <= view.caret <= len(view.keys)
                assert all(item.text for item in view.items)
        assert not typist.engine.notices

    check()


SEQUENCES = [*PIECES, *(bytes([code]) for code in range(33)), b"\x7f", b"\x1b[", b"u", b":", b"<"]
SEQUENCES += [b"\x1b[%su" % code for code in (b"", b"55296", b"1114112", b"9" * 5000, b"97;0")]
SEQUENCES += [b"\x1b[27;5;~", b"\x1b[27;2;99999999~", b"\x1b[200~", b"\x1b[201~", b"\x1b[3;2~"]


@CASES
@given(DICE)
def test_any_bytes_while_composing(engine, dice):
    wrapper = Wrapper(engine)
    wrapper.send(b"\0")
    for _ in range(40):
        pieces = [dice.choice(WORDS).encode(), dice.randbytes(2), *dice.choices(SEQUENCES, k=3)]
        sent = wrapper.send(*dice.sample(pieces, 3))
        view = wrapper.method.view()
        assert isinstance(sent, bytes)
        assert 0 <= view.caret <= len(view.keys)
