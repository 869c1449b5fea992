"""The names of the keys. A hash tag keeps a table on one cluster node with its indexes."""

from zlib import crc32

PARTITIONS = range(16)
FORMAT = "tabletop:{meta}:format"
SECRET = "tabletop:{meta}:secret"
SEEDED = "tabletop:{meta}:seeded"
RESTORING = "tabletop:{meta}:restoring"
"""The checksum of a backup that is only partly restored."""
HEARTBEAT = "tabletop:{meta}:heartbeat"
OUTAGES = "tabletop:{meta}:outages"
COMMITS = "tabletop:commits"
"""The channel on which every commit is announced."""
ALL_LOGS = "tabletop:{*}:log:*"
ALL_INDEXES = "tabletop:{*}:index:*"


def partition_of(table: str) -> int:
    return crc32(table.encode()) % len(PARTITIONS)


def prefix(partition: int) -> str:
    return f"tabletop:{{{partition}}}:"


def log(table: str) -> str:
    return f"tabletop:{{{partition_of(table)}}}:log:{table}"


def due(partition: int) -> str:
    return f"tabletop:{{{partition}}}:due"


def moves(partition: int) -> str:
    return f"tabletop:{{{partition}}}:moves"


def index(partition: int, name: str) -> str:
    return f"tabletop:{{{partition}}}:index:{name}"
