"""The small values that pass between a game and the core."""

from typing import Any, TypeAlias

from attrs import Factory, field, frozen

Event: TypeAlias = Any
"""An instance of a class made with `@event`."""

View: TypeAlias = dict[str, Any]
"""What one viewer sees, in values that JSON can hold."""


@frozen
class Action:
    """Something a seat may do.

    `text` identifies it in requests and in the log, `label` says it in a player's words, and
    `picks` are the things to click, in order. Both default to the text.

    >>> Action("end").picks
    ('end',)
    """

    text: str
    label: str = Factory(lambda self: self.text, takes_self=True)
    picks: tuple[str, ...] = Factory(lambda self: (self.text,), takes_self=True)


@frozen
class Outcome:
    """How a game ended. A draw has no winners."""

    winners: tuple[int, ...] = field(converter=tuple[int, ...])
    reason: str


@frozen
class Viewer:
    """Who is looking: a seat, a spectator (no seat), or someone to whom all is revealed."""

    seat: int | None = None
    revealed: bool = False

    def sees(self, seat: int) -> bool:
        """Whether this viewer may know the secrets of `seat`."""
        return self.revealed or self.seat == seat
