"""Where a grid's cells lie in a drawing. Neighbours are 100 units apart."""

from functools import cache
from math import ceil, sqrt
from string import ascii_lowercase

from attrs import frozen

from .grids import Grid, Point

_HEX_ROW = 86.6
_TRACK_STEP = 112
_MARGINS = {"square": 92, "hex": 108, "track": 76}
"""From the centres of the outermost cells to the outside of the frame."""
_TOO_WIDE_FOR_A_PHONE = 1.3


@frozen
class Layout:
    shape: str
    centres: dict[str, Point]
    dark: frozenset[str]
    corners: tuple[Point, ...]
    """The centres of the corner cells, clockwise from the top left."""
    margin: int
    box: tuple[int, int, int, int]
    coordinates: tuple[tuple[str, Point], ...]
    """The letters and numbers on the frame."""

    @property
    def may_turn(self) -> bool:
        """A long board of hexagons has no way up, so an upright phone shows it on end."""
        return self.shape == "hex" and self.box[2] > _TOO_WIDE_FOR_A_PHONE * self.box[3]

    def side(self, number: int) -> tuple[list[Point], list[Point]]:
        """A wedge from the middle out over a side, and two places on it for its seat's sign."""
        (ax, ay), (bx, by) = self.corners[number], self.corners[(number + 1) % 4]
        x, y = (sum(corner[axis] for corner in self.corners) // 4 for axis in (0, 1))
        wedge = [(x, y), (5 * ax - 4 * x, 5 * ay - 4 * y), (5 * bx - 4 * x, 5 * by - 4 * y)]
        length = sqrt((bx - ax) ** 2 + (by - ay) ** 2) or 1
        out = (self.margin - 22) / length
        signs = [
            (
                round(ax + (bx - ax) * t + (by - ay) * out),
                round(ay + (by - ay) * t - (bx - ax) * out),
            )
            for t in (0.25, 0.75)
        ]
        return wedge, signs


@cache
def layout_of(grid: Grid) -> Layout:
    shape, points = grid._shape, grid._points
    if shape == "track":
        width = ceil(sqrt(len(points)))
        winding = ((cell, *divmod(n, width)) for cell, (n, _) in points.items())
        points = {cell: (width - 1 - n if row % 2 else n, row) for cell, row, n in winding}

    def centre(column: float, row: float) -> Point:
        if shape == "hex":
            return round(100 * column + 50 * row), round(_HEX_ROW * row)
        step = _TRACK_STEP if shape == "track" else 100
        return round(step * column), -round(step * row)

    columns, rows = (sorted({point[axis] for point in points.values()}) for axis in (0, 1))
    top, bottom = sorted((rows[0], rows[-1]), key=lambda row: centre(0, row)[1])
    left, right = columns[0], columns[-1]
    corners = (centre(left, top), centre(right, top), centre(right, bottom), centre(left, bottom))
    xs, ys = zip(*corners, strict=True)
    margin = _MARGINS[shape]
    size = max(xs) - min(xs) + 2 * margin, max(ys) - min(ys) + 2 * margin
    # Letters go beside the first row.
    above = top - 0.95 if shape == "hex" else bottom - 0.71
    beside = left - (0.88 if shape == "hex" else 0.71)
    letters = [(ascii_lowercase[column], centre(column, above)) for column in columns]
    numbers = [(str(row + 1), centre(beside, row)) for row in rows]
    return Layout(
        shape,
        {cell: centre(*point) for cell, point in points.items()},
        frozenset(cell for cell, point in points.items() if shape != "hex" and sum(point) % 2 == 0),
        corners,
        margin,
        (min(xs) - margin, min(ys) - margin, *size),
        () if shape == "track" else (*letters, *numbers),
    )
