"""Waiting until replicas have a commit, so that a failover cannot lose what was acknowledged."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from itertools import zip_longest
from time import monotonic
from typing import Any

from . import keys
from .connection import StorageError, primary_of
from .replica_counts import ReplicaCounts

_WAIT_MILLISECONDS = 1000
"""Well within the socket's timeout."""
_RECOUNT_SECONDS = 0.5
_unconfirmed: ContextVar[dict[str, bytes] | None] = ContextVar("unconfirmed", default=None)


class NotReplicated(StorageError):
    """The primary took a write, but too few replicas are known to have it."""


def count_replicas(client: Any) -> ReplicaCounts:
    """Await those that are there, and expect any more that an earlier start saw."""
    states = [replicas_of(_primary(client, partition)) for partition in keys.PARTITIONS]
    earlier = map(int, (client.get(keys.REPLICAS) or b"").split())
    expected = (max(pair) for pair in zip_longest(map(len, states), earlier, fillvalue=0))
    return ReplicaCounts(tuple(map(_count_online, states)), tuple(expected))


class Replicas:
    def __init__(self, client: Callable[[], Any], counts: int | ReplicaCounts) -> None:
        counts = ReplicaCounts.fixed(counts) if isinstance(counts, int) else counts
        self._client = client
        self._awaited, self._expected = list(counts.awaited), counts.expected
        self._is_used = any(counts.expected)
        self._counted_at = [float("-inf") for _ in keys.PARTITIONS]

    def awaited(self, partition: int) -> int:
        """It never falls: a replica that is cut off may still be the one that is promoted."""
        expected = self._expected[partition]
        is_stale = monotonic() - self._counted_at[partition] > _RECOUNT_SECONDS
        if self._awaited[partition] < expected and is_stale:
            self._counted_at[partition] = monotonic()
            online = min(_count_online(replicas_of(_primary(self._client(), partition))), expected)
            self._awaited[partition] = max(self._awaited[partition], online)
        return self._awaited[partition]

    def shortage(self) -> str | None:
        """Why writes would not be acknowledged, if too few replicas are connected."""
        count = cache(lambda node: _count_online(replicas_of(node)))
        for partition in keys.PARTITIONS if self._is_used else ():
            online, awaited = count(_primary(self._client(), partition)), self.awaited(partition)
            if online < awaited:
                return f"Only {online} of the {awaited} awaited replicas are connected."
        return None

    def confirm(self, name: str, entry: bytes) -> None:
        """Return once enough replicas have a log up to that entry."""
        if not (self._is_used and (awaited := self.awaited(keys.partition_of(name)))):
            return
        # WAIT covers what its own connection last wrote, so this one writes. A failover may have
        # come since the entry was stored, so it also looks that this primary has the entry.
        pipeline = primary_of(self._client(), keys.log(name)).pipeline(transaction=False)
        pipeline.xrange(keys.log(name), entry, entry)
        pipeline.incr(keys.awaited(keys.partition_of(name)))
        pipeline.wait(awaited, _WAIT_MILLISECONDS)
        found, _, copies = pipeline.execute()
        if not found or copies < awaited:
            raise NotReplicated(f"{copies if found else 0} of {awaited} replicas have a write.")
        (_unconfirmed.get() or {}).pop(name, None)

    def note_read(self, name: str, entry: bytes) -> None:
        if (unconfirmed := _unconfirmed.get()) is not None:
            unconfirmed[name] = entry

    @contextmanager
    def confirming_reads(self) -> Iterator[None]:
        """For a command. Its retry is answered from the log, which may not be replicated yet."""
        unconfirmed: dict[str, bytes] = {}
        token = _unconfirmed.set(unconfirmed if self._is_used else None)
        try:
            yield
        finally:
            _unconfirmed.reset(token)
        for name, entry in unconfirmed.items():
            self.confirm(name, entry)


def replicas_of(node: Any) -> list[dict[str, Any]]:
    """Each one's `ip`, `port` and `state`."""
    return [x for x in node.info("replication").values() if isinstance(x, dict) and "state" in x]


def _count_online(replicas: list[dict[str, Any]]) -> int:
    return sum(replica["state"] == "online" for replica in replicas)


def _primary(client: Any, partition: int) -> Any:
    return primary_of(client, keys.awaited(partition))
