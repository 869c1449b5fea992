"""Boards of named cells, and what is next to what."""

from collections.abc import Container, Iterable
from functools import cache, cached_property
from string import ascii_lowercase
from typing import Literal, TypeAlias

Point: TypeAlias = tuple[int, int]
Shape: TypeAlias = Literal["square", "hex", "track"]

_STRAIGHT = ((1, 0), (0, 1), (-1, 0), (0, -1))
_DIAGONAL = ((1, 1), (-1, 1), (-1, -1), (1, -1))
_LARGEST = len(ascii_lowercase)


class Grid:
    """Named `cells`. Make one with `square`, `hex` or `track`, and keep it out of the state.

    `directions` are the ways to a neighbour, each as so many columns and rows on: (0, 1) leads from
    a1 to a2. `rows` and `columns` hold the cells in tuples, from row 1 and column a.

    >>> Grid.square(3).neighbours("a1"), Grid.square(3).ray("a1", (1, 1))
    (('b1', 'a2'), ('b2', 'c3'))
    """

    def __init__(self, shape: Shape, points: dict[str, Point], directions: Iterable[Point]) -> None:
        self._shape = shape
        self._points = points
        self._cell_at = {point: cell for cell, point in points.items()}
        self.cells = tuple(points)
        self.directions = tuple(directions)

    @staticmethod
    def square(
        columns: int, rows: int | None = None, diagonals: bool = False, without: Iterable[str] = ()
    ) -> "Grid":
        """As on a chessboard, with a1 at the bottom left, and up to 26 cells each way."""
        directions = _STRAIGHT + _DIAGONAL if diagonals else _STRAIGHT
        return _grid("square", columns, rows or columns, directions, frozenset(without))

    @staticmethod
    def hex(columns: int, rows: int | None = None, without: Iterable[str] = ()) -> "Grid":
        """A rhombus with a1 at the top left, and each row half a cell right of the one above."""
        directions = (*_STRAIGHT, (-1, 1), (1, -1))
        return _grid("hex", columns, rows or columns, directions, frozenset(without))

    @staticmethod
    @cache
    def track(length: int) -> "Grid":
        """One winding row of cells, named from "1"."""
        if not 1 <= length <= _LARGEST**2:
            raise ValueError(f"a track has from 1 to {_LARGEST**2} cells")
        return Grid("track", {str(n + 1): (n, 0) for n in range(length)}, [(1, 0), (-1, 0)])

    @cached_property
    def rows(self) -> tuple[tuple[str, ...], ...]:
        return self._grouped(1)

    @cached_property
    def columns(self) -> tuple[tuple[str, ...], ...]:
        return self._grouped(0)

    def step(self, cell: str, direction: Point) -> str | None:
        """The cell that way, or None. Any pair will do, such as a knight's (1, 2)."""
        column, row = self._points[cell]
        return self._cell_at.get((column + direction[0], row + direction[1]))

    def ray(self, cell: str, direction: Point) -> tuple[str, ...]:
        """The cells that way, nearest first, as far as the edge or a gap."""
        if direction == (0, 0):
            raise ValueError("a ray needs a direction")
        cells = []
        while following := self.step(cell, direction):
            cells.append(cell := following)
        return tuple(cells)

    def neighbours(self, cell: str) -> tuple[str, ...]:
        return self._neighbours[cell]

    def lines(self, length: int) -> tuple[tuple[str, ...], ...]:
        """Every straight run of so many cells, once."""
        return _lines(self, length)

    def group(self, cell: str, among: Container[str]) -> set[str]:
        """The cell, and those `among` the others that are joined to it through each other."""
        found, waiting = {cell}, [cell]
        while waiting:
            for other in self._neighbours[waiting.pop()]:
                if other not in found and other in among:
                    found.add(other)
                    waiting.append(other)
        return found

    @cached_property
    def _neighbours(self) -> dict[str, tuple[str, ...]]:
        steps = {cell: [self.step(cell, way) for way in self.directions] for cell in self.cells}
        return {cell: tuple(filter(None, others)) for cell, others in steps.items()}

    def _grouped(self, axis: int) -> tuple[tuple[str, ...], ...]:
        numbers = sorted({point[axis] for point in self._points.values()})
        return tuple(tuple(c for c in self.cells if self._points[c][axis] == n) for n in numbers)


@cache
def _grid(
    shape: Shape, columns: int, rows: int, directions: tuple[Point, ...], without: frozenset[str]
) -> Grid:
    if not (1 <= columns <= _LARGEST and 1 <= rows <= _LARGEST):
        raise ValueError(f"a grid has from 1 to {_LARGEST} columns and rows")
    points = {f"{ascii_lowercase[c]}{r + 1}": (c, r) for r in range(rows) for c in range(columns)}
    return Grid(shape, {cell: at for cell, at in points.items() if cell not in without}, directions)


@cache
def _lines(grid: Grid, length: int) -> tuple[tuple[str, ...], ...]:
    onward = [direction for direction in grid.directions if direction > (0, 0)]
    runs = ((cell, *grid.ray(cell, way))[:length] for cell in grid.cells for way in onward)
    return tuple(dict.fromkeys(run for run in runs if len(run) == length))
