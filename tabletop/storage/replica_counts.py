"""How many replicas to wait for.

It is part of the settings, which a web process imports before gevent has patched the sockets. So
this module must not import the Redis client.
"""

from attrs import frozen

from . import keys


@frozen
class ReplicaCounts:
    """By partition, since each of a cluster's primaries has replicas of its own."""

    awaited: tuple[int, ...]
    expected: tuple[int, ...]
    """So many are awaited as soon as they are there, as when one rejoins after a failover."""

    @classmethod
    def fixed(cls, count: int) -> "ReplicaCounts":
        return cls((count,) * len(keys.PARTITIONS), (count,) * len(keys.PARTITIONS))

    @property
    def record(self) -> str:
        """For `keys.REPLICAS`."""
        return " ".join(map(str, self.expected))
