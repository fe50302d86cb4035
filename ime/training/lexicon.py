"""Writing the lexicon file (docs/formats.md)."""

from __future__ import annotations

import math
import os
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from ime.lexicon.trie import COST_SCALE, KIND, VERSION
from ime.storage import write_arrays
from ime.training.readings import Reading

ANY_TONE = 0b111110


class Entry(NamedTuple):
    word: str
    reading: Reading
    frequency: float  # P(word) in what people type
    share: float = 1.0  # P(reading | word)
    tones: int = ANY_TONE  # of a single character: bit n for tone n


def cost_code(probability: float) -> int:
    return min(round(-COST_SCALE * math.log(probability)), 255)


def write_lexicon(
    path: str | os.PathLike[str], entries: Iterable[Entry], offensive: Iterable[str] = ()
) -> None:
    at: dict[Reading, list[Entry]] = defaultdict(list)
    for entry in entries:
        at[entry.reading].append(entry)
    prefixes = {reading[:length] for reading in at for length in range(len(reading) + 1)}
    nodes = sorted(prefixes, key=lambda reading: (len(reading), reading))
    syllables = sorted({syllable for reading in at for syllable in reading})
    syllable_ids = {syllable: number for number, syllable in enumerate(syllables)}
    children = Counter(node[:-1] for node in nodes[1:])

    def weight(entry: Entry) -> tuple[int, str]:
        return cost_code(entry.frequency) + cost_code(entry.share), entry.word

    ordered = [entry for node in nodes for entry in sorted(at[node], key=weight)]
    alphabet = sorted({char for entry in ordered for char in entry.word})
    char_ids = {char: number for number, char in enumerate(alphabet)}
    of_length = Counter(len(entry.word) for entry in ordered)
    arrays = {
        "syllables": " ".join(syllables),
        "alphabet": "".join(alphabet),
        "offensive": " ".join(sorted(offensive)),
        "node.syllables": array("H", [0, *(syllable_ids[node[-1]] for node in nodes[1:])]),
        "node.children": array("I", accumulate((children[node] for node in nodes), initial=1)),
        "node.entries": array("I", accumulate((len(at[node]) for node in nodes), initial=0)),
        "entry.lengths": array("I", [of_length[length] for length in range(len(nodes[-1]) + 1)]),
        "entry.text": array("H", [char_ids[char] for entry in ordered for char in entry.word]),
        "entry.priors": array("B", [cost_code(entry.frequency) for entry in ordered]),
        "entry.costs": array("B", [cost_code(entry.share) for entry in ordered]),
        "entry.tones": array("B", [entry.tones for entry in ordered[: of_length[1]]]),
    }
    write_arrays(path, KIND, VERSION, arrays)
