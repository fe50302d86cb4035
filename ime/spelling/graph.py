"""The spelling graph: every way to read the keys, as priced edges between key positions."""

from __future__ import annotations

from ime.spelling.keys import TONE_OF, plain_letters
from ime.spelling.style import is_shouted, tone_digit_cost
from ime.spelling.syllables import Sound, Spelling

SYLLABLE, INITIAL, UNFINISHED, LITERAL = "syllable", "initial", "unfinished", "literal"

# Costs are in nats.
_INITIAL_COST = 1.5
_SURPRISE_COST = 2.0  # more for an initial where nothing else is abbreviated
_SPLINTER_COST = 6.0  # more for one that would cut a short capitalised word: Ne w
_SHORT_WORD = 8
_UNFINISHED_COST = 3.5
_PROLONGED_COST = 7.0  # of taking a whole syllable for an unfinished one: shen for sheng
_CAPITAL_COST = 1.0  # of a syllable written with a capital
_LONE_CAPITAL_COST = 5.0  # of a syllable that takes a capital from an abbreviation
_LATIN_COST = 2.2  # a letter of a word that begins with a capital
_SUFFIX_COST = 6.0  # a small letter after several capitals
_STRAY_COST = 12.0  # a small letter that matches nothing
_LONGEST_LITERAL = 24

# A reading of the keys needs a *shortcut* for each initial, and more for a stray letter. Edges
# that need more shortcuts than another reading are left out, which keeps clean pinyin fast,
# except near keys that cannot be read without them: there the writer is abbreviating.
_STRAY_SHORTCUTS = 3
_MOST_SLACK = 3
_KEYS_BEHIND = 30
_KEYS_AHEAD = 20
_UNREACHED = 1 << 30


class Edge:
    """Keys from `start` on, read as a `sound` or, with no sound, passed through as `text`."""

    start: int
    kind: str
    cost: float
    plain_cost: float  # before the keys around it are considered
    sound: Sound | None
    text: str
    shortcuts: int  # from the first key to the end of this edge; -1 if the edge is always kept


class Point:
    """A position between keys."""

    edges: list[Edge]  # that end here
    anchor: int  # where edges that leave from here start: before any separators
    shortcuts: int  # the fewest that reach here
    forced: int  # the fewest if the last syllable may be unfinished; it never falls
    slack: int
    run: int  # where the current number or capitalised word began, or -1
    capitals: int  # how many that word begins with


def _new_point(position: int, shortcuts: int) -> Point:
    point = Point.__new__(Point)
    point.edges = []
    point.anchor = position
    point.shortcuts = point.forced = shortcuts
    point.slack = point.capitals = 0
    point.run = -1
    return point


