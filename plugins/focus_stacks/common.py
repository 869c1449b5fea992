"""What the two games have in common: a board, alternating turns and a count of quiet ones."""

from typing import Self, TypeVar

from attrs import evolve, frozen

from tabletop import Event, Ruleset, View, Viewer

from .board import Board, Stack
from .events import Dropped, Moved
from .words import COLOURS, sentence

Tally = TypeVar("Tally", int, Stack)


def added(by_seat: tuple[Tally, ...], seat: int, more: Tally) -> tuple[Tally, ...]:
    """
    >>> added((0, 2), 1, 3)
    (0, 5)
    """
    return tuple(tally + more if each == seat else tally for each, tally in enumerate(by_seat))


@frozen(kw_only=True)
class BoardState:
    board: Board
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


StateT = TypeVar("StateT", bound=BoardState)


class BoardGame(Ruleset[StateT]):
    secrets = False
    template = "drawing/table.html"
    stylesheet = "drawing/table.css"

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
