"""Pseudo-likelihood: each character as the fill stream guesses it from both sides."""

from __future__ import annotations

import re

from ime.errors import InputError
from ime.scoring.networks.architectures import TransformerScorer
from ime.scoring.networks.context import Context, fill
from ime.scoring.networks.vocabulary import MASK
from ime.scoring.scorer import Scorer

CONTEXT_CHARACTERS = 64
# A sentence, as in training, or so much of it: each character costs a reading of its whole span.
SPAN = re.compile(r"[^。！？]{0,31}.", re.DOTALL)


def masked_scores(scorer: Scorer, line: str) -> list[float]:
    """log P of each character of a line, and of its end mark, when it alone is hidden."""
    if not isinstance(scorer, TransformerScorer):
        raise InputError("only a transformer has a masked stream")
    text = f"\n{line}\n"
    scores, context = [], None
    for span in SPAN.finditer(text, 1):
        before = text[max(span.start() - CONTEXT_CHARACTERS, 0) : span.start()]
        context = Context(scorer.network, before, context)
        tokens = scorer.network.encode(span.group())
        hidden = [[*tokens[:place], MASK, *tokens[place + 1 :]] for place in range(len(tokens))]
        for place, log_probs in enumerate(fill(context, hidden)):
            scores.append(float(log_probs[place, tokens[place]]))
    return scores
