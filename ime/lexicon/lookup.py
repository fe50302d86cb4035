"""Finding the words that a run of sounds spells."""

from __future__ import annotations

from ime.lexicon.offensive import OffensiveTerms
from ime.lexicon.trie import Trie
from ime.spelling.syllables import Sound, index_spellings
from ime.word import Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    import os

WORDS_A_SPAN = 40
# Matches are remembered until they hold about this many objects, a few megabytes.
MOST_REMEMBERED = 60_000

WORDS_CHECKED_FOR_TONE = 300
WRONG_TONE_COST = 7.0
# Many characters lose their tone in some words, and a third tone rises before another.
CHANGED_TONE_COST = 2.5


class Match:
    """The lexicon's words that begin with a run of sounds."""

    def __init__(self, nodes: list[int], tones: tuple[int, ...], exact: bool) -> None:
        self.nodes = nodes
        self.tones = tones  # one for each sound, 0 where none was typed
        self.exact = exact  # each sound is a single syllable
        self.words: list[Word] = []  # the likeliest of those that also end there
        self.longer: dict[int, Match | None] = {}


class Lexicon:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.trie = Trie(path)
        self.spellings = index_spellings(self.trie.syllables)
        self.offensive = OffensiveTerms(self.trie.offensive)
        self._forget()

    def _forget(self) -> None:
        self.root = Match([0, 1], (), True)
        self._remembered = 0

    def extend(self, match: Match, sound: Sound) -> Match | None:
        """The match with one more sound, if any word goes on so."""
        known = match.longer.get(sound.key, match)
        if known is not match:
            return known
        longer = None
        nodes = self.trie.descend(match.nodes, sound.first, sound.last)
        self._remembered += 1 + len(nodes) // 8
        if nodes:
            exact = match.exact and sound.last == sound.first + 1
            longer = Match(nodes, (*match.tones, sound.tone), exact)
            longer.words = self.words(longer, WORDS_A_SPAN)
            self._remembered += 3 + len(longer.words)
        match.longer[sound.key] = longer
        if self._remembered > MOST_REMEMBERED:
            self._forget()
        return longer

    def words(self, match: Match, limit: int) -> list[Word]:
        """The `limit` likeliest words of a match, in order."""
        if not any(match.tones):
            return self.trie.words(match.nodes, limit)
        words = self.trie.words(match.nodes, max(limit, WORDS_CHECKED_FOR_TONE))
        return self._by_tone(words, match.tones)[:limit]

    def _by_tone(self, words: list[Word], tones: tuple[int, ...]) -> list[Word]:
        priced = []
        for word in words:
            cost = word.cost
            syllables = self.trie.reading(word.entry)
            for char, syllable, tone in zip(word.text, syllables, tones, strict=False):
                known = self.trie.tones(char, syllable)
                if tone and not known >> tone & 1:
                    changed = tone == 5 or (tone == 2 and known >> 3 & 1)
                    cost += CHANGED_TONE_COST if changed else WRONG_TONE_COST
            priced.append(Word(word.text, cost, word.prior, word.entry))
        return sorted(priced, key=lambda word: word.cost - word.prior)

    def syllables(self, word: Word) -> list[str]:
        return [self.trie.syllables[number] for number in self.trie.reading(word.entry)]
