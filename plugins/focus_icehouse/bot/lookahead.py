"""Judging a play by the table that it leaves."""

from itertools import compress
from math import inf

from ..cards import COLOURS
from .outlook import CompactPlay, Outlook, belief
from .standing import chances, shape


def play_score(outlook: Outlook, seat: int, play: CompactPlay, risk: float = 0) -> float:
    """The seat's chance of winning after the play. `risk` is the chance that it is cancelled."""
    announced = outlook.announced(seat, play)
    chance = chances(announced.resolved(play), seat)[seat]
    if risk and play.is_spell:
        # Nobody cancels a spell that harms its caster.
        return chance - risk * max(0, chance - chances(announced, seat)[seat])
    return chance


def best_chance(outlook: Outlook, seat: int) -> float:
    """The seat's chance of winning if it is next to play, unless the last play has ended it all."""
    at_once = chances(outlook, seat)[seat]
    if at_once in (0, 1):
        return at_once
    likelihood, outlook = _going_on(outlook, seat)
    after_each = (play_score(outlook, seat, play) for play in outlook.plays(seat))
    return likelihood * max(after_each, default=at_once)


def _going_on(outlook: Outlook, seat: int) -> tuple[float, Outlook]:
    """How likely it is that no rival has won, and what that would say of their Focus colours."""
    likelihood = 1.0
    for at, rival in enumerate(outlook.seats):
        done = [shape(rival.row, colour, outlook.goal).need == 0 for colour in range(len(COLOURS))]
        if at != seat and any(done):
            likelihood *= 1 - sum(compress(belief(rival.row, rival.tells, outlook.goal), done))
            tells = tuple(-inf if d else tell for d, tell in zip(done, rival.tells, strict=True))
            outlook = outlook.with_seat(at, rival._replace(tells=tells))
    return likelihood, outlook
