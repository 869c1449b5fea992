"""A sequence that never changes, and can be extended in constant time."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TypeVar, overload

T = TypeVar("T")


class Series(Sequence[T]):
    """It is the start of a list that only grows, and that it shares with the longer series."""

    __slots__ = ("_items", "_length")

    def __init__(self, items: list[T], length: int | None = None) -> None:
        self._items = items
        self._length = len(items) if length is None else length

    def plus(self, item: T) -> "Series[T]":
        items, length = self._items, self._length
        if len(items) == length:
            items.append(item)
        # Another series may have gone on from here first, with a commit that then lost its race.
        if items[length] is not item:
            items = [*items[:length], item]
        return Series(items, length + 1)

    def find(self, item: T) -> int | None:
        try:
            return self._items.index(item, 0, self._length)
        except ValueError:
            return None

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[T]:
        return islice(self._items, self._length)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: int | slice) -> T | list[T]:
        if isinstance(index, slice):
            return [self._items[each] for each in range(self._length)[index]]
        if not -self._length <= index < self._length:
            raise IndexError(index)
        return self._items[index % self._length]
