"""A list of candidates as the user sees it: a page at a time, with one highlighted."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ime.composer import Composer
from ime.search.choice import Choice


class Item(NamedTuple):
    text: str
    note: str = ""
    choice: Choice | None = None  # None for a suggestion


# How many of these items the front end has room for; at least one.
Room = Callable[[Sequence[Item]], int]


class Pages:
    """`first` leads, and the composer's own list follows, so that every word stays in reach."""

    def __init__(self, first: Sequence[Item], composer: Composer | None, size: int, room: Room):
        self._items = list(first)
        self._listed = {_identity(item) for item in first}
        self._composer = composer
        self._fetched = 0
        self._size = size
        self._room = room
        self._start = 0
        self._index = 0
        self._earlier_starts: list[int] = []
        self.browsed = False
        self.drawn_at: float | None = None

    def page(self) -> list[Item]:
        page = self._page_at(self._start)
        if page and self._index >= self._start + len(page):  # the window has shrunk
            self._earlier_starts.append(self._start)
            self._start = self._index
            return self._page_at(self._start)
        return page

    @property
    def position(self) -> int:
        """The highlighted item's place on the page."""
        return self._index - self._start

    @property
    def highlighted(self) -> Item | None:
        return self._items[self._index] if self._reach(self._index) else None

    @property
    def leader(self) -> Item | None:
        return self._items[0] if self._reach(0) else None

    @property
    def has_previous(self) -> bool:
        return self._start > 0

    @property
    def has_next(self) -> bool:
        length = len(self.page())
        return self._reach(self._start + length)

    def turn(self, step: int) -> None:
        self.browsed = True
        if step > 0 and self.has_next:
            self._earlier_starts.append(self._start)
            self._start += len(self.page())
        elif step < 0 and self._earlier_starts:
            self._start = self._earlier_starts.pop()
        else:
            return
        self._index = self._start

    def move(self, step: int) -> None:
        self.browsed = True
        index = self._index + step
        if index >= 0 and self._reach(index):
            if not self._start <= index < self._start + len(self.page()):
                self.turn(step)
            self._index = index

    def _page_at(self, start: int) -> list[Item]:
        self._reach(start + self._size - 1)
        page = self._items[start : start + self._size]
        return page[: self._room(page)] if page else page

    def _reach(self, index: int) -> bool:
        """Whether there is an item at `index`, fetching up to it."""
        while index >= len(self._items) and self._composer is not None:
            if len(self._composer.candidates(self._fetched + 1)) <= self._fetched:
                self._composer = None
                break
            item = as_item(self._composer.choice(self._fetched))
            self._fetched += 1
            if _identity(item) not in self._listed:
                self._items.append(item)
        return index < len(self._items)


def as_item(choice: Choice) -> Item:
    return Item(choice.text, choice.note, choice)


def _identity(item: Item) -> tuple[str, str]:
    return item.text, item.choice.keys if item.choice else ""
