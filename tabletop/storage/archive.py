"""The archive of editions: in Redis for every machine, and unpacked in this one's cache."""

import shutil
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec
from platformdirs import user_cache_path

from ..rules.editions import Edition
from . import keys
from .store import Store


class Archive:
    def __init__(self, store: Store) -> None:
        self._store = store

    def keep(self, editions: Iterable[Edition]) -> None:
        redis = self._store.redis
        for edition in editions:
            if not redis.hexists(keys.EDITIONS, edition.id):
                redis.hset(keys.EDITIONS, edition.id, msgspec.json.encode(edition))

    def get(self, id: str) -> Edition | None:
        return read_edition(id, self._store.redis.hget(keys.EDITIONS, id) or b"")

    def unpack(self, edition: Edition, beside: Path | None) -> Path:
        """What else lies `beside` the plugin is linked in, for code that works out file names."""
        cache = _cache()
        folder = cache / f"{edition.id}-{sha256(bytes(beside or Path())).hexdigest()[:8]}"
        if not folder.is_dir():
            draft = Path(tempfile.mkdtemp(prefix=".draft-", dir=cache))
            for name, content in edition.files.items():
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                (draft / name).write_bytes(content)
            # Another process may have got there first, with the same files.
            with suppress(OSError):
                draft.rename(folder)
            shutil.rmtree(draft, ignore_errors=True)
        for path in beside.iterdir() if beside else ():
            with suppress(FileExistsError):
                (folder / path.name).symlink_to(path.absolute())
        return folder


def read_edition(id: str, stored: bytes) -> Edition | None:
    """None if it is missing, or is no longer what its id says."""
    with suppress(msgspec.DecodeError):
        if (edition := msgspec.json.decode(stored, type=Edition)).id == id:
            return edition
    return None


def _cache() -> Path:
    try:
        cache = user_cache_path("tabletop") / "editions"
        cache.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError:
        return Path(tempfile.mkdtemp(prefix="tabletop-editions-"))  # A service may have no home.
    return cache
