"""Getting what was deleted out of the private Redis's files, which hold every past write.

The write that deletes also counts itself, and the count goes down only after a rewrite that began
later has succeeded. So a kill at any point leaves the rewrite still to be done.
"""

import threading
from contextlib import suppress
from pathlib import Path
from time import monotonic

from redis import Redis
from redis.exceptions import RedisError

from . import keys
from .connection import connect_single
from .disk import has_room_to_rewrite

PAUSE_SECONDS = 10.0
"""The least time between two rewrites."""
_PAUSE_FACTOR = 20
"""A large store rests for so many times as long as its rewrite took."""
_LOOK_SECONDS = 0.5
_POLL_SECONDS = 0.05


def rewrite_after_deletions(data_dir: Path, url: str, done: threading.Event) -> None:
    counters, pause = [keys.erased(partition) for partition in keys.PARTITIONS], _LOOK_SECONDS
    while not done.wait(pause):
        pause = _LOOK_SECONDS
        with suppress(OSError, RedisError), connect_single(url) as client:
            counts = [int(count or 0) for count in client.mget(counters)]
            if not (any(counts) and has_room_to_rewrite(data_dir)):
                continue
            started, pause = monotonic(), PAUSE_SECONDS
            if _rewrite(client, data_dir, done):
                for counter, count in zip(counters, counts, strict=True):
                    client.decrby(counter, count)
            pause = max(PAUSE_SECONDS, (monotonic() - started) * _PAUSE_FACTOR)


def _rewrite(client: Redis, data_dir: Path, done: threading.Event) -> bool:
    """Redis refuses while another is under way, which may have begun before the deletion."""
    # A rewrite that was killed leaves its draft behind for good.
    drafts, run = list(data_dir.glob("temp-rewriteaof-*.aof")), client.info("server")["run_id"]
    client.bgrewriteaof()
    for draft in drafts:
        draft.unlink(missing_ok=True)
    while not done.wait(_POLL_SECONDS):
        state = client.info()
        if not (state["aof_rewrite_in_progress"] or state["aof_rewrite_scheduled"]):
            return bool(state["run_id"] == run and state["aof_last_bgrewrite_status"] == "ok")
    return False
