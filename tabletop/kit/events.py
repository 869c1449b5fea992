"""The events that most games need. Names and fields are the storage format."""

from collections.abc import Iterable

from attrs import field

from ..rules.events import event
from .cards import card_tuple


def _dice(dice: Iterable[int]) -> tuple[int, ...]:
    return tuple(dice)


@event("kit-played")
class Played:
    """The `seat` played an `action`. In a game with secrets, others are told only if `face_up`."""

    seat: int
    action: str
    face_up: bool = field(default=False, kw_only=True)


@event("kit-rolled")
class Rolled:
    """The `seat` rolled `dice`, a list of numbers. `face_up` is as in `Played`."""

    seat: int
    dice: tuple[int, ...] = field(converter=_dice)
    face_up: bool = field(default=False, kw_only=True)


@event("kit-dealt")
class Dealt:
    """The `seat` got `cards`. `face_up` is as in `Played`."""

    seat: int
    cards: tuple[str, ...] = field(converter=card_tuple)
    face_up: bool = field(default=False, kw_only=True)
