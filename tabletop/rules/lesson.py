"""A short exercise that teaches one thing about a game."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import field, frozen

from .values import Event


@frozen(eq=False)
class Lesson:
    """A page for newcomers, with a `title`, a position, a line of `text` and a hint.

    Each of the `solutions` lists action texts in order. An action is the learner's if it is legal
    for their `seat`, and any other is played for them to watch. `seats` and `options` default to
    the fewest seats and the plain game. Luck is the same in every attempt, and any win counts.

    >>> Lesson("Three in a row", "Finish the line.", [["c1"]]).seat
    0
    """

    title: str
    text: str
    solutions: Sequence[Sequence[str]]
    done: str = field(default="", kw_only=True)
    """What to say once it is solved."""
    missed: str = field(default="", kw_only=True)
    """Why any other move falls short, for a learner who has played one."""
    seat: int = field(default=0, kw_only=True)
    seats: int | None = field(default=None, kw_only=True)
    options: Mapping[str, Any] = field(factory=dict, kw_only=True)
    events: Sequence[Event] | None = field(default=None, kw_only=True)
    """What has happened since `initial`. With None, the game is set up as usual."""
