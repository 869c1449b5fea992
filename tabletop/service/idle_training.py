"""Training that nobody asks for: of rules that people play against bots which do not know them."""

from typing import Any

from ..bots.trainee import would_gain
from ..rules.bot import EVEN
from ..rules.registry import Setup
from . import learning
from .core import Service
from .training_runs import TrainingRun

RUN_SECONDS = 300
ENOUGH_SECONDS = 1800
"""Rules that have had so much CPU time are left alone, whether or not anything was learnt."""
_SPENT = "tabletop:idle-training-seconds"
_DAY_SECONDS = 86_400


def ask_for_training(service: Service, id: str, version: int) -> None:
    """If the trainer is busy or the day's time is spent, the next such game asks again."""
    if not _seconds_left(service) or TrainingRun.is_any_running(service):
        return
    log = service.tables.load(id)
    game, registry = log.game, service.registry
    levels = {player.bot for player in log.table.players if player and player.bot}
    if (
        any(would_gain(registry, game, "strong" if each == EVEN else each) for each in levels)
        and not registry.is_outdated(log.table.setup)
        and learning.record_of(service, game).cpu_seconds < ENOUGH_SECONDS
    ):
        TrainingRun("idle", Setup.of(game), until=None).queue(service)


def take_seconds(service: Service) -> int:
    """The CPU time for one run, charged in advance. Only the one trainer may call it."""
    seconds = min(_seconds_left(service), RUN_SECONDS)
    with service.queues.redis.pipeline() as pipeline:
        pipeline.set(_SPENT, 0, ex=_DAY_SECONDS, nx=True)
        pipeline.incrby(_SPENT, seconds)
        pipeline.execute()
    return seconds


def _seconds_left(service: Service) -> int:
    spent: Any = service.queues.redis.get(_SPENT)
    return max(service.settings.learn_seconds - int(spent or 0), 0)
