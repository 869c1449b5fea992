"""A game's own bot, asked about a table whose house rules it does not understand."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from time import perf_counter

from ..rules.bot import Bot, Plan, Sight
from ..rules.game import Game
from ..rules.rng import Rng
from .goal import is_reversed
from .node import Scores

_CONFUSION = (ArithmeticError, AssertionError, AttributeError, LookupError, TypeError, ValueError)
"""What a bot raises when a rule has changed its view. Not every `Exception`: a timeout is one."""
_MOST_RATINGS = 200


class Adviser:
    """Where the bot cannot make sense of a position, it simply has no advice."""

    def __init__(self, bot: Bot, game: Game, rng: Rng) -> None:
        self.known = bot.house_rules if bot.house_rules is not None else game.house_rules
        self.to_lose = is_reversed(game)
        self._bot = bot
        self._rng = rng

    def propose(self, sight: Sight, seconds: float) -> Iterator[Plan]:
        """Its plans that begin with a legal action, best first."""
        legal = {action.text for action in sight.legal}
        with suppress(*_CONFUSION):
            for plan in self._bot.propose(sight, self._rng, max(seconds, 0), self.to_lose):
                if plan.actions and plan.actions[0] in legal:
                    yield plan

    def ratings(self, sight: Sight, seconds: float) -> dict[str, float]:
        """The seat's expected score after the first action of each plan."""
        ratings: dict[str, float] = {}
        # A few milliseconds more keep a slow machine from cutting short a list that is ready.
        deadline = perf_counter() + 2 * seconds + 0.01
        for place, plan in enumerate(islice(self.propose(sight, seconds), _MOST_RATINGS)):
            score = plan.chances[sight.seat] if plan.chances else 0.5 - 0.01 * place
            ratings.setdefault(plan.actions[0], score)
            if perf_counter() > deadline:
                break
        return ratings

    def judge(self, sight: Sight) -> Scores | None:
        try:
            scores = self._bot.judge(sight)
        except _CONFUSION:
            return None
        return tuple([1 - score for score in scores]) if scores and self.to_lose else scores
