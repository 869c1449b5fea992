"""The events that most games need. Names and fields are the storage format.

In a game with secrets, only the seat is told the particulars of one that is not `face_up`.
"""

from collections.abc import Iterable

from attrs import field

from ..rules.events import event
from .cards import card_tuple


def _dice(dice: Iterable[int]) -> tuple[int, ...]:
    return tuple(dice)


@event("kit-played")
class Played:
    seat: int
    action: str
    face_up: bool = field(default=False, kw_only=True)


@event("kit-rolled")
class Rolled:
    seat: int
    dice: tuple[int, ...] = field(converter=_dice)
    face_up: bool = field(default=False, kw_only=True)


@event("kit-dealt")
class Dealt:
    seat: int
    cards: tuple[str, ...] = field(converter=card_tuple)
    face_up: bool = field(default=False, kw_only=True)
