"""What a house rule may know of either game's state. It is public, and the state is not."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Self

from tabletop import Event

from .board import DIAGONAL, STRAIGHT, Stack, squares_from
from .common import BoardState


class Checkerboard:
    """A position of `focus-stacks` or `focus-classic`. It never changes: `put` gives a new one.

    `to_move` is the seat whose turn it is, and `max_height` is the tallest stack allowed.

    >>> from tabletop.testing import Match
    >>> board = Checkerboard.of(Match("focus-stacks").position.state).put("d4", (1, 0))
    >>> board.stacks["d4"], board.top("d4"), board.top("d5")
    ((1, 0), 0, None)
    """

    __slots__ = ("_state",)
    _state: BoardState

    @classmethod
    def of(cls, state: object) -> Self:
        if not isinstance(state, BoardState):
            raise TypeError(f"{type(state).__name__} is not the state of a checkerboard game")
        board = cls()
        board._state = state
        return board

    @property
    def state(self) -> object:
        """The state to give back to the game."""
        return self._state

    @property
    def squares(self) -> tuple[str, ...]:
        """Every square of this game's board, from rank 1 up."""
        return self._state.squares

    @property
    def stacks(self) -> Mapping[str, Stack]:
        """Each occupied square's checkers as seats, bottom first. Any other square gives `()`."""
        return MappingProxyType(self._state.board)

    @property
    def max_height(self) -> int:
        return self._state.max_height

    @property
    def to_move(self) -> int:
        return self._state.to_move

    @property
    def turn(self) -> int:
        """How many turns have ended."""
        return self._state.turn

    @property
    def path(self) -> tuple[str, ...]:
        """The squares that the moving stack has stood on this turn. In classic Focus, none."""
        return self._state.path

    def top(self, square: str) -> int | None:
        """The seat that holds the square; None if it is empty."""
        stack = self._state.board[square]
        return stack[-1] if stack else None

    def neighbours(self, square: str) -> tuple[str, ...]:
        """The squares that touch this one, by a side or a corner."""
        touching = squares_from(square, STRAIGHT + DIAGONAL, 1)
        return tuple(each for each in touching if each in self.squares)

    def captures(self, seat: int, square: str, landing: Iterable[int]) -> tuple[Event, ...]:
        """The events that must follow when the seat lands these checkers on the square, if any."""
        return self._state.captures(seat, square, tuple(landing))

    def put(self, square: str, stack: Iterable[int]) -> Self:
        """With `stack`, which may be empty, in place of whatever is on the square."""
        return self.of(self._state.put(square, tuple(stack)))

    def highlight(self, *squares: str) -> Self:
        """With these squares shown as the last move."""
        return self.of(self._state.highlighted(*squares))
