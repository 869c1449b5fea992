"""Asking for training: by the host's command, on request, or in the server's idle time."""

import json
import re
import shlex
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import msgspec
from attrs import frozen

from ..bots.trainee import TRAINED_LEVELS, is_trained_level, would_gain
from ..rules.bot import EVEN
from ..rules.errors import PluginError, SetupError
from ..rules.game import Game
from ..rules.options import options_class, shown_options
from ..rules.registry import Registry, Setup
from . import learning
from .bot_games import refusing_plugin_faults
from .core import Service

TRAINER = "tabletop:trainer"
"""The one process that trains keeps this key alive, with its `Training` in it."""
IDLE_SECONDS_SPENT = "tabletop:idle-training-seconds"
ENOUGH_SECONDS = 1800
"""Rules that have had so much CPU time get no idle time, whether or not anything was learnt."""

_SUGGESTED_MINUTES = 10
_WANTED_SECONDS = 60
_LATE = 120_000


@frozen
class Training:
    """What `tabletop train` does for one set of rules. A server runs one at a time."""

    setup: Setup
    until: int | None = None
    """When to end, on the service's clock, for `poll` and `stop`."""

    def levels(self, registry: Registry) -> list[str]:
        """Those that play with what is learnt."""
        game = registry.game(self.setup)
        return [level for level in TRAINED_LEVELS if is_trained_level(registry, game, level)]

    def command(self, registry: Registry) -> str | None:
        """What the host would type. None if no command names these rules, as with a pasted deck."""
        return _command(registry, registry.game(self.setup))

    @refusing_plugin_faults()
    def weights(self, service: Service) -> bytes | None:
        """What has been learnt and proved better, if anything, for a `BotGame` to play with."""
        return learning.weights_of(service, service.registry.game(self.setup))

    @staticmethod
    def is_any_running(service: Service) -> bool:
        return bool(service.queues.redis.exists(TRAINER))

    def poll(self, service: Service) -> str | None:
        """Start or resume it; once it is over, say how it went. Unpolled for a minute, it stops."""
        queues = service.queues
        result: Any = queues.redis.get(self.key("result"))
        if result:
            return str(result.decode())
        queues.redis.set(self.key("wanted"), 1, ex=_WANTED_SECONDS)
        if not self.is_any_running(service):
            if self.until and service.now() > self.until + _LATE:
                return "Training was cut short. See the workers' logs."
            self.queue(service)
        return None

    def stop(self, service: Service) -> None:
        """The trainer saves what it has learnt, and ends."""
        service.queues.redis.delete(self.key("wanted"))

    def queue(self, service: Service) -> None:
        """Have a worker start it, unless another is running by then. With no end, it is idle."""
        queues, asked = service.queues, (msgspec.json.encode(self).decode(),)
        job_id = f"trainer-{self.until or 'idle'}"
        queues.ensure(job_id, "training.trainer.start", asked, 1, queues.background)

    def key(self, part: str) -> str:
        return f"{TRAINER}:{self.setup.digest}:{self.until}:{part}"


def ask_for_idle_training(service: Service, id: str, version: int) -> None:
    """If the trainer is busy or the day's time is spent, the next game against a bot asks again."""
    if not idle_seconds_left(service) or Training.is_any_running(service):
        return
    log = service.tables.load(id)
    game, registry = log.game, service.registry
    levels = {player.bot for player in log.table.players if player and player.bot}
    if (
        any(would_gain(registry, game, "strong" if each == EVEN else each) for each in levels)
        and not registry.is_outdated(log.table.setup)
        and learning.record_of(service, game).cpu_seconds < ENOUGH_SECONDS
    ):
        Training(Setup.of(game)).queue(service)


def idle_seconds_left(service: Service) -> int:
    spent: Any = service.queues.redis.get(IDLE_SECONDS_SPENT)
    return max(service.settings.learn_seconds - int(spent or 0), 0)


@lru_cache(maxsize=256)
def _command(registry: Registry, game: Game) -> str | None:
    ruleset = game.ruleset
    options = dict(_changed(type(ruleset), ruleset.options))
    rules = {c.rule.id: dict(_changed(c.rule, c.options)) for c in game.chosen}
    try:
        chosen = [{"id": id, "options": each} for id, each in rules.items()]
        named, _ = registry.new_game(ruleset.id, game.seats, options, chosen)
    except (SetupError, PluginError):
        return None
    if learning.rules_key(registry, named) != learning.rules_key(registry, game):
        return None
    words = ["tabletop", "train", ruleset.id]
    if game.seats != ruleset.min_seats:
        words += ["--seats", str(game.seats)]
    for id, each in rules.items():
        words += ["--house-rule", id]
        options |= {f"{id}.{name}": value for name, value in each.items()}
    for name, value in options.items():
        is_word = isinstance(value, str) and re.fullmatch(r"(?!true$|false$|null$)[a-z-]+", value)
        words += ["--option", f"{name}={value if is_word else json.dumps(value)}"]
    return shlex.join([*words, "--minutes", str(_SUGGESTED_MINUTES)])


def _changed(rules: Any, options: Any) -> Iterator[tuple[str, Any]]:
    defaults = shown_options(options_class(rules)())
    return ((n, value) for n, value in shown_options(options).items() if value != defaults[n])
