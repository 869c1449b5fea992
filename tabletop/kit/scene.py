"""What a scene is made of. These are values: `drawing` turns them into HTML."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Literal, TypeAlias

from attrs import field, frozen

from .grids import Grid
from .piles import Pile
from .tricks import Tricks


@frozen
class Piece:
    """A `seat`'s piece, or with None nobody's. One that keeps its `key` slides when it moves.

    `text` is a letter or two on it, and `name` is what a screen reader calls it.
    """

    seat: int | None
    key: str | int | None = None
    text: str = field(default="", kw_only=True, converter=str)
    name: str = field(default="", kw_only=True)


@frozen
class Board:
    """A `grid` with `pieces`: for a cell, a seat's number, a `Piece`, or a list from the bottom up.

    The cells in `highlight` light up, and `labels` prints a word or a sign on a cell.
    """

    grid: Grid
    pieces: Mapping[str, int | Piece | Sequence[int | Piece] | None] = field(factory=dict)
    highlight: Collection[str] = field(default=(), kw_only=True)
    labels: Mapping[str, str | int] = field(factory=dict, kw_only=True)
    sides: Sequence[int | None] = field(default=(), kw_only=True)
    """The seats that the top, right, bottom and left belong to."""


@frozen
class Cards:
    """A pile or a list of `cards` under a `label`, spread or `stacked`. None lies face down."""

    cards: Pile | Sequence[str | None]
    label: str = ""
    stacked: bool = field(default=False, kw_only=True)
    pick: str | None = field(default=None, kw_only=True)
    """Makes the whole one thing to click. Otherwise each card that shows is its own pick."""


@frozen
class Dice:
    """Dice under a `label`. None among the `values` is a hidden die."""

    values: Sequence[int | None]
    label: str = ""
    pick: str = field(default="die", kw_only=True)
    """The dice are the picks `die-1`, `die-2` and so on."""


@frozen
class Tally:
    """A number or a word under a `label`. A `value` of None shows "?"."""

    value: int | str | None
    label: str = ""


@frozen
class ScoreSheet:
    """`columns` maps a heading to each seat's value. Bars show the first's way to the `goal`."""

    columns: Mapping[str, Sequence[float | str | None]]
    goal: float | None = field(default=None, kw_only=True)


def _listed(parts: Iterable["Part"]) -> Sequence["Part"]:
    return list(parts)


@frozen
class Around:
    """A part or a list for each of the `seats`, round the `centre`, with the viewer's nearest."""

    seats: Sequence["Part"] = field(converter=_listed)
    centre: "Part" = None


Shown: TypeAlias = Board | Cards | Dice | Tally | ScoreSheet | Around | Pile | Tricks | str
Part: TypeAlias = "Shown | Sequence[Part] | Literal[False] | None"
"""A list is a row."""
