"""The events that most games need. Names and fields are the storage format."""

from collections.abc import Iterable

from attrs import field

from ..rules.events import event


def _dice(dice: Iterable[int]) -> tuple[int, ...]:
    return tuple(dice)


def _hands(hands: Iterable[Iterable[str]]) -> tuple[tuple[str, ...], ...]:
    return tuple(map(tuple, hands))


@event("kit-played")
class Played:
    """In a game with secrets, only the seat is told what, unless it is `face_up`."""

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
    """Each seat gets some cards, or none, and only that seat is told which."""

    hands: tuple[tuple[str, ...], ...] = field(converter=_hands)
