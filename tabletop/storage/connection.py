"""Connecting to one Redis or to a cluster."""

import re
from typing import Any

from redis import BlockingConnectionPool, Redis, RedisCluster
from redis.backoff import NoBackoff
from redis.exceptions import RedisClusterException, RedisError
from redis.retry import Retry

AWAY = (RedisError, RedisClusterException)
"""What a call raises while Redis is down, loading, full or read-only."""

TIMEOUT = 2.0
_SOCKET: dict[str, Any] = {"socket_timeout": TIMEOUT, "socket_connect_timeout": TIMEOUT}


class StorageError(Exception):
    """The store cannot be used, for a reason that its host can mend."""


def connect_single(url: str) -> Redis:
    """A client that never retries, and whose callers wait briefly for a free connection."""
    pool = BlockingConnectionPool.from_url(url, max_connections=64, timeout=TIMEOUT, **_SOCKET)
    return Redis(connection_pool=pool)


def is_cluster(client: Any) -> bool:
    return isinstance(client, RedisCluster) or bool(client.info("cluster").get("cluster_enabled"))


def connect(url: str) -> Any:
    client = connect_single(url)
    if not is_cluster(client):
        return client
    client.close()
    # One more try is what lets the client learn of a failover. A repeated append is harmless.
    return RedisCluster.from_url(url, retry=Retry(NoBackoff(), 1), max_connections=4096, **_SOCKET)


def without_password(url: str) -> str:
    """Not by `urlsplit`, which takes a password with an unescaped slash for part of the path."""
    url = re.split(r"[?&]password=", url)[0]
    return re.sub(r"^(\w+://|).*@", r"\1", url, flags=re.DOTALL).partition("?")[0]
