"""What `tabletop train` has learnt, kept in one hash. Nothing here needs numpy.

Each set of rules has three fields: its record, the weights that play, and the latest weights, from
which training resumes.
"""

import json
import re
import shlex
from collections.abc import Iterable, Iterator
from functools import lru_cache
from hashlib import sha256
from typing import Any, Literal

import msgspec
from attrs import frozen
from cachetools import TTLCache

from ..bots.interval import share_interval
from ..bots.trainee import STANDARD, would_gain
from ..rules.errors import PluginError, SetupError
from ..rules.game import Game
from ..rules.options import options_class, shown_options
from ..rules.registry import Registry, Setup
from ..storage import keys
from ..storage.connection import REDIS_ERRORS
from .core import Service

FORMAT = 3
"""Raise it when the features or the network change: what was learnt before is then passed over."""
MAX_BYTES = 64 * 2**20
"""Beyond this, the rules that were trained longest ago are forgotten."""
MAX_TRIALS = 40
SUGGESTED_MINUTES = 10

_PARTS = ("record", "weights", "checkpoint")
_asked: TTLCache[tuple[Service, str], bool] = TTLCache(1024, ttl=5)


@frozen
class Evaluation:
    """A match against the untrained bot, after so much training."""

    seconds: float
    practice_games: int
    points: float
    games: int

    @property
    def score(self) -> float:
        return self.points / self.games if self.games else 0.5

    @property
    def interval(self) -> tuple[float, float]:
        return share_interval(self.points, self.games)


@frozen
class TrainingState:
    """The training of one set of rules, over all its runs."""

    seconds: float = 0
    cpu_seconds: float = 0
    practice_games: int = 0
    trials: tuple[Evaluation, ...] = ()
    adopted: Evaluation | None = None
    """The trial of the weights that play. With none, the bots play untrained."""
    digest: str | None = None
    """Of those weights."""
    saved_at: int = 0


@lru_cache(maxsize=256)
def rules_key(registry: Registry, game: Game) -> str:
    """Weights are good only for these very rules, and beside the bot that they had to beat."""
    usual = registry.bot(game, STANDARD)
    facts = [FORMAT, Setup.of(game).digest, usual and usual.name]
    return sha256(json.dumps(facts).encode()).hexdigest()[:32]


def record_of(service: Service, game: Game) -> TrainingState:
    stored = service.store.redis.hget(keys.LEARNT, f"{rules_key(service.registry, game)}:record")
    return _decoded(stored)


def weights_of(
    service: Service, game: Game, part: Literal["weights", "checkpoint"] = "weights"
) -> bytes | None:
    """What the bots have learnt for these very rules, if anything."""
    field = f"{rules_key(service.registry, game)}:{part}"
    stored: bytes | None = service.store.redis.hget(keys.LEARNT, field)
    return stored


def save(
    service: Service, game: Game, record: TrainingState, checkpoint: bytes, adopts: bool
) -> None:
    """Store the record and the checkpoint in one write; if it `adopts`, that also plays."""
    key = rules_key(service.registry, game)
    parts = {"record": msgspec.json.encode(record), "checkpoint": checkpoint}
    if adopts:
        parts["weights"] = checkpoint
    mapping = {f"{key}:{part}": data for part, data in parts.items()}
    service.store.redis.hset(keys.LEARNT, mapping=mapping)
    _trim(service.store.redis, key)


def training_notice(service: Service, game: Game, levels: Iterable[str]) -> str | None:
    """What to tell the host of a table with bots of these levels, if training would help them.

    Where the server trains by itself, there is nothing to tell. It asks Redis at most once in five
    seconds for each set of rules.
    """
    registry = service.registry
    if service.settings.learn_seconds or not any(would_gain(registry, game, x) for x in levels):
        return None
    if (command := training_command(registry, game)) is None:
        return None
    asked = service, rules_key(registry, game)
    if (is_trained := _asked.get(asked)) is None:
        try:
            record = record_of(service, game)
        except REDIS_ERRORS:
            return None
        is_trained = _asked[asked] = bool(record.adopted)
    if is_trained:
        return None
    return (
        "The bots would play these rules better with practice. Whoever runs this server can give "
        f"them some, adding the server's flags for its data and plugins: {command}"
    )


@lru_cache(maxsize=256)
def training_command(registry: Registry, game: Game) -> str | None:
    """None if no command names these rules, as with a pasted deck or an earlier edition."""
    ruleset = game.ruleset
    options = dict(_changed(type(ruleset), ruleset.options))
    rules = {c.rule.id: dict(_changed(c.rule, c.options)) for c in game.chosen}
    try:
        chosen = [{"id": id, "options": each} for id, each in rules.items()]
        named, _ = registry.new_game(ruleset.id, game.seats, options, chosen)
    except (SetupError, PluginError):
        return None
    if rules_key(registry, named) != rules_key(registry, game):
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
    return shlex.join([*words, "--minutes", str(SUGGESTED_MINUTES)])


def _changed(rules: Any, options: Any) -> Iterator[tuple[str, Any]]:
    defaults = shown_options(options_class(rules)())
    return ((n, value) for n, value in shown_options(options).items() if value != defaults[n])


def _decoded(stored: bytes | None) -> TrainingState:
    try:
        return msgspec.json.decode(stored, type=TrainingState) if stored else TrainingState()
    except msgspec.DecodeError:
        return TrainingState()


def _trim(redis: Any, spared: str) -> None:
    sizes: dict[str, int] = {}
    for field in redis.hkeys(keys.LEARNT):
        key = field.decode().partition(":")[0]
        sizes[key] = sizes.get(key, 0) + redis.hstrlen(keys.LEARNT, field)
    while sum(sizes.values()) > MAX_BYTES and len(sizes) > 1:
        oldest = min(
            sizes.keys() - {spared},
            key=lambda key: _decoded(redis.hget(keys.LEARNT, f"{key}:record")).saved_at,
        )
        redis.hdel(keys.LEARNT, *(f"{oldest}:{part}" for part in _PARTS))
        del sizes[oldest]
