"""Filling numba's cache with the compiled search, once after an install."""

import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

_COMPILED = (
    "../classic",
    "compiling",
    "entries",
    "evaluation",
    "many_seats_search",
    "memory",
    "search",
    "turns",
)
"""The modules whose code or constants end up in machine code."""


def source_digest() -> str:
    folder = Path(__file__).parent
    return sha256(b"".join((folder / f"{n}.py").read_bytes() for n in _COMPILED)).hexdigest()


@cache
def fill(load: Callable[[], None]) -> None:
    """Call `load` in a subprocess, which takes the compiler's memory with it when it ends.

    A note of having done so spares later starts the import of numba. If anything here fails, or
    the note has outlived numba's cache, `load` compiles after all.
    """
    place = [__file__, sys.version, version("numba"), os.environ.get("NUMBA_CACHE_DIR")]
    name = sha256(repr(place).encode()).hexdigest()[:16]
    note, digest = user_cache_path("tabletop") / f"engine-{name}", source_digest()
    with suppress(OSError):
        note.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(note.with_suffix(".lock")):
            if not note.exists() or note.read_text() != digest:
                code = f"from {load.__module__} import {load.__name__} as load; load()"
                command = [sys.executable, "-P", "-c", code]
                if subprocess.run(command, stdin=subprocess.DEVNULL).returncode == 0:
                    note.write_text(digest)
