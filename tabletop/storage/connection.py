"""Connecting to one Redis, through sentinels, or to a cluster."""

import re
from typing import Any

from redis import BlockingConnectionPool, Redis, RedisCluster
from redis.backoff import NoBackoff
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import RedisClusterException, RedisError
from redis.retry import Retry

from .primary import pool_options

REDIS_ERRORS = (RedisError, RedisClusterException)
"""What a call raises while Redis is down, loading, full or read-only."""

TIMEOUT = 2.0
_SOCKET: dict[str, Any] = {"socket_timeout": TIMEOUT, "socket_connect_timeout": TIMEOUT}
_POOL = {"max_connections": 64, "timeout": TIMEOUT, **_SOCKET}


class StorageError(Exception):
    """The store cannot be used, for a reason that its host can mend."""


class _UnprobedPool(BlockingConnectionPool):
    """It does not poll a socket before each command, which is slow under gevent."""

    def ensure_connection(self, connection: Any) -> None:
        connection.connect()


def _pool(kind: Any, url: str, **more: Any) -> Any:
    return kind(**_POOL | more | pool_options(url))


def connect_single(url: str) -> Redis:
    """A client that never retries, and whose callers wait briefly for a free connection."""
    return Redis(connection_pool=_pool(BlockingConnectionPool, url))


def is_cluster(client: Any) -> bool:
    return isinstance(client, RedisCluster) or bool(client.info("cluster").get("cluster_enabled"))


def primaries(client: Any) -> list[Any]:
    if not isinstance(client, RedisCluster):
        return [client]
    cluster: Any = client
    return [cluster.get_redis_connection(node) for node in cluster.get_primaries()]


def primary_of(client: Any, key: str) -> Any:
    if not isinstance(client, RedisCluster):
        return client
    cluster: Any = client
    return cluster.get_redis_connection(cluster.get_node_from_key(key))


def database_of(client: Any) -> int:
    return 0 if isinstance(client, RedisCluster) else client.get_connection_kwargs().get("db", 0)


def connect(url: str) -> Any:
    """The store's client. It tries once more on a broken connection: an append may be repeated."""
    reconnect = Retry(NoBackoff(), 1, (RedisConnectionError,))
    client = Redis(connection_pool=_pool(_UnprobedPool, url, retry=reconnect))
    if not is_cluster(client):
        return client
    client.close()
    # One more try is what lets the client learn of a failover.
    return RedisCluster.from_url(url, retry=Retry(NoBackoff(), 1), max_connections=4096, **_SOCKET)


def without_password(url: str) -> str:
    """Not by `urlsplit`, which takes a password with an unescaped slash for part of the path."""
    url = re.split(r"[?&](?:sentinel_)?password=", url)[0]
    return re.sub(r"^(\w+://|).*@", r"\1", url, flags=re.DOTALL).partition("?")[0]
