"""The slices of work that training hands out, each of about a second."""

from functools import lru_cache
from secrets import randbits
from time import process_time

import msgspec
from attrs import frozen

from tabletop.bots.learning.self_play import Harvest, SelfPlay
from tabletop.bots.trainee import trainee
from tabletop.rules.registry import Registry, Setup
from tabletop.service.bot_games import BotGame
from tabletop.service.deadline import loading
from tabletop.service.weights import WeightStore

SLICE_SECONDS = 1.0


@frozen
class Result:
    cpu_seconds: float
    harvest: Harvest | None
    match: BotGame | None


@frozen
class Task:
    """Self-play with these weights or, given a match, some more of that game."""

    setup: Setup
    weights: str
    seconds: float = SLICE_SECONDS
    match: BotGame | None = None

    def run(self, registry: Registry, weights: WeightStore) -> Result:
        started, harvest, match = process_time(), None, None
        if self.match:
            match = self.match.advance(registry, self.seconds, weights)
        else:
            self_play = _self_play(registry, msgspec.json.encode(self.setup))
            harvest = self_play.play(weights.network(self.weights), self.seconds)
        return Result(process_time() - started, harvest, match)


@lru_cache(maxsize=2)
def _self_play(registry: Registry, setup: bytes) -> SelfPlay:
    """A process keeps its game in hand from one slice to the next."""
    game = registry.game(msgspec.json.decode(setup, type=Setup))
    bot = trainee(registry, game)
    with loading():
        bot.warm_up()
        return SelfPlay(game, bot.adviser, randbits(64))
