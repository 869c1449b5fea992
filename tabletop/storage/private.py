"""The private Redis behind `tabletop serve`: its folder, its socket and its command line."""

import os
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote

import psutil
from filelock import FileLock, Timeout

from .append_only import FOLDER
from .connection import StorageError
from .disk import settings_for

_SOCKET_PATH_LIMIT = 100
"""A Unix socket's path holds 104 bytes on macOS and 108 on Linux."""


class PrivateRedis:
    def __init__(self, data_dir: Path) -> None:
        self.data_dir = data_dir
        self._pid_file = data_dir / "redis.pid"
        self.log_file = data_dir / "redis.log"
        self.socket = data_dir / "redis.sock"
        if len(bytes(self.socket)) > _SOCKET_PATH_LIMIT:
            name = f"tabletop-{os.getuid()}-{sha256(bytes(data_dir)).hexdigest()[:12]}"
            self.socket = Path(tempfile.gettempdir(), name, "redis.sock")
        self.url = f"unix://{quote(str(self.socket))}"

    def is_new(self) -> bool:
        """Whether Redis has never run in the folder."""
        try:
            (self.data_dir / FOLDER).stat()
        except PermissionError:
            raise StorageError(f"Cannot read {self.data_dir}. Run this as its owner.") from None
        except OSError:
            return True
        return False

    def command(self, binary: str) -> list[str]:
        settings = {
            "dir": self.data_dir,
            "port": 0,
            "unixsocket": self.socket,
            "unixsocketperm": 700,
            "pidfile": self._pid_file,
            "logfile": self.log_file,
            "loglevel": "warning",
            "appendonly": "yes",
            # Plain commands, which Redis and Valkey both read, whichever of them wrote the files.
            "aof-use-rdb-preamble": "no",
            "maxmemory-policy": "noeviction",
            "save": "",
            **settings_for(self.data_dir),
        }
        return [binary, *(part for k, v in settings.items() for part in (f"--{k}", str(v)))]

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Hold the folder. Redis itself would let a second server start on it and ruin it."""
        lock = FileLock(self.data_dir / "tabletop.lock")
        try:
            self.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock.acquire(blocking=False)
            # The data directory may have been there already, and open to other users.
            (self.data_dir / FOLDER).mkdir(mode=0o700, exist_ok=True)
            self._make_socket_folder()
        except Timeout:
            raise StorageError(
                f"Another Tabletop server is using {self.data_dir}. Stop it, or give --data-dir."
            ) from None
        except OSError as error:
            raise StorageError(
                f"Cannot write to the data directory {self.data_dir}: {error.strerror}."
            ) from None
        try:
            self._stop_orphan()
            yield
        finally:
            lock.release()

    def _make_socket_folder(self) -> None:
        folder = self.socket.parent
        if folder != self.data_dir:
            folder.mkdir(mode=0o700, exist_ok=True)
            status = folder.lstat()
            if status.st_uid != os.getuid() or not stat.S_ISDIR(status.st_mode):
                raise StorageError(f"{folder} belongs to another user. Give a shorter --data-dir.")

    def _stop_orphan(self) -> None:
        """End a Redis that outlived a killed supervisor. It has synced all that it acknowledged."""
        with suppress(FileNotFoundError, ValueError, psutil.NoSuchProcess, psutil.AccessDenied):
            orphan = psutil.Process(int(self._pid_file.read_text()))
            # Process ids are reused, so make sure of what this one is.
            is_redis = orphan.name().startswith(("redis-server", "valkey-server"))
            if is_redis and Path(orphan.cwd()) == self.data_dir:
                orphan.kill()
                with suppress(psutil.TimeoutExpired):
                    orphan.wait(2)
