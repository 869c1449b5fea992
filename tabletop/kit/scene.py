"""What a scene is made of. These are values: `drawing` turns them into HTML."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Literal, TypeAlias

from attrs import field, frozen

from .grids import Grid
from .piles import Pile
from .tricks import Tricks


@frozen
class Piece:
    """A seat's piece, or with None nobody's. One that keeps its `key` slides when it moves."""

    seat: int | None
    key: str | int | None = None
    text: str = field(default="", kw_only=True, converter=str)
    name: str = field(default="", kw_only=True)


@frozen
class Board:
    """A grid, and what is on its cells: a seat's number, a piece, or a stack from the bottom."""

    grid: Grid
    pieces: Mapping[str, int | Piece | Sequence[int | Piece] | None] = field(factory=dict)
    highlight: Collection[str] = field(default=(), kw_only=True)
    labels: Mapping[str, str | int] = field(factory=dict, kw_only=True)
    sides: Sequence[int | None] = field(default=(), kw_only=True)
    """The seats that the top, right, bottom and left belong to."""
    flips: bool = field(default=False, kw_only=True)
    """Whether the second seat sees it from the other side."""


@frozen
class Cards:
    """Cards side by side or `stacked`. None is one that lies face down."""

    cards: Pile | Sequence[str | None]
    label: str = ""
    stacked: bool = field(default=False, kw_only=True)
    pick: str | None = field(default=None, kw_only=True)
    """That of the whole. Without one, each card that is spread face up is its own pick."""


@frozen
class Dice:
    """None is a die that is hidden. Each is a pick: the `pick`, a hyphen and its number from 1."""

    values: Sequence[int | None]
    label: str = ""
    pick: str = field(default="die", kw_only=True)


@frozen
class Tally:
    """A number or a word, shown large. None is shown as a question mark."""

    value: int | str | None
    label: str = ""
    pick: str | None = field(default=None, kw_only=True)


@frozen
class ScoreSheet:
    """Under each heading, a value for each seat. Bars show the first's way to the `goal`."""

    columns: Mapping[str, Sequence[float | str | None]]
    goal: float | None = field(default=None, kw_only=True)


def _listed(parts: Iterable["Part"]) -> Sequence["Part"]:
    return list(parts)


@frozen
class Around:
    """A part for each of the `seats`, round the `centre`, with the viewer's nearest."""

    seats: Sequence["Part"] = field(converter=_listed)
    centre: "Part" = None


Shown: TypeAlias = Board | Cards | Dice | Tally | ScoreSheet | Around | Pile | Tricks | str
Part: TypeAlias = "Shown | Sequence[Part] | Literal[False] | None"
"""A list is a row."""
