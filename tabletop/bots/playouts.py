"""Playing a game out, to judge a position that nothing else can."""

from random import Random
from time import perf_counter

from ..rules.game import Position
from ..rules.rng import Rng
from ..rules.values import Viewer
from .judge import final_scores
from .match import next_to_act
from .node import Scores

LONGEST_PLAYOUT = 400
_MOST_ENDINGS_TRIED = 2


class Playouts:
    """Play is random. With secrets a seat also ends the game when its own guess says it would win.

    So rivals are taken to answer sensibly, but not to see anyone's hand.
    """

    def __init__(self, random: Random, has_secrets: bool) -> None:
        self._random = random
        self._chance = self._rng()
        self._has_secrets = has_secrets
        self._endings: set[str] = set()

    def scores(self, position: Position, seat: int, deadline: float) -> Scores:
        """How one game from here ends; `seat` acted last."""
        for _ in range(LONGEST_PLAYOUT):
            if position.outcome or perf_counter() > deadline:
                break
            seat = next_to_act(position, seat)
            action = self._choose(position, seat)
            position, _events = position.play(seat, action, self._rng())
            if self._has_secrets and position.outcome:
                self._endings.add(action)
        return final_scores(position) or (0.5,) * position.game.seats

    def _choose(self, position: Position, seat: int) -> str:
        if not self._endings:
            return self._random.choice(position.legal(seat)).draw(self._chance)
        legal = [action.draw(self._chance) for action in position.legal(seat)]
        endings = [action for action in legal if action in self._endings]
        if endings and len(legal) > 1 and (guess := position.sample(Viewer(seat), self._rng())):
            for action in self._random.sample(endings, min(len(endings), _MOST_ENDINGS_TRIED)):
                if guess.find(seat, action) and (scores := self._result(guess, seat, action)):
                    if scores[seat] == 1:
                        return action
                    if scores[seat] == 0 and len(legal) > 1:
                        legal.remove(action)
        return self._random.choice(legal)

    def _result(self, position: Position, seat: int, action: str) -> Scores:
        return final_scores(position.play(seat, action, self._rng())[0])

    def _rng(self) -> Rng:
        return Rng(self._random.getrandbits(64))
