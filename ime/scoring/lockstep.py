# cython: boundscheck=False
"""Many binary searches at once. Each takes a step in turn, so their cache misses overlap."""

from __future__ import annotations

from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_TOGETHER = 512


def search_together(values: Any, lows: Any, sizes: Any, keys: Any, count: int) -> bool:
    """Move each of `count` lows to the last of its `sizes` values that is at most its key.

    Uses up `sizes`. False if a range is empty or does not lie within `values`.
    """
    if count > min(len(lows), len(sizes), len(keys)):
        return False
    waiting = array("q", [0]) * _TOGETHER
    first = 0
    while first < count:
        left = 0
        for query in range(first, min(first + _TOGETHER, count)):
            if lows[query] < 0 or sizes[query] < 1 or sizes[query] > len(values) - lows[query]:
                return False
            waiting[left] = query
            left += sizes[query] > 1
        while left:
            unfinished = 0
            for turn in range(left):
                query = waiting[turn]
                low, size = lows[query], sizes[query]
                half = size >> 1
                lows[query] = low + half * (values[low + half] <= keys[query])
                sizes[query] = size - half
                waiting[unfinished] = query
                unfinished += size > 2
            left = unfinished
        first += _TOGETHER
    return True
