"""What can happen in either game. Logs hold these for ever: their meanings never change."""

from tabletop import event

from .board import Stack


@event("moved")
class Moved:
    """The top `count` checkers of `source` went on top of `target`."""

    seat: int
    source: str
    target: str
    count: int


@event("dropped")
class Dropped:
    """One of the seat's reserves went on top of the square."""

    seat: int
    square: str


@event("captured")
class Captured:
    """The seat pushed these checkers off the bottom of the square, and out of the game."""

    seat: int
    square: str
    checkers: Stack


@event("reserved")
class Reserved:
    """`count` checkers left the bottom of the square for the seat's reserve."""

    seat: int
    square: str
    count: int


@event("added")
class Added:
    """A house rule put these checkers on top of the square. With no seat, it is not announced."""

    seat: int | None
    square: str
    checkers: Stack


@event("removed")
class Removed:
    """A house rule took the top `count` checkers off the square. They count for nobody."""

    seat: int | None
    square: str
    count: int


@event("stopped")
class Stopped:
    """The seat chose to take no more steps. `TurnEnded` follows."""

    seat: int


@event("passed")
class Passed:
    """The seat had no action on its turn. `TurnEnded` follows."""

    seat: int


@event("stranded")
class Stranded:
    """These seats cannot move, which leaves one side to win."""

    seats: tuple[int, ...]


@event("turn-ended")
class TurnEnded:
    """The next seat is to move."""
