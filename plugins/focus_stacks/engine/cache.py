"""Filling numba's cache with the compiled search, once after an install."""

import os
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress
from hashlib import sha256
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import Any

from filelock import FileLock
from platformdirs import user_cache_path

_FOLDER = Path(__file__).parent
_COMPILED = (
    "../classic",
    "compiling",
    "evaluation",
    "machine_code",
    "many_seats_search",
    "memory",
    "search",
    "turns",
)
"""The modules whose code or constants end up in machine code."""
_NICENESS = 5


def source_digest() -> str:
    return sha256(b"".join((_FOLDER / f"{n}.py").read_bytes() for n in _COMPILED)).hexdigest()


class Compiler:
    """Compiles in a subprocess, which takes the compiler's memory with it when it ends.

    If that fails, loading the search compiles it after all.
    """

    def __init__(self) -> None:
        self.code: Any = None
        """The module whose `place`, `search_root` and `try_move` are in use."""
        self._thread: threading.Thread | None = None

    def start(self) -> threading.Thread | None:
        if self._thread is None and not _is_filled():
            self._thread = threading.Thread(target=_fill, daemon=True)
            self._thread.start()
        return self._thread

    def finish(self) -> None:
        if thread := self.start():
            thread.join()

    def load(self) -> None:
        """Called between turns, so that no search changes over, or waits for loading, midway."""
        is_awaited = self._thread is not None and self._thread.is_alive()
        self.code = import_module(".interpreted" if is_awaited else ".machine_code", __package__)


compiler = Compiler()


def _note() -> Path:
    """It says where numba's cache is and what it held, which spares a start the import of numba."""
    place = [__file__, sys.version, version("numba"), os.environ.get("NUMBA_CACHE_DIR")]
    return user_cache_path("tabletop") / f"engine-{sha256(repr(place).encode()).hexdigest()[:16]}"


def _description(cache_folder: str) -> str:
    # numba drops its cache when the source's time changes, as it does in a new clone.
    files = [_FOLDER / "machine_code.py", *sorted(Path(cache_folder).glob("machine_code.*.nb?"))]
    return f"{cache_folder}\n{source_digest()}\n{[file.stat().st_mtime_ns for file in files]}"


def _is_filled() -> bool:
    with suppress(OSError):
        noted = _note().read_text()
        return noted == _description(noted.partition("\n")[0])
    return False


def _fill() -> None:
    note = _note()
    with suppress(OSError), ExitStack() as stack:
        with suppress(OSError):
            note.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(note.with_suffix(".lock")))
        if _is_filled():
            return
        command = [sys.executable, "-P", "-c", f"from {__name__} import _compile; _compile()"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
            if child.stdout and (cache_folder := child.stdout.read()):
                note.write_text(_description(os.fsdecode(cache_folder)))


def _compile() -> None:
    def end_with_parent() -> None:
        os.read(0, 1)
        os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()
    os.nice(_NICENESS)
    compiler.load()
    os.write(1, os.fsencode(compiler.code.search_root.stats.cache_path))
