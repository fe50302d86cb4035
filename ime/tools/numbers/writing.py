"""Which models choose among the forms, and how their scores are joined."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import partial

from ime.data import MODELS
from ime.scoring.scorer import Scorer
from ime.tools.models import Model, open_scorer
from ime.tools.numbers.choices import Guess, Guesser, Option, Slot, gaps_after, guess_as_text
from ime.tools.numbers.style import guess_by_style, is_style

CLOSE_CALL = 2.5  # nats
NETWORK_WEIGHT = 1.0
# Enough to settle what a house style has never met, too little to overrule it.
WORD_MODEL_WEIGHT = 0.15
# A word model sees every run of digits as one token, so the digits themselves are priced here.
RUN_COST, DIGIT_COST, LONE_ONE_COST = 0.7, 1.0, 1.0


def form_guesser(model: Model) -> Guesser:
    if model in MODELS and model != "ngram":
        return partial(_refined, model)
    scorer = open_scorer(model)
    if is_style(scorer):
        return partial(_house_style, scorer)
    return partial(_by_words if len(scorer.split("12")) == 1 else guess_as_text, scorer)


def _by_words(scorer: Scorer, line: str, group: Sequence[Slot], context: str) -> list[Guess]:
    priced = [
        Slot(start, end, [Option(o.text, o.kind, o.cost + _price(o)) for o in options])
        for start, end, options in group
    ]
    return guess_as_text(scorer, line, priced, context)


def _price(option: Option) -> float:
    run = re.search(r"\d+", option.text)
    return RUN_COST + DIGIT_COST * len(run[0]) + LONE_ONE_COST * (run[0] == "1") if run else 0.0


def _refined(network: Model, line: str, group: Sequence[Slot], context: str) -> list[Guess]:
    """The word model, with a network for its close calls."""
    guesses = _by_words(open_scorer("ngram"), line, group, context)
    close = [guess for guess in guesses if guess[1] > guesses[0][1] - CLOSE_CALL]
    if len(close) == 1:
        return guesses
    gains = _gains(open_scorer(network), line, group, context, close)
    return [
        (options, score + NETWORK_WEIGHT * gain)
        for (options, score), gain in zip(close, gains, strict=True)
    ]


def _house_style(style: Scorer, line: str, group: Sequence[Slot], context: str) -> list[Guess]:
    guesses = guess_by_style(style, line, group, context)
    gains = _gains(open_scorer("ngram"), line, group, context[:-2], guesses, context[-2:])
    return [
        (options, score + WORD_MODEL_WEIGHT * (gain - sum(map(_price, options))))
        for (options, score), gain in zip(guesses, gains, strict=True)
    ]


def _gains(
    scorer: Scorer,
    line: str,
    group: Sequence[Slot],
    context: str,
    guesses: Sequence[Guess],
    lead: str = "",
) -> list[float]:
    """The log probability of the text that each guess makes, all in one call."""
    gaps = gaps_after(line, group)
    texts = [
        lead + "".join(option.text + gap for option, gap in zip(options, gaps, strict=True))
        for options, _ in guesses
    ]
    return [gain for gain, _ in scorer.step_many([scorer.start(context)] * len(texts), texts)]
