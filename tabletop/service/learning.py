"""What `tabletop train` has learnt, kept in one hash. Nothing here needs numpy.

Each set of rules has three fields: its record, the weights that play, and the latest weights, from
which training resumes.
"""

import json
from functools import lru_cache
from hashlib import sha256
from typing import Any, Literal

import msgspec
from attrs import frozen

from ..bots.interval import share_interval
from ..bots.trainee import STANDARD
from ..rules.game import Game
from ..rules.registry import Registry, Setup
from ..storage import keys
from .core import Service

FORMAT = 3
"""Raise it when the features or the network change: what was learnt before is then passed over."""
MAX_BYTES = 64 * 2**20
"""Beyond this, the rules that were trained longest ago are forgotten."""
MAX_TRIALS = 40

_PARTS = ("record", "weights", "checkpoint")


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


def digest_of(weights: bytes) -> str:
    return sha256(weights).hexdigest()[:32]


def record_of(service: Service, game: Game) -> TrainingState:
    stored = service.store.redis.hget(keys.LEARNT, f"{rules_key(service.registry, game)}:record")
    return _decoded(stored)


def weights_of(
    service: Service, game: Game, part: Literal["weights", "checkpoint"] = "weights"
) -> bytes | None:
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
