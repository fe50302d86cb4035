"""The candidate list as it is shown: the ranking, the promised places, and the script."""

from __future__ import annotations

from ime.search.promises import (
    english_word,
    faults,
    favourites,
    inserted,
    is_forgotten,
    most_innocent,
    named_by,
    whole_word,
)
from ime.spelling.punctuation import polish
from ime.word import LATIN, MISREAD, REPAIRED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ime.lexicon.symbols import Symbols
    from ime.lexicon.traditional import Traditional
    from ime.search.decoder import Decoder
    from ime.search.paths import Path
    from ime.search.ranking import Ranking

PAGE = 5
SYMBOL_MARGIN = 3.0
_SHORT = 5  # keys; a longer English word needs no help
_PAGE, _LATIN, _MISREAD, _REPAIRED = PAGE, LATIN, MISREAD, REPAIRED


class Candidate:
    """A text, its score in nats, and the keys that it converts: all of them, or a prefix.

    `note` is the standard reading of a word that was typed by a misreading, or "".
    """

    def __init__(self, text: str, score: float, keys: str, note: str = "") -> None:
        self.text = text
        self.score = score
        self.keys = keys
        self.note = note

    def __repr__(self) -> str:
        note = f", note={self.note!r}" if self.note else ""
        return f"Candidate(text={self.text!r}, score={self.score:.2f}, keys={self.keys!r}{note})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Candidate) and self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash((self.text, self.keys))

    def __reduce__(self) -> tuple[type[Candidate], tuple[str, float, str, str]]:
        return Candidate, (self.text, self.score, self.keys, self.note)


class Listing:
    """Texts are distinct, and a score is lowered where needed so that none exceeds the one before.

    It grows only as far as it is read, and is good until its decoder takes other keys.
    """

    def __init__(
        self, decoder: Decoder, ranking: Ranking, symbols: Symbols, script: Traditional | None
    ) -> None:
        self._decoder = decoder
        self.ranking = ranking
        self._symbols = symbols
        self._script = script
        self.candidates: list[Candidate] = []
        self.paths: list[Path] = []
        self._texts: set[str] = set()
        self._taken = 0  # from the ranking
        self._first_page: list[Path] | None = None  # promised a place on it, and still waiting
        self._favourites: list[Path] = []
        self._suggested: list[Path] = []  # symbols that wait for the end of the first page
        self._named_score = 0.0  # of the word that names the first of them

    def first(self, count: int) -> list[Candidate]:
        if count and not self._taken:
            self._lead()
        while len(self.candidates) < count and self._take():
            pass
        return self.candidates[:count]

    def _lead(self) -> None:
        """List the best text, after any that are promised the top."""
        decoder = self._decoder
        end, keys = decoder.graph.end, decoder.graph.keys
        self._taken = 1
        if not self.ranking.grow(1):
            if keys.strip():
                self._add(keys, inserted(decoder, keys), end)
            return
        best = self.ranking.paths[0]
        for phrase in self._symbols.phrases.get(keys, ()):
            self._list(inserted(decoder, phrase), end)
        if decoder.lexicon.personal is not None:
            for top, path in favourites(decoder):
                if top:
                    self._list(path, end)
                else:
                    self._favourites.append(path)
        leader = whole_word(decoder, best) or best
        text = decoder.text(leader)
        if faults(decoder, leader, text):
            leader = most_innocent(decoder, self.ranking, leader)
            text = decoder.text(leader)
        if not self.candidates or not is_forgotten(decoder, leader, text):
            self._show(text, leader, end)
        if leader is not best:
            self._list(best, end)

    def _take(self) -> bool:
        end = self._decoder.graph.end
        if self._first_page is None:
            self._first_page = self._owed()
        room = _PAGE - len(self.candidates)
        more = self.ranking.grow(self._taken + 1)
        whole = more and self.ranking.ends[self._taken] == end
        if self._first_page and (
            room <= len(self._first_page) + bool(self._suggested) or not whole
        ):
            self._list(self._first_page.pop(0), end)
        elif self._suggested and (not whole or room < 1 or (room == 1 and self._is_far_behind())):
            self._list(self._suggested.pop(0), end)
        elif more:
            self._list(self.ranking.paths[self._taken], self.ranking.ends[self._taken])
            self._taken += 1
        else:
            return False
        return True

    def _is_far_behind(self) -> bool:
        """Whether the ranking's next text is too unlikely to keep a symbol off the first page."""
        path = self.ranking.paths[self._taken]
        return path.score < self._named_score - SYMBOL_MARGIN * self.ranking.spread

    def _owed(self) -> list[Path]:
        """The keys as typed, as English or without repairs, and the user's picks."""
        best = self.ranking.paths[0] if self.ranking.paths else None
        typed = english_word(self._decoder) if 1 < self._decoder.graph.end <= _SHORT else None
        if typed is None and best is not None and best.flags & _REPAIRED:
            typed = self._decoder.as_typed()
        return self._favourites if typed is None else [typed, *self._favourites]

    def _list(self, path: Path, end: int) -> None:
        text = self._decoder.text(path)
        if not is_forgotten(self._decoder, path, text) and not self._repeats(path, text):
            self._show(text, path, end)

    def _repeats(self, path: Path, text: str) -> bool:
        """Only the first sentence is offered again with its English in another case."""
        if not path.flags & _LATIN or text.isascii():
            return False
        return text.lower() in [other.text.lower() for other in self.candidates[1 : 2 * _PAGE]]

    def _show(self, text: str, path: Path, end: int) -> None:
        place = len(self.candidates)
        if self._script is None:
            self._add(text, path, end)
        else:
            for form in self._script.forms([arc.word for arc in path.arcs()]):
                self._add(
                    polish(form, self._decoder.context) if path.flags & _LATIN else form, path, end
                )
        if place < min(len(self.candidates), _PAGE - 1) and 1 < end == self._decoder.graph.end:
            if not self._suggested:
                self._named_score = path.score
            for symbol in self._symbols.named(text):
                self._suggested.append(named_by(self._decoder, symbol, path))

    def _add(self, text: str, path: Path, end: int) -> None:
        if text in self._texts:
            return
        score = path.score
        if self.candidates:
            last = self.candidates[len(self.candidates) - 1]
            score = min(score, last.score)
        elif self.ranking.paths:
            best = self.ranking.paths[0]
            score = best.score
        graph = self._decoder.graph
        keys = graph.keys if end == graph.end else graph.keys[:end]
        self._texts.add(text)
        self.candidates.append(Candidate(text, score, keys, self._note(path)))
        self.paths.append(path)

    def _note(self, path: Path) -> str:
        if not path.flags & _MISREAD:
            return ""
        notes = [self._decoder.lexicon.note(arc.word) for arc in path.arcs() if arc.word]
        return ", ".join(filter(None, notes))
