"""The private Redis's append-only files, read and mended while it is not running.

A manifest lists a base, then files of the commands since. `redis-check-aof` is no help here:
Valkey 9's cannot read a manifest whose base it wrote itself, and none tells a torn end from
damage with acknowledged moves after it.
"""

import mmap
import os
import re
import shutil
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from attrs import frozen

from .connection import StorageError
from .files import sync

FOLDER = "appendonlydir"
_ARRAY = re.compile(rb"\*([1-9][0-9]{0,8})\r\n")
_STRING = re.compile(rb"\$([0-9]{1,10})\r\n")
_COMMAND = re.compile(rb"\*[1-9][0-9]{0,8}\r\n\$[0-9]{1,2}\r\n[A-Za-z]+\r\n")
_SNAPSHOT_HEADER = 9
_AUXILIARY, _END = 0xFA, 0xFF


@frozen
class Damage:
    file: Path
    sound: int
    """How many bytes at the start are whole commands and whole transactions."""
    is_at_end: bool
    """Whether no command follows the damage."""


class AppendOnlyFiles:
    def __init__(self, data_dir: Path) -> None:
        self.folder = data_dir / FOLDER

    def snapshot(self) -> Path | None:
        """The base, if it is in the binary form on which Redis and Valkey have parted ways."""
        return next((file for file in self._listed("b") if file.suffix == ".rdb"), None)

    def ends_in_zero(self) -> bool:
        """Redis may load a command whose end is zeros, so this is asked before it starts."""
        with suppress(IndexError, OSError), self._listed("i")[-1].open("rb") as file:
            file.seek(-1, os.SEEK_END)
            return file.read() == b"\0"
        return False

    def damage(self) -> Damage | None:
        """In the file that was being written."""
        for path in self._listed("i")[-1:]:
            if not path.stat().st_size:
                continue
            with path.open("rb") as file, mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ) as data:
                sound, stopped = _read_commands(data)
                if sound < len(data):
                    return Damage(path, sound, not _COMMAND.search(data, stopped + 1))
        return None

    def keep_copy(self) -> Path:
        prefix = f"{FOLDER}-{time.strftime('%Y-%m-%d')}-"
        copy = None
        try:
            copy = Path(tempfile.mkdtemp(prefix=prefix, dir=self.folder.parent))
            for file in filter(Path.is_file, self.folder.iterdir()):
                sync(Path(shutil.copy(file, copy)))
            sync(copy)
            sync(copy.parent)
        except OSError as error:
            if copy:
                shutil.rmtree(copy, ignore_errors=True)
            raise StorageError(
                f"{self.folder} must be mended, and cannot be copied first: {error.strerror}."
            ) from None
        return copy

    def _listed(self, kind: str) -> list[Path]:
        with suppress(OSError):
            manifest = (self.folder / "appendonly.aof.manifest").read_text(errors="replace")
            names = re.findall(rf"^file ([\w.]+) seq \d+ type {kind}\b", manifest, re.MULTILINE)
            return [self.folder / name for name in names if (self.folder / name).is_file()]
        return []


def cut(file: Path, length: int) -> None:
    os.truncate(file, length)
    sync(file)


def maker_of(snapshot: Path) -> str:
    """Whose server can read it: "valkey" or "redis". Both read up to Redis's version 11."""
    with snapshot.open("rb") as file:
        header = file.read(_SNAPSHOT_HEADER)
    return "redis" if header.startswith(b"REDIS") and header > b"REDIS0011" else "valkey"


def is_empty(snapshot: Path) -> bool:
    """Whether it has only the few short fields that describe its writer, as a first one does."""
    with snapshot.open("rb") as file:
        data = file.read(1000)
    at = _SNAPSHOT_HEADER
    with suppress(IndexError, KeyError):
        while data[at] == _AUXILIARY:
            at += 1
            for _ in ("name", "value"):
                # A short string starts with its length; a number, with a mark for its width.
                at += 1 + (data[at] if data[at] < 64 else {0xC0: 1, 0xC1: 2, 0xC2: 4}[data[at]])
        return data[at] == _END and len(data) == at + 9  # The checksum follows.
    return False


def _read_commands(data: mmap.mmap) -> tuple[int, int]:
    """Where the last whole transaction ends, and where the first unreadable command starts."""
    sound = start = 0
    in_transaction = False
    while array := _ARRAY.match(data, start):
        at, name = array.end(), b""
        for _ in range(int(array[1])):
            string = _STRING.match(data, at)
            at = string.end() + int(string[1]) + 2 if string else at
            if not string or data[at - 2 : at] != b"\r\n":
                return sound, start
            name = name or data[string.end() : at - 2].upper()
        in_transaction = name == b"MULTI" or (in_transaction and name != b"EXEC")
        start = at
        sound = sound if in_transaction else at
    return sound, start
