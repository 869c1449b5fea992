"""What a host does to a whole store: back it up, restore it, verify it and prune it."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

T = TypeVar("T")


class Track(Protocol):
    """Hands the items back one by one, and shows how far it has got."""

    def __call__(self, items: Iterable[T], doing: str, total: int | None = None) -> Iterable[T]: ...
