"""Writing a file that must survive a crash."""

import os
import tempfile
from collections.abc import Iterable
from pathlib import Path

from .connection import StorageError


def write_safely(path: Path, chunks: Iterable[bytes]) -> None:
    """All of it or none, for its owner's eyes only, and on the disk when this returns."""
    try:
        if path.exists() and not path.is_file():
            raise StorageError(f"Cannot write {path}: it is not an ordinary file.")
        handle, draft = tempfile.mkstemp(prefix=".tabletop-", dir=path.parent)
        try:
            with os.fdopen(handle, "wb") as file:
                file.writelines(chunks)
                file.flush()
                os.fsync(file)
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)
        sync(path.parent)
    except OSError as error:
        raise StorageError(f"Cannot write {path}: {error.strerror}.") from None


def sync(path: Path) -> None:
    """Of a file or a folder."""
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
