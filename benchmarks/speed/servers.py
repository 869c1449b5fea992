"""Servers of our own, on loopback: Tabletop with its default durability, and the peer."""

import json
import re
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import psutil
from attrs import frozen

from tabletop.storage.private import PrivateRedis

PEER = Path(__file__).parents[1] / "peer"
TABLETOP = (sys.executable, "-P", "-m", "tabletop.cli")


@frozen
class Server:
    url: str
    redis_url: str
    pid: int

    def processes(self) -> list[psutil.Process]:
        supervisor = psutil.Process(self.pid)
        return [supervisor, *supervisor.children(recursive=True)]

    def cpu_seconds(self) -> Counter[str]:
        """Of the web processes and of Redis, and of this client."""
        used: Counter[str] = Counter(client=time.process_time())
        for process in self.processes():
            if "tabletop.web.server" in process.cmdline():
                used["web"] += sum(process.cpu_times()[:2])
            elif process.name().startswith(("redis", "valkey")):
                used["Redis"] += sum(process.cpu_times()[:2])
        return used


@contextmanager
def serving(
    *flags: str, program: tuple[str, ...] = TABLETOP, settle: float = 2
) -> Iterator[Server]:
    with TemporaryDirectory() as folder:
        command = [*program, "serve", "--port", "0", "--data-dir", folder, "--rate-limits", "off"]
        with subprocess.Popen([*command, *flags], stdout=subprocess.PIPE, text=True) as server:
            try:
                found = re.search(r"http://\S+", server.stdout.readline() if server.stdout else "")
                if not found:
                    raise click.ClickException("The server did not start.")
                time.sleep(settle)
                yield Server(found[0], PrivateRedis(Path(folder).resolve()).url, server.pid)
            finally:
                server.terminate()


def peer(store: str, tables: int, seconds: float, warm_up: float) -> dict[str, float]:
    if not (PEER / "node_modules").exists():
        subprocess.run(["npm", "install", "--silent", "--no-package-lock"], cwd=PEER, check=True)
    command = ["node", "load.js", store, *map(str, (tables, seconds, warm_up))]
    result: dict[str, float] = json.loads(subprocess.check_output(command, cwd=PEER, timeout=300))
    return result
