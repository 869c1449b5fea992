"""Finding a Redis to run, and fetching one if the machine has none."""

import asyncio
import os
import re
import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

from filelock import FileLock
from platformdirs import user_cache_path

from .connection import StorageError

Say: TypeAlias = Callable[[str], object]
"""Tells the host something."""
OLDEST_VERSION = 7
_VERSION_SECONDS = 10


def find_server(say: Say) -> str:
    return next(servers_on_path(say), None) or fetch_server("valkey", say)


def servers_on_path(say: Say) -> Iterator[str]:
    """Those that are new enough."""
    found = (
        shutil.which(name, path=folder)
        for name in ("redis-server", "valkey-server")
        for folder in os.get_exec_path()
    )
    for binary in dict.fromkeys(filter(None, found)):
        version = _version_of(binary)
        if version is None:
            say(f"Passing over {binary}: it does not run.")
        elif version < OLDEST_VERSION:
            say(f"Passing over {binary}: it is Redis {version}, and {OLDEST_VERSION} is needed.")
        else:
            yield binary


def fetch_server(maker: str, say: Say, version: str = "") -> str:
    """conda-forge's build of "valkey" or "redis", which is kept in the user's cache folder."""
    package = f"{maker}-server"
    try:
        prefix = user_cache_path("tabletop", ensure_exists=True) / f"{maker}{version}"
        complete = prefix / ".complete"
        with FileLock(f"{prefix}.lock"):
            if not complete.exists():
                say(f"Installing conda-forge's {package} into {prefix}, once.")
                asyncio.run(_install(f"{package} {version}*", prefix))
                complete.touch()
    except Exception as error:
        cause = str(error).partition("\n")[0]
        raise StorageError(
            f"Could not install {package} ({cause}). "
            f"Put a recent {package} on PATH, or give --redis-url."
        ) from error
    return str(prefix / "bin" / package)


def _version_of(binary: str) -> int | None:
    with suppress(OSError, subprocess.TimeoutExpired):
        said = subprocess.run([binary, "--version"], capture_output=True, timeout=_VERSION_SECONDS)
        if found := re.search(rb"\bv=(\d+)\.", said.stdout):
            return int(found[1])
    return None


async def _install(wanted: str, prefix: Path) -> None:
    # Imported here because most starts never need it.
    from rattler import VirtualPackage, install, solve

    packages = await solve(["conda-forge"], [wanted], virtual_packages=VirtualPackage.detect())
    await install(packages, prefix, show_progress=False)
