"""A game between bots, with no table, log or clock."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ..rules.bot import Bot
from ..rules.game import Position
from ..rules.rng import Rng
from ..rules.values import Event, Viewer
from .thinker import Thinker


class Played(NamedTuple):
    """One action, its events, and the position that it led to."""

    seat: int
    action: str
    events: list[Event]
    position: Position
    seed: str = ""
    """That of the action's luck, if it had any."""


def fork(rng: Rng) -> Rng:
    """A new stream of numbers, so that how many one user draws cannot affect another."""
    return Rng(rng.below(2**64))


def next_to_act(position: Position, last: int) -> int:
    """Of the seats that may act, the first after `last`, so that none is kept waiting for ever."""
    seats = position.to_act
    return seats[0] if len(seats) == 1 else next((s for s in seats if s > last), seats[0])


def play_on(
    position: Position,
    bots: Sequence[Bot],
    seconds: float,
    rng: Rng,
    earlier: Sequence[Sequence[Event]] = (),
) -> Iterator[Played]:
    """Let each seat's bot play, with `seconds` a turn, until the game is over.

    `earlier` begins the bots' move lists: the events of the setup, then those of each action.
    """
    game, happened = position.game, list(earlier)
    move_lists: list[list[str]] = [[] for _ in bots]

    def history(seat: int) -> list[str]:
        lines = move_lists[seat]
        lines += [game.describe(events, Viewer(seat)) for events in happened[len(lines) :]]
        return [line for line in lines if line]

    dice, for_bots = fork(rng), fork(rng)
    thinker, seat = None, -1
    while not position.outcome:
        seat = next_to_act(position, seat)
        if thinker is None or thinker.seat != seat:
            thinker = Thinker(bots[seat], seat, seconds, fork(for_bots))
        action = thinker.choose(position, partial(history, seat))
        before, chance = position, Rng(seed := str(dice.below(2**64)))
        position, events = before.play(seat, action, chance)
        if chance.used or position.starts_turn(before):
            thinker = None
        happened.append(events)
        yield Played(seat, action, events, position, seed if chance.used else "")
