"""What each run of letters can stand for."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

# Interjections and dialect readings. Their letters more often spell something else.
ODD = frozenset(["m", "n", "ng", "hm", "hng", "r", "bong", "cei", "din", "len", "wong"])


class Sound:
    """The syllables `first` to `last` - 1 in alphabetical order, with a tone (1 to 5) or 0."""

    def __init__(self, first: int, last: int, tone: int = 0) -> None:
        self.first = first
        self.last = last
        self.tone = tone
        self.key = (first * 1024 + last) * 8 + tone


class Spelling:
    """A run of letters: a `whole` syllable, the beginning of longer ones (`begun`), or neither."""

    def __init__(self) -> None:
        self.whole: Sound | None = None
        self.begun: Sound | None = None
        self.odd = False
        self.initial = False
        # The runs with one more letter in front, by that letter's place in the alphabet.
        self.longer: list[Spelling | None] = [None] * 26


def index_spellings(syllables: Sequence[str]) -> Spelling:
    """The empty run, which leads to all others from their last letter. `syllables` are sorted."""
    root = Spelling()
    begun: dict[str, tuple[int, int]] = {}
    for number, syllable in enumerate(syllables):
        for spelling in _spellings(root, syllable):
            spelling.whole = Sound(number, number + 1)
            spelling.odd = syllable in ODD
        for length in range(1, len(syllable)):
            first = begun.get(syllable[:length], (number, 0))[0]
            begun[syllable[:length]] = first, number + 1
    for letters, (first, last) in begun.items():
        for spelling in _spellings(root, letters):
            spelling.begun = Sound(first, last)
            spelling.initial = len(letters) == 1 or letters in ("zh", "ch", "sh")
    return root


def _spellings(root: Spelling, letters: str) -> list[Spelling]:
    """The entries for each way to type `letters`: ü is v, or u where that is no other syllable."""
    ways = [letters]
    if letters in ("lve", "nve"):
        ways.append(letters[0] + "ue")
    elif letters[:2] in ("ju", "qu", "xu", "yu"):
        ways.append(letters[0] + "v" + letters[2:])
    found = []
    for way in ways:
        spelling = root
        for letter in reversed(way):
            place = ord(letter) - ord("a")
            longer = spelling.longer[place] or Spelling()
            spelling.longer[place] = longer
            spelling = longer
        found.append(spelling)
    return found