class SpellingGraph:
    """Follows a string of keys as it changes, redoing only the positions affected."""

    def __init__(self, spellings: Spelling, earlier: str = "") -> None:
        """`earlier` keys, already converted, show how the writer types."""
        self._earlier = plain_letters(earlier)
        self._tone_cost = 0.0
        self._spellings = spellings
        self.keys = ""
        self._letters = ""
        self._shouted = False
        self._points = [_new_point(0, 0)]
        self.end = 0  # the last position, less trailing separators

    def update(self, keys: str) -> int:
        """Take new keys. Return the first position whose edges may have changed."""
        same = _common_length(self.keys, keys)
        self.keys = keys
        self._letters = plain_letters(keys)
        letters = self._earlier + self._letters
        shouted, tone_cost = is_shouted(letters), tone_digit_cost(letters, self._spellings)
        if shouted != self._shouted or tone_cost != self._tone_cost:
            self._shouted, self._tone_cost = shouted, tone_cost
            same = 0
        del self._points[same + 1 :]
        for position in range(same + 1, len(keys) + 1):
            self._points.append(self._read(position))
        old_end, self.end = self.end, self._at(len(keys)).anchor
        changed = same + 1 if old_end == self.end else min(same + 1, old_end, self.end)
        for position in range(max(same - _KEYS_AHEAD, 1), len(keys) + 1):
            point = self._at(position)
            ahead = self._at(min(position + _KEYS_AHEAD, len(keys)))
            behind = self._at(max(position - _KEYS_BEHIND, 0))
            slack = min(2 * (ahead.forced - behind.forced), _MOST_SLACK)
            if slack != point.slack:
                point.slack = slack
                changed = min(changed, position)
        return max(changed, 1)

    def edges(self, position: int) -> list[Edge]:
        """The edges that end at `position`. There is always one, unless a separator ends there."""
        point = self._at(position)
        limit = point.shortcuts + point.slack
        last = position == self.end
        if last:
            limit = min(point.shortcuts, point.forced + 1) + point.slack
            # A closing zh, ch or sh may be two initials.
            limit += position > 1 and self._letters[position - 2 : position] in ("zh", "ch", "sh")
        kept = []
        for edge in point.edges:
            if edge.kind is UNFINISHED:
                if last and edge.shortcuts <= point.forced + point.slack:
                    kept.append(edge)
            elif edge.shortcuts <= limit:
                surprising = edge.kind is INITIAL and edge.shortcuts == 1 and not point.slack
                edge.cost = edge.plain_cost + surprising * _SURPRISE_COST
                kept.append(edge)
        return kept

    def _at(self, position: int) -> Point:
        return self._points[position]

    def _read(self, position: int) -> Point:
        before = self._at(position - 1)
        point = _new_point(position, _UNREACHED)
        letter = self._letters[position - 1]
        if letter in " '\t":
            point.anchor = before.anchor
            point.shortcuts = point.forced = before.shortcuts
        elif "a" <= letter <= "z" or "A" <= letter <= "Z":
            self._read_pinyin(point, position)
            self._read_latin(point, position)
        elif "0" <= letter <= "9":
            self._read_digit(point, position)
        else:
            self._pass(point, position - 1, position, 0.0, 0)
        point.forced = max(point.forced, before.forced)
        return point

    def _add(
        self, point: Point, start: int, kind: str, sound: Sound | None, cost: float, shortcuts: int
    ) -> Edge:
        origin = self._at(start)
        edge = Edge.__new__(Edge)
        edge.start = origin.anchor
        edge.kind = kind
        edge.cost = edge.plain_cost = cost
        edge.sound = sound
        edge.text = ""
        edge.shortcuts = -1
        point.edges.append(edge)
        if shortcuts >= 0:
            edge.shortcuts = origin.shortcuts + shortcuts
            point.forced = min(point.forced, edge.shortcuts - (kind is INITIAL))
            if kind is not UNFINISHED:
                point.shortcuts = min(point.shortcuts, edge.shortcuts)
        return edge

    def _pass(self, point: Point, start: int, end: int, cost: float, shortcuts: int) -> None:
        edge = self._add(point, start, LITERAL, None, cost, shortcuts)
        edge.text = self.keys[edge.start : end]

    def _read_pinyin(self, point: Point, position: int) -> None:
        """Add the syllables, initials and unfinished syllables that end with this key."""
        spelling: Spelling | None = self._spellings
        tone = 0
        cost = 0.0
        start = position
        while start and spelling is not None:
            start -= 1
            letter = self._letters[start]
            capital = "A" <= letter <= "Z"
            if not capital and not "a" <= letter <= "z":
                break
            if letter != self.keys[start]:
                marked = TONE_OF.get(self.keys[start : start + 1], 0)
                if tone and marked:
                    break
                tone = tone or marked
            spelling = spelling.longer[(ord(letter) | 0x20) - 0x61]
            if spelling is None:
                break
            alone = capital and start == position - 1
            if capital:
                taken = alone or self._at(start).capitals > 0
                cost = _LONE_CAPITAL_COST if taken and not self._shouted else _CAPITAL_COST
            if spelling.whole is not None and not (capital and spelling.odd):
                sound = _toned(spelling.whole, tone)
                self._add(point, start, SYLLABLE, sound, cost, spelling.odd)
            if spelling.begun is not None and not alone:
                sound = _toned(spelling.begun, tone)
                if not spelling.initial:
                    extra = _UNFINISHED_COST if spelling.whole is None else _PROLONGED_COST
                    self._add(point, start, UNFINISHED, sound, cost + extra, 0)
                elif not capital:
                    word = self._at(start)
                    splinter = word.capitals == 1 and position - word.run <= _SHORT_WORD
                    extra = _INITIAL_COST + splinter * _SPLINTER_COST
                    self._add(point, start, INITIAL, sound, extra, 1)
            if capital and not self._shouted:
                break

    def _read_latin(self, point: Point, position: int) -> None:
        """Add the letter as itself, with those before it if a capital began them."""
        before = self._at(position - 1)
        if self._letters[position - 1] <= "Z":
            length = position - 1 - before.run
            joins = 0 < before.capitals == length < _LONGEST_LITERAL
            point.run = before.run if joins else position - 1
            point.capitals = position - point.run
            self._pass(point, point.run, position, point.capitals * _LATIN_COST, 0)
            return
        if point.shortcuts >= before.shortcuts + _STRAY_SHORTCUTS:
            self._pass(point, position - 1, position, _STRAY_COST, _STRAY_SHORTCUTS)
        if before.capitals and position - before.run <= _LONGEST_LITERAL:
            point.run = before.run
            point.capitals = before.capitals
            small = position - point.run - point.capitals
            cost = small * (_SUFFIX_COST if point.capitals > 1 else _LATIN_COST)
            self._pass(point, point.run, position, point.capitals * _LATIN_COST + cost, -1)

    def _read_digit(self, point: Point, position: int) -> None:
        """Add the number that ends here and, after a syllable, the digit as its tone."""
        point.run = position - 1
        # The point of 3.14 belongs to the number.
        skipped = position > 2 and self._letters[position - 2] == "."
        before = self._at(position - 1 - skipped)
        if before.run >= 0 and not before.capitals and position - before.run <= _LONGEST_LITERAL:
            point.run = before.run
        self._pass(point, point.run, position, 0.0, 0)
        tone = ord(self._letters[position - 1]) - 0x30
        if tone > 5 or self._tone_cost < 0 or point.run < position - 1:
            return
        for edge in self._at(position - 1).edges:
            if edge.kind is SYLLABLE and edge.sound is not None:
                shortcuts = edge.shortcuts - self._at(edge.start).shortcuts
                sound = _toned(edge.sound, tone or 5)
                self._add(
                    point, edge.start, SYLLABLE, sound, edge.cost + self._tone_cost, shortcuts
                )


def _toned(sound: Sound, tone: int) -> Sound:
    return Sound(sound.first, sound.last, tone) if tone else sound


def _common_length(old: str, new: str) -> int:
    if new.startswith(old):
        return len(old)
    if old.startswith(new):
        return len(new)
    length = 0
    while old[length] == new[length]:
        length += 1
    return length
