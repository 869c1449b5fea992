"""The small values that pass between a game and the core."""

from collections.abc import Iterable, Sequence
from math import isfinite
from typing import Any, Literal, TypeAlias, get_args

from attrs import Factory, field, frozen
from attrs.validators import and_, in_, instance_of, max_len, min_len, optional

from .rng import Rng

Event: TypeAlias = Any
"""An instance of a class made with `@event`."""

View: TypeAlias = dict[str, Any]
"""What one viewer sees, in values that JSON can hold."""

Shape: TypeAlias = Literal["ring", "dot", "star", "cross"]
Tone: TypeAlias = Literal["neutral", "good", "bad"]
MAX_MARK_TEXT = 4


@frozen
class Action:
    """Something that a seat may do.

    `text` names it in requests and in the log, and is distinct among the seat's actions. `label`
    says it in a player's words, and `picks` are the things to click, in order. Both default to the
    text. No action's picks may begin with all of another's.

    >>> Action("end").picks
    ('end',)
    """

    text: str
    label: str = Factory(lambda self: self.text, takes_self=True)
    picks: tuple[str, ...] = Factory(lambda self: (self.text,), takes_self=True)

    def draw(self, rng: Rng) -> str:
        """A text to play: its own, or a random one if the action has a choice in it."""
        return self.text


@frozen
class Mark:
    """A sign that the page draws on whatever carries the `pick`, such as a square.

    `label` says what it means, for screen readers and the legend, where equal labels share a line.
    It shows as its `text` (up to four characters), or else as the sign of its `seat`, or else as
    its `shape` (ring, dot, star or cross) in its `tone` (neutral, good or bad).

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

    The board chooses the `name`, and gives as `subject` whatever the words are about. `text` is
    what it says without this rule. `view` and `seat` are the reader's.
    """

    name: str
    text: str
    view: View
    seat: int | None = None
    subject: Any = None


def _seats(seats: Iterable[int]) -> tuple[int, ...]:
    """`[ours < theirs]` is a natural way to name a winner, but a log stores only numbers."""
    return tuple([int(seat) if isinstance(seat, bool) else seat for seat in seats])


def _places(scores: Sequence[float]) -> tuple[int, ...]:
    """Equal scores share the better place, as in 1, 1, 3."""
    return tuple([1 + sum(other > score for other in scores) for score in scores])


def _numbers(scores: Iterable[float]) -> tuple[float, ...]:
    numbers = tuple([int(score) if isinstance(score, bool) else score for score in scores])
    if not all(type(number) in (int, float) and isfinite(number) for number in numbers):
        raise ValueError("scores must be finite numbers")
    return numbers


@frozen
class Outcome:
    """How a game ended, with a `reason` for the players to read.

    With no `winners` it is a draw, unless everyone has `lost`. `scores` and `places` (from 1) are
    by seat, or empty. By default places follow the scores, highest first, and ties share a place.

    >>> Outcome([1], "Most points", scores=(4, 9, 2)).places
    (2, 1, 3)
    """

    winners: tuple[int, ...] = field(converter=_seats)
    reason: str
    scores: tuple[float, ...] = field(default=(), kw_only=True, converter=_numbers)
    places: tuple[int, ...] = field(
        default=Factory(lambda self: _places(self.scores), takes_self=True),
        kw_only=True,
        converter=_seats,
    )
    lost: bool = field(default=False, kw_only=True, converter=bool)

    def __attrs_post_init__(self) -> None:
        if self.lost and self.winners:
            raise ValueError("a game that everyone has lost has no winners")

    @classmethod
    def by_score(cls, scores: Iterable[float], reason: str, lowest_wins: bool = False) -> "Outcome":
        """Those in first place win. It is a draw if several play and all are level.

        >>> Outcome.by_score([13, 0, 13], "Fewest points", lowest_wins=True).winners
        (1,)
        """
        scores = tuple(scores)
        places = _places([-score for score in scores] if lowest_wins else scores)
        first = [seat for seat, place in enumerate(places) if place == 1]
        is_level = len(first) == len(scores) > 1
        return cls(() if is_level else first, reason, scores=scores, places=places)


def is_for_seats(outcome: Outcome, seats: int) -> bool:
    """Whether its scores and places, if it has any, are those of so many seats."""
    is_placed = all(type(place) is int and 1 <= place <= seats for place in outcome.places)
    return is_placed and {len(outcome.scores), len(outcome.places)} <= {0, seats}


@frozen
class Viewer:
    """Who is looking: a `seat`, or None for a spectator. `revealed` shows all, after the game."""

    seat: int | None = None
    revealed: bool = False

    def sees(self, seat: int) -> bool:
        """Whether this viewer may know the secrets of `seat`."""
        return self.revealed or self.seat == seat
