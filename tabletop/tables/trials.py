"""Trying a turn at an earlier position, with nothing written to the log."""

from collections.abc import Sequence

from attrs import frozen

from ..rules.errors import IllegalAction
from ..rules.game import Position
from ..rules.rng import Rng
from .refusals import Refused
from .table import Moment

MAX_TRIED = 50


@frozen
class Trial:
    position: Position
    is_whole: bool
    """Whether the seat's decision is made: others are to act, or luck has had its say."""


def try_turn(start: Moment, seat: int, actions: Sequence[str]) -> Trial:
    """The same actions always have the same luck."""
    position, rng, is_whole = start.position.after(()), Rng(0), False
    for count, action in enumerate(actions, 1):
        if is_whole:
            raise Refused("bad-field", "The turn is over before the last action.", "action")
        before = position
        try:
            position, _ = before.play(seat, action, rng)
        except IllegalAction:
            detail = f"The rules do not allow “{action[:60]}” here."
            raise Refused("illegal-action", detail, "action") from None
        is_others = seat not in position.to_act or position.starts_turn(before)
        is_whole = is_others or rng.used or count == MAX_TRIED
    return Trial(position, is_whole)
