"""One way to read a stretch of keys."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ime.spelling.syllables import Sound

SYLLABLE, INITIAL, UNFINISHED, LITERAL = "syllable", "initial", "unfinished", "literal"
ENGLISH = "english"
# The slips. Two keys swapped across a syllable break make an EARLY edge and then a LATE one.
NEIGHBOUR, SWAPPED, DOUBLED, MISSED = "neighbour", "swapped", "doubled", "missed"
EARLY, LATE = "next key early", "last key late"


class Edge:
    """Keys from `start` to `end`, read as a `sound` or, with no sound, written as `text`."""

    start: int
    end: int
    kind: str
    flags: int  # from ime.word
    cost: float
    plain_cost: float  # before the keys around it are considered
    sound: Sound | None
    text: str
    shortcuts: int  # from the first key to the end of this edge; -1 if the edge is always kept


def new_edge(start: int, end: int, kind: str, sound: Sound | None, cost: float, flags: int) -> Edge:
    edge = Edge.__new__(Edge)
    edge.start = start
    edge.end = end
    edge.kind = kind
    edge.flags = flags
    edge.cost = edge.plain_cost = cost
    edge.sound = sound
    edge.text = ""
    edge.shortcuts = -1
    return edge
