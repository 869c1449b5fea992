"""The names of the keys. A hash tag keeps a log on one cluster node with all that it writes to.

A log's name is its kind and its id, as in `person:ID`. A table's is its bare id.
"""

from zlib import crc32

PARTITIONS = range(16)
TABLE = "table"
FORMAT = "tabletop:{meta}:format"
SECRET = "tabletop:{meta}:secret"
ADDRESS = "tabletop:{meta}:address"
"""Where the site was last said to be, for the links that commands print."""
ACCESS = "tabletop:{meta}:access"
"""Whether the store is `open` or `private`."""
REPLICAS = "tabletop:{meta}:replicas"
"""How many each partition's primary is expected to have."""
SEEDED = "tabletop:{meta}:seeded"
RESTORING = "tabletop:{meta}:restoring"
"""The checksum of a backup that is only partly restored."""
BACKING_UP = "tabletop:{meta}:backing-up"
"""While this exists the outbox is not trimmed."""
HEARTBEAT = "tabletop:{meta}:heartbeat"
WEB_HEARTBEAT = "tabletop:{meta}:web-heartbeat"
OUTAGES = "tabletop:{meta}:outages"
EDITIONS = "tabletop:{meta}:editions"
LEARNT = "tabletop:{meta}:learnt"
GUARDS = "tabletop:{meta}:guards"
"""The names of the plugins that have decided who gets in. A server does not start without them."""
REACTIONS = "tabletop:{meta}:reactions"
"""What each reaction that has ever run on the store listens to."""
ALL = "tabletop:{*}:*"
HASHES = (EDITIONS, LEARNT, REACTIONS, GUARDS)
"""What a backup carries besides logs."""
ALL_LOGS = "tabletop:{*}:log:*"
ALL_INDEXES = "tabletop:{*}:index:*"


def commits(database: int) -> str:
    """The channel on which every commit is announced. All of a Redis's databases share channels."""
    return f"tabletop:commits:{database}" if database else "tabletop:commits"


def log_name(kind: str, id: str) -> str:
    return id if kind == TABLE else f"{kind}:{id}"


def kind_and_id(name: str) -> tuple[str, str]:
    kind, _, id = name.rpartition(":")
    return kind or TABLE, id


def partition_of(name: str) -> int:
    return crc32(name.encode()) % len(PARTITIONS)


def prefix(partition: int) -> str:
    return f"tabletop:{{{partition}}}:"


def log(name: str) -> str:
    return f"tabletop:{{{partition_of(name)}}}:log:{name}"


def snapshot(name: str) -> str:
    return f"{prefix(partition_of(name))}snapshot:{name}"


def due(partition: int) -> str:
    return f"tabletop:{{{partition}}}:due"


def moves(partition: int) -> str:
    return f"tabletop:{{{partition}}}:moves"


def awaited(partition: int) -> str:
    """A count of the waits for replicas, each of which needs a write to wait for."""
    return f"tabletop:{{{partition}}}:awaited"


def erased(partition: int) -> str:
    """A count of the deletions that the append-only file may still hold."""
    return f"tabletop:{{{partition}}}:erased"


def parked(reaction: str) -> str:
    """The messages that wait for a reaction which no sweeper has."""
    return f"tabletop:{{meta}}:parked:{reaction}"


def unlisted(kind: str) -> str:
    """The logs of a kind that have yet to be given their summaries and index entries."""
    return f"tabletop:{{meta}}:unlisted:{kind}"


def summaries(partition: int) -> str:
    return f"tabletop:{{{partition}}}:summaries"


def outbox(partition: int) -> str:
    return f"tabletop:{{{partition}}}:outbox"


def set_aside(partition: int) -> str:
    return f"tabletop:{{{partition}}}:set-aside"


def index(partition: int, name: str) -> str:
    return f"tabletop:{{{partition}}}:index:{name}"
