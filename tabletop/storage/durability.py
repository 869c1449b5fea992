"""The ways in which somebody else's Redis is set up to lose games."""

from collections.abc import Iterator
from typing import Any

from redis.exceptions import ResponseError

from .connection import primaries
from .replicas import connected_replicas


def risks(client: Any, awaited: int = 0) -> list[str]:
    found = [risk for node in primaries(client) for risk in _risks_of(node)]
    if awaited and (connected := connected_replicas(client)) < awaited:
        found.append(
            f"Redis has {connected} of the {awaited} replicas that --wait-replicas asks for, "
            "so no move will be acknowledged until it has more."
        )
    return list(dict.fromkeys(found))


def _risks_of(node: Any) -> Iterator[str]:
    # Managed services often forbid CONFIG, so INFO is asked for all that it knows.
    info = node.info()
    if (policy := info.get("maxmemory_policy", "unknown")) != "noeviction":
        yield f"Redis may evict keys (maxmemory-policy is {policy}). Set it to noeviction."
    if not info.get("aof_enabled"):
        yield "Redis keeps no append-only file, so a crash can lose games. Set appendonly yes."
        return
    try:
        syncing = node.config_get("appendfsync").get("appendfsync")
    except ResponseError:
        syncing = None
    if syncing is None:
        yield "Redis will not say when it syncs its append-only file. Check for appendfsync always."
    elif syncing != "always":
        yield (
            f"Redis syncs its append-only file lazily (appendfsync is {syncing}), "
            "so a crash can lose the latest moves. Set it to always."
        )
