"""What stands where on the page. The templates draw each distinct piece of it only once."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from tabletop import View

from .board import FILES, RANKS, SQUARES
from .layouts import CLASSIC_SQUARES

_TRAYS = {2: ("a1", "h8"), 3: ("a1", "a8", "h8"), 4: ("a1", "a8", "h8", "h1")}
"""The missing corners of the classic board that hold the reserves."""
_MISSING = dict.fromkeys(set(SQUARES) - set(CLASSIC_SQUARES))


class _Side(NamedTuple):
    """The board as it is seen from one side."""

    files: str
    ranks: str
    empty: dict[str, Any]
    centres: dict[str, str]

    @classmethod
    def of(cls, files: str, ranks: str) -> "_Side":
        centres = {
            file + rank: f"{x}.5,{y}.5 "
            for y, rank in enumerate(ranks)
            for x, file in enumerate(files)
        }
        return cls(files, ranks, dict.fromkeys(centres, ()), centres)


_USUAL, _FLIPPED = _Side.of(FILES, RANKS[::-1]), _Side.of(FILES[::-1], RANKS)


class Arrangement(NamedTuple):
    files: str
    ranks: str
    cells: Iterable[tuple[str, Any]]
    """In the order of drawing: a stack, a square of the path, a tray, or None for no square."""
    path: str
    """The points of the last move's line, if it has one."""
    held: list[int]
    """How many checkers each seat's stacks have."""
    holders: int
    """How many seats have a stack."""


def arrange(view: View, seats: int, seat: int | None, facing: int | None) -> Arrangement:
    is_classic, board, path = "captured" in view, view["board"], view["path"]
    side = _FLIPPED if facing == 1 and not is_classic else _USUAL
    cells = side.empty | board
    for square in path:
        cells[square] = {"stack": board.get(square, ())}
    if len(path) > 1 and view["carried"]:
        cells[path[-1]] |= {"carried": view["carried"], "source": path[-2]}
    if is_classic:
        cells |= _MISSING
        for owner, corner in enumerate(_TRAYS[seats]):
            is_own = owner == seat
            is_pick = is_own and seat == view["to_move"]
            cells[corner] = {"tray": (owner, view["reserves"][owner], is_own, is_pick)}
    held = [0] * seats
    for stack in board.values():
        if stack:
            held[stack[-1]] += len(stack)
    line = "".join(map(side.centres.__getitem__, path)) if len(path) > 1 else ""
    return Arrangement(side.files, side.ranks, cells.items(), line, held, seats - held.count(0))
