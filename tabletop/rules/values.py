"""The small values that pass between a game and the core."""

from collections.abc import Iterable
from typing import Any, Literal, TypeAlias, get_args

from attrs import Factory, field, frozen
from attrs.validators import and_, in_, instance_of, max_len, min_len, optional

Event: TypeAlias = Any
"""An instance of a class made with `@event`."""

View: TypeAlias = dict[str, Any]
"""What one viewer sees, in values that JSON can hold."""

Shape: TypeAlias = Literal["ring", "dot", "star", "cross"]
Tone: TypeAlias = Literal["neutral", "good", "bad"]
MAX_MARK_TEXT = 4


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
class Mark:
    """A sign that the page draws on whatever carries the `pick`.

    `label` says what it means. It shows as its `text`, or the sign of its `seat`, or its `shape`.

    >>> Mark("c4", "A well").shape
    'ring'
    """

    pick: str = field(validator=instance_of(str))
    label: str = field(validator=and_(instance_of(str), min_len(1)))
    text: str = field(
        default="", kw_only=True, validator=and_(instance_of(str), max_len(MAX_MARK_TEXT))
    )
    shape: Shape = field(default="ring", kw_only=True, validator=in_(get_args(Shape)))
    tone: Tone = field(default="neutral", kw_only=True, validator=in_(get_args(Tone)))
    seat: int | None = field(default=None, kw_only=True, validator=optional(instance_of(int)))


@frozen
class Phrase:
    """Words on a board that a house rule may change, such as a prompt or a card's text.

    The board gives the `name`, and as `subject` whatever the words are about.
    """

    name: str
    text: str
    view: View
    seat: int | None = None
    subject: Any = None


def _seats(seats: Iterable[int]) -> tuple[int, ...]:
    """`[ours < theirs]` is a natural way to name a winner, but a log stores only numbers."""
    return tuple([int(seat) if isinstance(seat, bool) else seat for seat in seats])


@frozen
class Outcome:
    """How a game ended. A draw has no winners."""

    winners: tuple[int, ...] = field(converter=_seats)
    reason: str


@frozen
class Viewer:
    """Who is looking: a seat, a spectator (no seat), or someone to whom all is revealed."""

    seat: int | None = None
    revealed: bool = False

    def sees(self, seat: int) -> bool:
        """Whether this viewer may know the secrets of `seat`."""
        return self.revealed or self.seat == seat
