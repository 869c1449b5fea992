"""Keeping the private Redis from filling its disk, on which it would crash at every write."""

import errno
import shutil
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from redis import Redis
from redis.backoff import NoBackoff
from redis.exceptions import RedisError
from redis.retry import Retry

from .append_only import FOLDER
from .binary import Say
from .connection import TIMEOUT

NO_ROOM = errno.ENOSPC
"""A `maxmemory` so low that Redis refuses to store anything, and by which we know the cause."""
_RESERVE = 32_000_000
_LOOK_SECONDS = 0.05
_ONCE = Retry(NoBackoff(), 0)


def settings_for(data_dir: Path, was_full: bool = False) -> dict[str, Any]:
    """Redis's settings for the room that is left, in the order in which to apply them."""
    disk = shutil.disk_usage(data_dir)
    # A small disk must still be of use, and a disk on the brink must not go to and fro.
    reserve = min(_RESERVE, disk.total // 8) * (1.5 if was_full else 1)
    if disk.free < reserve:
        # Redis still writes down what expires. When it syncs lazily, it survives failing at that.
        return {"maxmemory": NO_ROOM, "appendfsync": "everysec", "auto-aof-rewrite-percentage": 0}
    rewrite = 100 if disk.free > reserve + _size_of_files(data_dir) else 0
    return {"appendfsync": "always", "maxmemory": 0, "auto-aof-rewrite-percentage": rewrite}


def has_room_to_rewrite(data_dir: Path) -> bool:
    return bool(settings_for(data_dir)["auto-aof-rewrite-percentage"])


def watch(data_dir: Path, socket: Path, say: Say, done: threading.Event) -> None:
    """Have Redis refuse changes for as long as the disk is nearly full."""
    applied, was_full = None, False
    while not done.is_set():
        with suppress(OSError, RedisError):
            settings = settings_for(data_dir, was_full)
            is_full = settings["maxmemory"] == NO_ROOM
            if is_full and not was_full:
                say(f"The disk of {data_dir} is nearly full, so games are read-only. Make room.")
            elif was_full and not is_full:
                say("There is room on the disk again, and play has resumed.")
            was_full = is_full
            # A Redis that is started again makes a new socket, and may have found other room.
            wanted = settings, socket.stat().st_ctime_ns
            if wanted != applied:
                _apply(settings, socket)
                applied = wanted
        done.wait(_LOOK_SECONDS)


def _apply(settings: dict[str, Any], socket: Path) -> None:
    with Redis(unix_socket_path=str(socket), socket_timeout=TIMEOUT, retry=_ONCE) as client:
        for name, value in settings.items():
            client.config_set(name, value)


def _size_of_files(data_dir: Path) -> int:
    with suppress(FileNotFoundError):
        return sum(file.stat().st_size for file in (data_dir / FOLDER).glob("appendonly.*"))
    return 0
