"""A position to start `focus-stacks` from, as a host gives it."""

from collections.abc import Iterator

from attrs import frozen

from tabletop import SetupError

from .board import SQUARES, Stack
from .words import COLOURS

SEATS = (0, 1)
MOST_PROBLEMS = 10


@frozen
class Puzzle:
    """The checkers on each square, bottom first (0 is Red, 1 is Black), and who moves first."""

    board: dict[str, Stack]
    to_move: int = 0

    def checked(self, max_height: int) -> "Puzzle":
        """With its squares in lower case and no empty stacks, or raise `SetupError`."""
        if problems := list(self._problems(max_height)):
            raise SetupError("position", *problems[:MOST_PROBLEMS])
        board = {_square(name): stack for name, stack in self.board.items() if stack}
        return Puzzle(board, self.to_move)

    def _problems(self, max_height: int) -> Iterator[str]:
        if self.to_move not in SEATS:
            yield "to_move must be 0 for Red or 1 for Black."
        seen = set()
        for name, stack in self.board.items():
            square = _square(name)
            if square not in SQUARES:
                yield f"There is no square called {name[:20]!r}: they run from a1 to h8."
            elif square in seen:
                yield f"{square} is listed twice."
            elif len(stack) > max_height:
                yield f"The stack on {square} is {len(stack)} high, but max_height is {max_height}."
            elif not set(stack) <= set(SEATS):
                yield f"Each checker on {square} must be 0 for Red or 1 for Black."
            seen.add(square)
        tops = {stack[-1] for stack in self.board.values() if stack}
        for seat in SEATS:
            if seat not in tops:
                yield f"{COLOURS[seat]} is on top of no stack, so the game would be over already."


def _square(name: str) -> str:
    return name.strip().lower()
