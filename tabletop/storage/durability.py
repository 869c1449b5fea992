"""The settings without which somebody else's Redis loses games."""

from collections.abc import Callable, Iterator
from typing import Any

from redis import ConnectionPool, Redis
from redis.connection import Connection, SSLConnection
from redis.exceptions import RedisError, ResponseError

from .connection import TIMEOUT, StorageError, primaries
from .replicas import replicas_of

SAFE = {
    "appendonly": "yes",
    "appendfsync": "always",
    "no-appendfsync-on-rewrite": "no",
    "maxmemory-policy": "noeviction",
}


def unsafe_settings(node: Any) -> dict[str, str | None]:
    """Those that are not as in `SAFE`, with their values. One that cannot be read has None."""
    try:
        found = node.config_get(*SAFE)
    except ResponseError:
        found = {}  # Managed services often forbid CONFIG, or rename it.
    return {name: found.get(name) for name, safe in SAFE.items() if found.get(name) != safe}


def require_safe_settings(client: Any, say: Callable[[str], None]) -> None:
    """Of every primary, and of each replica that could take its place."""
    faults, lines = [], set[str]()
    for who, unsafe in _survey(client, say):
        if wrong := [f"{name} is {value}" for name, value in unsafe.items() if value is not None]:
            faults.append(f"{who} can lose games: {', '.join(wrong)}.")
        if None in unsafe.values():
            faults.append(f"{who} will not show its settings. Its user needs +config|get.")
        lines.update(unsafe)
    if faults:
        wanted = "".join(f"{name} {safe}\n" for name, safe in SAFE.items() if name in lines)
        raise StorageError(
            "\n".join(faults) + f"\nRedis's configuration must have:\n\n{wanted}\n"
            "If you cannot set or show these, and take the risk, give --trust-redis."
        )


def _survey(client: Any, say: Callable[[str], None]) -> Iterator[tuple[str, dict[str, str | None]]]:
    nodes = primaries(client)
    for node in nodes:
        options = node.get_connection_kwargs()
        who = f"Redis at {options['host']}:{options['port']}" if len(nodes) > 1 else "Redis"
        yield who, unsafe_settings(node)
        for state in replicas_of(node):
            who = f"The replica at {state['ip']}:{state['port']}"
            try:
                with _beside(node, str(state["ip"]), state["port"]) as replica:
                    about = replica.info("replication")
                    # Sentinel never promotes one of priority 0. A cluster ignores the priority.
                    if about.get("slave_priority") != 0 or client is not node:
                        yield who, unsafe_settings(replica)
            except RedisError:
                # It may have an address that only the primary can reach. /healthz will check it.
                say(f"{who} does not answer here, so its settings were not checked.")


def _beside(node: Any, host: str, port: int) -> Redis:
    """A client for another server, with the same login and certificates."""
    options = node.get_connection_kwargs()
    shared = {k: v for k, v in options.items() if k in ("username", "password") or k[:4] == "ssl_"}
    is_tls = issubclass(node.connection_pool.connection_class, SSLConnection)
    pool = ConnectionPool(
        SSLConnection if is_tls else Connection,
        host=host,
        port=port,
        socket_timeout=TIMEOUT,
        socket_connect_timeout=TIMEOUT,
        **shared,
    )
    return Redis.from_pool(pool)
