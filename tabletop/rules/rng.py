"""Random numbers that a seed fixes in every process and every Python version.

They come from SHA-256, since Python does not promise that `random.shuffle` stays the same.
"""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import TypeVar

T = TypeVar("T")


class Rng:
    """Random numbers that a seed fixes, in every process and every Python version.

    The n-th draw, from 0, is the SHA-256 of "seed:n" as a big-endian number. Imported games are
    checked against this definition, so it never changes.

    >>> Rng("example").below(6) == Rng("example").below(6)
    True
    """

    __slots__ = ("_draws", "_seed")

    def __init__(self, seed: str | int) -> None:
        self._seed = seed
        self._draws = 0

    @property
    def used(self) -> bool:
        """Whether anything has been drawn."""
        return self._draws > 0

    def below(self, bound: int) -> int:
        """A whole number from 0 up to, but not including, `bound`."""
        if bound < 1:
            raise ValueError("there is nothing to choose from")
        digest = sha256(f"{self._seed}:{self._draws}".encode()).digest()
        self._draws += 1
        return int.from_bytes(digest) % bound

    def choice(self, items: Sequence[T]) -> T:
        """One of `items`, each as likely as another."""
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """`items` in a random order, by Fisher and Yates's method."""
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            other = self.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return result
