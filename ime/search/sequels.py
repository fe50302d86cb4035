"""Words to suggest before any key has been typed."""

from __future__ import annotations

from ime.search.decoder import Decoder
from ime.word import is_chinese

MOST_OWN = 3  # so that the model's suggestions keep some of a page
MOST_ENDINGS = 20


def sequels(decoder: Decoder, own: list[str], count: int) -> list[str]:
    """The user's `own` sequels to the decoder's context, then the model's."""
    if decoder.bare or count <= 0 or not is_chinese(decoder.context[-1]):
        return []
    scorer, lexicon = decoder.scorer, decoder.lexicon
    state = scorer.resume(decoder.context)
    likely = list(dict.fromkeys(scorer.likely_next(state, 2 * count + 10) + _endings(decoder)))
    gains = [gain for gain, _ in scorer.step_many([state] * len(likely), likely)]
    likely = [word for _, word in sorted(zip(gains, likely, strict=True), reverse=True)]
    unwanted = [terms for terms in (lexicon.offensive, lexicon.forgotten) if terms is not None]
    tail = list(decoder.context[-2:])
    words = [
        word
        for word in dict.fromkeys([*own[:MOST_OWN], *likely, *own])
        if is_chinese(word)
        and word.translate(lexicon.trie.simplified) == word
        and all(terms.count([*tail, word]) == terms.count(tail) for terms in unwanted)
    ]
    return words[:count]


def _endings(decoder: Decoder) -> list[str]:
    """What would make the context's last word a longer one: 快乐, after 生日."""
    trie = decoder.lexicon.trie
    stem = decoder.scorer.split(decoder.context[-8:])[-1].strip()
    words = sorted(map(trie.word, trie.beginning_with(stem))) if len(stem) > 1 else []
    return [word.text[len(stem) :] for word in words[:MOST_ENDINGS] if word.text != stem]
