"""Where weights are left, under their digests, for the processes that play with them."""

from abc import ABC, abstractmethod
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any

from attrs import frozen
from cachetools import LRUCache, cached

from ..rules.errors import PluginMissing

if TYPE_CHECKING:
    from ..bots.learning.network import Network

_KEEP_SECONDS = 3600
"""Weights in Redis expire this long after their last use, in case a command is killed."""


class WeightStore(ABC):
    """Hands trained weights to the processes that run tasks."""

    @abstractmethod
    def put(self, weights: bytes) -> str:
        """Store them, and give their digest."""

    @abstractmethod
    def get(self, digest: str) -> bytes: ...

    @abstractmethod
    def remove(self, digest: str) -> None: ...

    @cached(LRUCache(4), key=lambda self, digest: digest)
    def network(self, digest: str) -> "Network":
        return read_network(self.get(digest))


@frozen
class FolderWeights(WeightStore):
    folder: Path

    def put(self, weights: bytes) -> str:
        if not (file := self.folder / digest_of(weights)).exists():
            file.write_bytes(weights)
        return file.name

    def get(self, digest: str) -> bytes:
        return (self.folder / digest).read_bytes()

    def remove(self, digest: str) -> None:
        (self.folder / digest).unlink()


@frozen
class RedisWeights(WeightStore):
    redis: Any

    def put(self, weights: bytes) -> str:
        digest = digest_of(weights)
        self.redis.set(_key(digest), weights, ex=_KEEP_SECONDS)
        return digest

    def get(self, digest: str) -> bytes:
        weights: bytes | None = self.redis.get(_key(digest))
        if weights is None:
            raise PluginMissing("The weights to play with are no longer in Redis.")
        return weights

    def remove(self, digest: str) -> None:
        self.redis.delete(_key(digest))

    def network(self, digest: str) -> "Network":  # type: ignore[override]
        self.redis.expire(_key(digest), _KEEP_SECONDS)
        return super().network(digest)


def digest_of(weights: bytes) -> str:
    return sha256(weights).hexdigest()[:32]


def read_network(weights: bytes) -> "Network":
    from ..bots.learning.network import Network  # Untrained bots have no need of numpy.

    return Network.from_bytes(weights)


def _key(digest: str) -> str:
    return f"tabletop:weights:{digest}"
