"""What the core must know of a kind of log in order to store, fold, cache and check it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import ClassVar, Generic, TypeVar

from attrs import frozen

from ..storage.indexes import Listing
from .memory import bytes_in

T = TypeVar("T")


@frozen
class Outline:
    """What can be told of a log with no plugin."""

    listing: Listing
    awaited: tuple[str, ...] = ()
    """The topics that must be in the outbox, since the log waits for a reaction to them."""


class Kind(ABC, Generic[T]):
    """`T` is a log of this kind, folded. It is a value: readers share it, so it never changes."""

    name: ClassVar[str]
    snapshot: ClassVar[type | None] = None
    """For very long logs: `T`, if JSON can hold it. Folding then starts from a stored copy."""

    @abstractmethod
    def fold(self, id: str, before: T | None, records: Sequence[bytes]) -> T:
        """The log after these further records. One that cannot be read is `Refused`."""

    @abstractmethod
    def listing(self, id: str, log: T) -> Listing:
        """Its indexes, its summary, and when it is due."""

    def topics(self, before: T | None, after: T) -> Iterable[str]:
        """The outbox topics to publish for this commit. Give only those that a reaction wants."""
        return ()

    def outline(self, id: str, records: Sequence[bytes]) -> Outline:
        return Outline(self.listing(id, self.fold(id, None, records)))

    def faults(self, log: T, records: Sequence[bytes]) -> Iterable[str]:
        """What `verify` should say of a log that does fold."""
        return ()

    def weigh(self, log: T) -> tuple[int, int]:
        """The bytes of memory that it takes, and that each further commit is likely to add."""
        return bytes_in(log, set()), 0
