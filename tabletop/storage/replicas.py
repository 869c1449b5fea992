"""Waiting until replicas have a commit, so that a failover cannot lose what was acknowledged."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from . import keys
from .connection import StorageError, primaries, primary_of

_WAIT_MILLISECONDS = 1000
"""Well within the socket's timeout."""
_unconfirmed: ContextVar[dict[str, bytes] | None] = ContextVar("unconfirmed", default=None)


class NotReplicated(StorageError):
    """The primary took a write, but too few replicas are known to have it."""


class Replicas:
    def __init__(self, client: Callable[[], Any], awaited: int) -> None:
        self.awaited = awaited
        self._client = client

    def confirm(self, name: str, entry: bytes) -> None:
        """Return once enough replicas have a log up to that entry."""
        if not self.awaited:
            return
        # WAIT covers what its own connection last wrote, so this one writes. A failover may have
        # come since the entry was stored, so it also looks that this primary has the entry.
        pipeline = primary_of(self._client(), keys.log(name)).pipeline(transaction=False)
        pipeline.xrange(keys.log(name), entry, entry)
        pipeline.incr(keys.awaited(keys.partition_of(name)))
        pipeline.wait(self.awaited, _WAIT_MILLISECONDS)
        found, _, copies = pipeline.execute()
        if not found or copies < self.awaited:
            raise NotReplicated(
                f"{copies if found else 0} of {self.awaited} replicas have a write."
            )
        (_unconfirmed.get() or {}).pop(name, None)

    def note_read(self, name: str, entry: bytes) -> None:
        if (unconfirmed := _unconfirmed.get()) is not None:
            unconfirmed[name] = entry

    @contextmanager
    def confirming_reads(self) -> Iterator[None]:
        """For a command. Its retry is answered from the log, which may not be replicated yet."""
        unconfirmed: dict[str, bytes] = {}
        token = _unconfirmed.set(unconfirmed if self.awaited else None)
        try:
            yield
        finally:
            _unconfirmed.reset(token)
        for name, entry in unconfirmed.items():
            self.confirm(name, entry)


def connected_replicas(client: Any) -> int:
    """How many the primary has; in a cluster, the one with the fewest."""
    states = (node.info("replication") for node in primaries(client))
    return min(
        sum(isinstance(x, dict) and x.get("state") == "online" for x in state.values())
        for state in states
    )
