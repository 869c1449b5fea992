"""Trying a turn at an earlier position, with nothing written to the log."""

from collections.abc import Sequence

from attrs import frozen

from tabletop import Position, Rng
from tabletop.extend import Refused

MAX_TRIED = 50


@frozen
class TriedTurn:
    position: Position
    is_whole: bool
    """Whether the seat's decision is made: others are to act, or luck has had its say."""


def try_turn(start: Position, seat: int, actions: Sequence[str]) -> TriedTurn:
    """The same actions always have the same luck."""
    position, rng, is_whole = start.after(()), Rng(0), False
    for count, action in enumerate(actions, 1):
        if is_whole:
            raise Refused("bad-field", "The turn is over before the last action.", "action")
        if not position.find(seat, action):
            raise Refused(
                "illegal-action", f"The rules do not allow “{action[:60]}” here.", "action"
            )
        before, (position, _) = position, position.play(seat, action, rng)
        is_others = seat not in position.to_act or position.starts_turn(before)
        is_whole = is_others or rng.used or count == MAX_TRIED
    return TriedTurn(position, is_whole)
