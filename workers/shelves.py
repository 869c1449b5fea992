"""Where a command leaves weights, under their digests, for the processes that play for it."""

from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from attrs import frozen
from cachetools import LRUCache, cached

from tabletop.rules.errors import PluginMissing

if TYPE_CHECKING:
    from tabletop.bots.learning.network import Network

_KEEP_SECONDS = 3600
"""Weights in Redis expire by themselves, in case the command is killed."""


class Shelf(Protocol):
    def put(self, weights: bytes) -> str: ...
    def get(self, digest: str) -> bytes: ...
    def remove(self, digest: str) -> None: ...


@frozen
class FolderShelf:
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
class RedisShelf:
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

    def keep(self, digests: Iterable[str]) -> None:
        for digest in digests:
            self.redis.expire(_key(digest), _KEEP_SECONDS)

    def remove(self, digest: str) -> None:
        self.redis.delete(_key(digest))


def digest_of(weights: bytes) -> str:
    return sha256(weights).hexdigest()[:32]


def read_network(weights: bytes) -> "Network":
    from tabletop.bots.learning.network import Network  # Untrained bots have no need of numpy.

    return Network.from_bytes(weights)


@cached(LRUCache(4), key=lambda shelf, digest: digest)
def network_on(shelf: Shelf, digest: str) -> "Network":
    return read_network(shelf.get(digest))


def _key(digest: str) -> str:
    return f"tabletop:weights:{digest}"
