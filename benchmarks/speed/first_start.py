"""From `make run` in a new clone, with empty caches, to a bot's first reply."""

import asyncio
import os
import re
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import click

from .moves import first_reply

ROOT = Path(__file__).parents[2]


def measure(levels: tuple[str, ...], repository: Path = ROOT) -> tuple[float, list[float]]:
    """Seconds until the address is printed, and then for the reply of each level in turn."""
    with TemporaryDirectory() as folder:
        subprocess.run(["git", "clone", "--quiet", repository, f"{folder}/clone"], check=True)
        caches = {"XDG_CACHE_HOME": f"{folder}/cache", "UV_CACHE_DIR": f"{folder}/uv"}
        began = perf_counter()
        with subprocess.Popen(
            ["make", "run", f"ARGS=--port 0 --data-dir {folder}/data"],
            cwd=f"{folder}/clone",
            env=os.environ | caches,
            stdout=subprocess.PIPE,
            text=True,
        ) as make:
            try:
                lines = (re.search(r"Tabletop is at (\S+)", line) for line in make.stdout or ())
                if not (found := next(filter(None, lines), None)):
                    raise click.ClickException("The server did not start.")
                ready = perf_counter() - began
                return ready, [asyncio.run(first_reply(found[1], level)) for level in levels]
            finally:
                make.terminate()
