"""Finding a Redis to run, and fetching one if the machine has none."""

import asyncio
import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from .connection import StorageError


def find_server(say: Callable[[str], object]) -> str:
    if found := shutil.which("redis-server") or shutil.which("valkey-server"):
        return found
    prefix = user_cache_path("tabletop", ensure_exists=True) / "valkey"
    complete = prefix / ".complete"
    with FileLock(prefix.with_suffix(".lock")):
        if not complete.exists():
            say(f"No Redis on PATH: installing conda-forge's valkey-server into {prefix}, once.")
            try:
                asyncio.run(_install(prefix))
            except Exception as error:
                raise StorageError(
                    f"Could not install valkey-server ({str(error).splitlines()[0]}). "
                    "Install Redis 7 or Valkey yourself, or give --redis-url."
                ) from error
            complete.touch()
    return str(prefix / "bin" / "valkey-server")


async def _install(prefix: Path) -> None:
    # Imported here because most starts never need it.
    from rattler import VirtualPackage, install, solve

    packages = await solve(
        ["conda-forge"], ["valkey-server"], virtual_packages=VirtualPackage.detect()
    )
    await install(packages, prefix, show_progress=False)
