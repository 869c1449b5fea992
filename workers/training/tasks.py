"""The slices of work that training hands out, each of about a second."""

from functools import lru_cache
from secrets import randbits
from time import process_time

import msgspec
from attrs import frozen

from tabletop.bots.learning.self_play import Harvest, SelfPlay
from tabletop.bots.trainee import trainee
from tabletop.lab.bouts import Bout
from tabletop.rules.errors import PluginError, PluginMissing
from tabletop.rules.registry import Registry, Setup

from ..arena.bout import advance
from ..deadline import loading
from ..shelves import Shelf, network_on

SLICE_SECONDS = 1.0


@frozen
class Task:
    """Self-play with these weights or, given a bout, some more of that game."""

    setup: Setup
    weights: str
    seconds: float = SLICE_SECONDS
    bout: Bout | None = None


@frozen
class Result:
    cpu_seconds: float = 0
    harvest: Harvest | None = None
    bout: Bout | None = None
    error: str | None = None
    """Why trying again would not help."""


def perform(encoded: str, registry: Registry, shelf: Shelf) -> bytes:
    """From a task to its result, both as JSON."""
    task, started = msgspec.json.decode(encoded, type=Task), process_time()
    harvest = bout = None
    try:
        if task.bout:
            bout = advance(task.bout, registry, task.seconds, shelf)
        else:
            self_play = _self_play(registry, msgspec.json.encode(task.setup))
            harvest = self_play.play(network_on(shelf, task.weights), task.seconds)
    except (PluginError, PluginMissing) as error:
        cause = f" ({error.__cause__})" if error.__cause__ else ""
        return msgspec.json.encode(Result(error=f"{error}{cause}"))
    return msgspec.json.encode(Result(process_time() - started, harvest, bout))


@lru_cache(maxsize=2)
def _self_play(registry: Registry, setup: bytes) -> SelfPlay:
    """A process keeps its game in hand from one slice to the next."""
    game = registry.game(msgspec.json.decode(setup, type=Setup))
    bot = trainee(registry, game)
    with loading():
        bot.warm_up()
        return SelfPlay(game, bot.adviser, randbits(64))
