"""The slices of work that training hands out, each of about a second."""

from collections.abc import Sequence
from functools import lru_cache
from secrets import randbits
from statistics import fmean
from time import process_time

import msgspec
from attrs import frozen

from tabletop.bots.trainee import read_network, trainee
from tabletop.rules.registry import Registry, Setup
from tabletop.rules.values import Outcome
from tabletop.service.bot_games import STOPPED, BotGame, refusing_plugin_faults
from tabletop.service.deadline import loading

from .self_play import Experience, SelfPlay

SLICE_SECONDS = 1.0


@frozen
class Result:
    cpu_seconds: float
    experience: Experience | None = None
    match: BotGame | None = None
    score: float = 0
    """That of the trained seats, once the match is over."""


@frozen
class Task:
    """Self-play with these weights or, given a match, some more of that game."""

    setup: Setup
    weights: bytes
    seconds: float = SLICE_SECONDS
    match: BotGame | None = None

    @refusing_plugin_faults()
    def run(self, registry: Registry) -> Result:
        started = process_time()
        if self.match:
            match, outcome = self.match.advance(registry, self.seconds, self.weights)
            score = _trained_score(match.trained, outcome or Outcome((), STOPPED))
            return Result(process_time() - started, match=match, score=score)
        self_play = _self_play(registry, msgspec.json.encode(self.setup))
        experience = self_play.play(read_network(self.weights), self.seconds)
        return Result(process_time() - started, experience)


def _trained_score(trained: Sequence[bool], outcome: Outcome) -> float:
    """Its seats' share of the game's point. Alone, it gains by its wins and the other's losses."""
    if len(trained) == 1:
        return float(bool(outcome.winners) == trained[0])
    sharers = outcome.winners or range(len(trained))
    return 0 if outcome.lost else fmean(trained[seat] for seat in sharers)


@lru_cache(maxsize=2)
def _self_play(registry: Registry, setup: bytes) -> SelfPlay:
    """A process keeps its game in hand from one slice to the next."""
    game = registry.game(msgspec.json.decode(setup, type=Setup))
    bot = trainee(registry, game)
    with loading():
        bot.warm_up()
        return SelfPlay(game, bot.adviser, randbits(64))
