"""The state that both games share: a board, alternating turns and a count of quiet ones."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import ClassVar, Self

from attrs import evolve, frozen

from tabletop import Event

from .board import DIAGONAL, SQUARES, STRAIGHT, Board, Stack, squares_from
from .events import Added, Captured, Dropped, Moved, Removed


@frozen(kw_only=True)
class Checkerboard:
    """A position of `focus-stacks` or `focus-classic`. It never changes: `put` gives a new one.

    `to_move` is the seat whose turn it is, and `max_height` is the tallest stack allowed.

    >>> from tabletop.testing import Match
    >>> board = Checkerboard.of(Match("focus-stacks").position.state).put("d4", (1, 0))
    >>> board.stacks["d4"], board.top("d4"), board.top("d5")
    ((1, 0), 0, None)
    """

    squares: ClassVar[tuple[str, ...]] = SQUARES
    """Every square of this game's board, from rank 1 up."""

    board: Board
    max_height: int
    turns_left: int
    """How many more quiet turns end the game."""
    to_move: int = 0
    turn: int = 0
    """How many turns have ended."""
    quiet: bool = True
    """Whether the turn in hand will count against `turns_left`."""
    path: tuple[str, ...] = ()
    """The squares that the moving stack has stood on this turn. In classic Focus, none."""
    last_path: tuple[str, ...] = ()
    carried: int = 0
    """How many checkers the last action moved from one square to another."""

    @classmethod
    def of(cls, state: object) -> Self:
        if not isinstance(state, cls):
            raise TypeError(f"{type(state).__name__} is not the state of a checkerboard game")
        return state

    @property
    def state(self) -> object:
        """The state to give back to the game."""
        return self

    @property
    def stacks(self) -> Mapping[str, Stack]:
        """Each occupied square's checkers as seats, bottom first. Any other square gives `()`."""
        return MappingProxyType(self.board)

    def top(self, square: str) -> int | None:
        """The seat that holds the square; None if it is empty."""
        stack = self.board[square]
        return stack[-1] if stack else None

    def neighbours(self, square: str) -> tuple[str, ...]:
        """The squares that touch this one, by a side or a corner."""
        touching = squares_from(square, STRAIGHT + DIAGONAL, 1)
        return tuple(each for each in touching if each in self.squares)

    def captures(self, seat: int, square: str, landing: Iterable[int]) -> tuple[Event, ...]:
        """The events that must follow when the seat lands these checkers on the square, if any."""
        pushed_off = (*self.board[square], *landing)[: -self.max_height]
        return self._taking(seat, square, pushed_off) if pushed_off else ()

    def put(self, square: str, stack: Iterable[int]) -> Self:
        """With `stack`, which may be empty, in place of whatever is on the square."""
        self._require_squares(square)
        stack = tuple(stack)
        if not all(seat in range(self.seats) for seat in stack):
            raise ValueError(f"a stack lists seats from 0 to {self.seats - 1}, not {stack}")
        return evolve(self, board=self.board.put(square, stack))

    def highlight(self, *squares: str) -> Self:
        """With these squares shown as the last move."""
        self._require_squares(*squares)
        return evolve(self, last_path=squares, carried=0)

    # The rest is for the games themselves, and is not public.

    @property
    def seats(self) -> int:
        return 2

    def restacked(self, change: Added | Removed) -> Self:
        stack = self.board[change.square]
        if isinstance(change, Added):
            state = self.put(change.square, stack + change.checkers)
        else:
            state = self.put(change.square, stack[: max(len(stack) - change.count, 0)])
        return state if change.seat is None or self.path else state.highlight(change.square)

    def moved(self, move: Moved) -> Self:
        board = self.board.move(move.source, move.target, move.count)
        path = (*(self.path or (move.source,)), move.target)
        return evolve(self, board=board, path=path, carried=move.count)

    def dropped(self, drop: Dropped) -> Self:
        board = self.board.put(drop.square, (*self.board[drop.square], drop.seat))
        return evolve(self, board=board, path=(drop.square,), carried=0)

    def pushed_off(self, square: str, count: int, quiet_turns: int) -> Self:
        """With the bottom checkers of the square gone, and the count of quiet turns begun anew."""
        board = self.board.trim(square, count)
        return evolve(self, board=board, turns_left=quiet_turns, quiet=False)

    def next_turn(self) -> Self:
        return evolve(
            self,
            turns_left=self.turns_left - self.quiet,
            to_move=(self.to_move + 1) % self.seats,
            turn=self.turn + 1,
            quiet=True,
            path=(),
            last_path=self.path or self.last_path,
        )

    def _taking(self, seat: int, square: str, pushed_off: Stack) -> tuple[Event, ...]:
        return (Captured(seat, square, pushed_off),)

    def _require_squares(self, *squares: str) -> None:
        for square in squares:
            if square not in self.squares:
                raise ValueError(f"this board has no square called {square!r}")
