"""Playing a game out, to judge a position that nothing else can."""

from random import Random
from time import perf_counter

from ..rules.game import Position
from ..rules.rng import Rng
from .judge import final_scores
from .match import next_to_act
from .node import Scores

LONGEST_PLAYOUT = 400


def play_out(
    position: Position, played: list[tuple[int, str]], random: Random, deadline: float
) -> Scores:
    """How one random game from here ends. Its seats and actions are added to those `played`."""
    seat, luck = played[-1][0], Rng(random.getrandbits(64))
    for step in range(LONGEST_PLAYOUT):
        if position.outcome or (step % 16 == 0 and perf_counter() > deadline):
            break
        seat = next_to_act(position, seat)
        action = random.choice(position.legal(seat)).draw(luck)
        position, _ = position.play(seat, action, luck)
        played.append((seat, action))
    return final_scores(position) or (0.5,) * position.game.seats
