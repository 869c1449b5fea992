"""A position to start from, as a host gives it or makes it in the board editor."""

from collections.abc import Iterator
from typing import ClassVar, Self

from attrs import evolve, frozen

from tabletop import Action, SetupError

from .board import SQUARES, Board, Stack
from .layouts import CLASSIC_SQUARES
from .words import COLOURS

SEATS = (0, 1)
MOST_PROBLEMS = 10
MOST_RESERVES = 18


@frozen
class Puzzle:
    """The checkers on each square, bottom first (0 is Red, 1 is Black), and who moves first."""

    squares: ClassVar[tuple[str, ...]] = SQUARES

    board: dict[str, Stack]
    to_move: int = 0

    def checked(self, max_height: int) -> Self:
        """With its squares in lower case and no empty stacks, or raise `SetupError`."""
        if problems := list(self._problems(max_height)):
            raise SetupError("position", *problems[:MOST_PROBLEMS])
        board = {_square(name): stack for name, stack in self.board.items() if stack}
        return evolve(self, board=board)

    def edits(self, max_height: int) -> Iterator[tuple[Action, Self]]:
        """A checker that is put on a full stack pushes the bottom one off, as in play."""
        board = Board(self.board)
        for square in self.squares:
            stacks = {f"Add {COLOURS[s]}": (*board[square], s)[-max_height:] for s in SEATS}
            for tool, stack in {**stacks, "Remove": board[square][:-1]}.items():
                action = Action(f"{tool} {square}", picks=(tool, square))
                yield action, evolve(self, board=dict(board.put(square, stack)))
        other = int(not self.to_move)
        yield Action(f"Let {COLOURS[other]} start"), evolve(self, to_move=other)
        yield Action("Clear the board"), evolve(self, board={})

    def _problems(self, max_height: int) -> Iterator[str]:
        if self.to_move not in SEATS:
            yield "to_move must be 0 for Red or 1 for Black."
        seen = set()
        for name, stack in self.board.items():
            square = _square(name)
            if square not in SQUARES:
                yield f"There is no square called {name[:20]!r}: they run from a1 to h8."
            elif square not in self.squares:
                yield f"{square} is in a corner, which this board does not have."
            elif square in seen:
                yield f"{square} is listed twice."
            elif len(stack) > max_height:
                yield f"The stack on {square} is {len(stack)} high, but max_height is {max_height}."
            elif not set(stack) <= set(SEATS):
                yield f"Each checker on {square} must be 0 for Red or 1 for Black."
            seen.add(square)
        for seat in SEATS:
            if not self._is_in_game(seat):
                yield f"{COLOURS[seat]} is on top of no stack, so the game would be over already."

    def _is_in_game(self, seat: int) -> bool:
        return any(stack[-1:] == (seat,) for stack in self.board.values())


@frozen
class ClassicPuzzle(Puzzle):
    """The same for two players of `focus-classic`, with Red's and Black's reserves."""

    squares: ClassVar[tuple[str, ...]] = CLASSIC_SQUARES

    reserves: tuple[int, int] = (0, 0)

    def edits(self, max_height: int) -> Iterator[tuple[Action, Self]]:
        yield from super().edits(max_height)
        red, black = self.reserves
        for seat, more in enumerate([(red + 1, black), (red, black + 1)]):
            if more[seat] <= MOST_RESERVES:
                yield Action(f"Give {COLOURS[seat]} a reserve"), evolve(self, reserves=more)
        if red or black:
            yield Action("Clear the reserves"), evolve(self, reserves=(0, 0))

    def _problems(self, max_height: int) -> Iterator[str]:
        if not all(0 <= count <= MOST_RESERVES for count in self.reserves):
            yield f"Each player has from 0 to {MOST_RESERVES} reserves."
        yield from super()._problems(max_height)

    def _is_in_game(self, seat: int) -> bool:
        return self.reserves[seat] > 0 or super()._is_in_game(seat)


def _square(name: str) -> str:
    return name.strip().lower()
