"""What the two games have in common: a board, alternating turns and a count of quiet ones."""

from abc import ABC, abstractmethod
from typing import ClassVar, Self, TypeVar

from attrs import evolve, frozen

from tabletop import Event, Ruleset, View, Viewer

from .arrangement import arrange
from .board import SQUARES, Board, Stack
from .events import Added, Dropped, Moved, Removed
from .words import COLOURS, sentence

Tally = TypeVar("Tally", int, Stack)


def added(by_seat: tuple[Tally, ...], seat: int, more: Tally) -> tuple[Tally, ...]:
    """
    >>> added((0, 2), 1, 3)
    (0, 5)
    """
    return tuple(tally + more if each == seat else tally for each, tally in enumerate(by_seat))


@frozen(kw_only=True)
class BoardState(ABC):
    squares: ClassVar[tuple[str, ...]] = SQUARES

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
    """The squares that the moving stack has stood on this turn, its first included."""
    last_path: tuple[str, ...] = ()
    carried: int = 0
    """How many checkers the last action moved from one square to another."""

    @property
    @abstractmethod
    def seats(self) -> int: ...

    @abstractmethod
    def captures(self, seat: int, square: str, landing: Stack) -> tuple[Event, ...]:
        """What the seat would push off the square by landing these checkers on it."""

    def put(self, square: str, stack: Stack) -> Self:
        self._require_squares(square)
        if not all(seat in range(self.seats) for seat in stack):
            raise ValueError(f"a stack lists seats from 0 to {self.seats - 1}, not {stack}")
        return evolve(self, board=self.board.put(square, stack))

    def highlighted(self, *squares: str) -> Self:
        self._require_squares(*squares)
        return evolve(self, last_path=squares, carried=0)

    def restacked(self, change: Added | Removed) -> Self:
        stack = self.board[change.square]
        if isinstance(change, Added):
            state = self.put(change.square, stack + change.checkers)
        else:
            state = self.put(change.square, stack[: max(len(stack) - change.count, 0)])
        return state if change.seat is None or self.path else state.highlighted(change.square)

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

    def next_turn(self, seats: int) -> Self:
        return evolve(
            self,
            turns_left=self.turns_left - self.quiet,
            to_move=(self.to_move + 1) % seats,
            turn=self.turn + 1,
            quiet=True,
            path=(),
            last_path=self.path or self.last_path,
        )

    def _require_squares(self, *squares: str) -> None:
        for square in squares:
            if square not in self.squares:
                raise ValueError(f"this board has no square called {square!r}")


StateT = TypeVar("StateT", bound=BoardState)


class BoardGame(Ruleset[StateT]):
    secrets = False
    template = "drawing/table.html"
    stylesheet = "drawing/table.css"
    arrange = staticmethod(arrange)

    def seat_name(self, seat: int) -> str:
        return COLOURS[seat]

    def turn(self, state: StateT) -> int:
        return state.turn

    def view(self, state: StateT, viewer: Viewer) -> View:
        return {
            "board": {square: list(stack) for square, stack in state.board.items()},
            "to_move": state.to_move,
            "turns_left": state.turns_left,
            "path": list(state.path or state.last_path),
            "carried": state.carried,
        }

    def describe(self, event: Event, viewer: Viewer) -> str:
        return sentence(event)
