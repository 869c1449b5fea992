"""What can happen in either game. Logs hold these for ever: their meanings never change."""

from tabletop import event

from .board import Stack


@event("moved")
class Moved:
    """The `seat` put the top `count` checkers of `source` on top of `target`.

    In `focus-stacks` this is one step, and the stack may go on.
    """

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
    """The `seat` took these `checkers` off the bottom of the `square`. Quiet turns start again."""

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
    """The `seat` put `checkers` on top of the `square`. With None for a seat, nobody is told."""

    seat: int | None
    square: str
    checkers: Stack


@event("removed")
class Removed:
    """The `seat`, or None, took the top `count` checkers off the `square`. It is no capture."""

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
    """The next seat is to move. Give it last for an action that takes the whole turn.

    `focus-stacks` gives it in `proceed` once the steps run out, and `focus-classic` in `decide`.
    """
