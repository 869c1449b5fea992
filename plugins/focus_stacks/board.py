"""Squares and stacks, as both games know them."""

from collections.abc import Iterator
from typing import TypeAlias

Stack: TypeAlias = tuple[int, ...]
"""The seats whose checkers make a stack, bottom first."""

FILES = "abcdefgh"
RANKS = "12345678"
SQUARES = tuple(file + rank for rank in RANKS for file in FILES)

STRAIGHT = ((0, 1), (1, 0), (0, -1), (-1, 0))
DIAGONAL = ((1, 1), (1, -1), (-1, -1), (-1, 1))


def squares_from(square: str, directions: tuple[tuple[int, int], ...], far: int) -> Iterator[str]:
    """The squares that lie `far` squares away in these directions.

    >>> list(squares_from("a1", STRAIGHT, 2))
    ['a3', 'c1']
    """
    for across, up in directions:
        file, rank = FILES.index(square[0]) + across * far, RANKS.index(square[1]) + up * far
        if 0 <= file < len(FILES) and 0 <= rank < len(RANKS):
            yield FILES[file] + RANKS[rank]


def distance(source: str, target: str) -> int:
    """How many steps apart two squares are."""
    return max(abs(ord(a) - ord(b)) for a, b in zip(source, target, strict=True))


class Board(dict[str, Stack]):
    """The stack on each occupied square. Never change one: its methods give a new board.

    >>> board = Board({"e2": (1, 0)}).move("e2", "e3", 1)
    >>> board["e2"], board["e3"], board["e4"]
    ((1,), (0,), ())
    """

    __slots__ = ()

    def __missing__(self, square: str) -> Stack:
        return ()

    def __hash__(self) -> int:  # type: ignore[override]
        # A search merges paths that meet by hashing states.
        return hash(frozenset(self.items()))

    def holds(self, seat: int) -> bool:
        """Whether the seat is on top of any stack."""
        return any(stack[-1] == seat for stack in self.values())

    def put(self, square: str, stack: Stack) -> "Board":
        """With `stack`, which may be empty, in place of whatever is on the square."""
        board = Board(self)
        if stack:
            board[square] = stack
        else:
            board.pop(square, None)
        return board

    def move(self, source: str, target: str, count: int) -> "Board":
        """With the top `count` checkers of one square set on top of another."""
        stack = self[source]
        board = self.put(source, stack[:-count])
        board[target] += stack[-count:]
        return board

    def trim(self, square: str, count: int) -> "Board":
        """Without the bottom `count` checkers of the square."""
        return self.put(square, self[square][count:])
