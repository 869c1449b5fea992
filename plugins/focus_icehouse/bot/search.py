"""Judging plays: at a glance, and by playing the next round out with guessed hands."""

from collections.abc import Sequence
from itertools import compress
from math import inf
from random import Random
from time import perf_counter

from ..cards import COLOURS
from .outlook import CompactPlay, Kind, Outlook, Seat, belief, card_of
from .standing import chances, shape

_CANDIDATES = 4
_MARGIN = 0.05
"""A play that looks this much worse than the best is not worth searching."""
_TRUST = 12
"""How many guessed rounds the first glance counts for, so that a few cannot outvote it."""
_ENOUGH = 200
"""More guessed rounds than this hardly change the choice."""


def glance(outlook: Outlook, seat: int, play: CompactPlay, risk: float = 0) -> float:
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
    glances = (glance(outlook, seat, play) for play in outlook.plays(seat))
    return likelihood * max(glances, default=at_once)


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


def search(
    outlook: Outlook,
    seat: int,
    glances: dict[CompactPlay, float],
    unseen: Sequence[Kind],
    held: Sequence[int],
    random: Random,
    deadline: float,
) -> dict[CompactPlay, float]:
    """The most promising plays, judged again. All of them meet the same guesses.

    `held` is how many cards each seat holds.
    """
    best = sorted(glances, key=glances.__getitem__, reverse=True)[:_CANDIDATES]
    best = [play for play in best if glances[play] > glances[best[0]] - _MARGIN]
    totals = {play: _TRUST * glances[play] for play in best}
    rounds, slowest = 0, 0.0
    while len(best) > 1 and rounds < _ENOUGH:
        guess, draw = _guess(outlook, seat, unseen, held, random)
        results = {}
        for play in best:
            if (started := perf_counter()) + slowest > deadline:
                break
            results[play] = _round(guess, seat, play, draw)
            slowest = max(slowest, perf_counter() - started)
        if len(results) < len(best):
            break
        totals = {play: totals[play] + results[play] for play in best}
        rounds += 1
    return {play: total / (_TRUST + rounds) for play, total in totals.items()}


def _guess(
    outlook: Outlook, seat: int, unseen: Sequence[Kind], held: Sequence[int], random: Random
) -> tuple[Outlook, Kind]:
    """Rivals' hands, with the card that each draws next, and the seat's own next card."""
    pile = random.sample(unseen, len(unseen))
    draw = pile.pop()
    for at, (row, tells, hand, _) in enumerate(outlook.seats):
        if at != seat:
            odds = belief(row, tells, outlook.goal)
            (focus,) = random.choices(range(len(odds)), odds)
            hand += tuple(pile.pop() for _ in range(min(held[at] + 1 - len(hand), len(pile))))
            outlook = outlook.with_seat(at, Seat(row, tells, hand, focus))
    return outlook, draw


def _round(outlook: Outlook, seat: int, play: CompactPlay, draw: Kind) -> float:
    """The seat's chance once it has played, every rival has replied, and it has played again."""
    count = len(outlook.seats)
    for caster in ((seat + step) % count for step in range(count)):
        if caster != seat:
            glances = {each: glance(outlook, caster, each) for each in outlook.plays(caster)}
            if not glances:
                continue
            play = max(glances, key=glances.__getitem__)
        outlook = _answered(outlook.announced(caster, play), caster, play)
        row, _, _, focus = outlook.seats[play.owner]
        if focus is not None and shape(row, focus, outlook.goal).need == 0:
            return float(play.owner == seat)
        _, outlook = _going_on(outlook, seat)
    own = outlook.seats[seat]
    return best_chance(outlook.with_seat(seat, own._replace(hand=(*own.hand, draw))), seat)


def _answered(outlook: Outlook, caster: int, play: CompactPlay) -> Outlook:
    """The outlook once the first wizard who gains by cancelling the play has done so."""
    resolved = outlook.resolved(play)
    for seat, wizard in enumerate(outlook.seats):
        if seat != caster and play.is_spell:
            for kind in wizard.hand:
                if card_of(kind).cancels(card_of(play.kind)):
                    cancelled = outlook.spent(seat, kind)
                    if chances(cancelled, seat)[seat] > chances(resolved, seat)[seat]:
                        return cancelled
    return resolved
