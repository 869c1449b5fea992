"""Playing a game out, to judge a position that nothing else can."""

from itertools import pairwise
from random import Random
from time import perf_counter

from ..rules.game import Position
from ..rules.rng import Rng
from .judge import final_scores
from .match import next_to_act
from .node import Scores

LONGEST_PLAYOUT = 400


class Playouts:
    """Play is random, except that a reply which won its last playout is made again."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._luck = Rng(random.getrandbits(64))
        self._replies: dict[tuple[int, str], tuple[int, str]] = {}

    def scores(self, position: Position, played: list[tuple[int, str]], deadline: float) -> Scores:
        """How one game from here ends. Its seats and actions are added to those `played`."""
        replies, last = self._replies, played[-1]
        for step in range(LONGEST_PLAYOUT):
            if position.outcome or (step % 16 == 0 and perf_counter() > deadline):
                break
            seat, reply = next_to_act(position, last[0]), replies.get(last)
            legal = position.legal(seat)
            if reply and reply[0] == seat and reply[1] in [action.text for action in legal]:
                last = reply
            else:
                last = seat, self._random.choice(legal).draw(self._luck)
            position, _ = position.play(*last, self._luck)
            played.append(last)
        scores = final_scores(position) or (0.5,) * position.game.seats
        for action, reply in pairwise(played):
            if scores[reply[0]] == 1:
                replies[action] = reply
            elif replies.get(action) == reply:
                del replies[action]
        return scores
