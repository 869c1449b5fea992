"""Run every measurement on servers of its own, on loopback, and print a Markdown table."""

import asyncio
import json
import re
import resource
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click
from redis import Redis

from tabletop.storage.private import PrivateRedis

from . import moves, sizes

PEER = Path(__file__).parents[1] / "peer"
PARTS = ("load", "latency", "sizes", "lobby", "streams")
TABLES = 50
SETTLE_SECONDS = 2


@contextmanager
def serving(*flags: str) -> Iterator[tuple[str, str, int]]:
    """A new server with the default durability: its address, its Redis and its process id."""
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "tabletop.cli", "serve", "--port", "0"]
        command += ["--data-dir", folder, "--rate-limits", "off", *flags]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                found = re.search(r"http://\S+", server.stdout.readline() if server.stdout else "")
                if not found:
                    raise click.ClickException("The server did not start.")
                # The address is printed when one web process answers. Connections made before
                # the other is up would all stay with the first.
                time.sleep(SETTLE_SECONDS)
                yield found[0], PrivateRedis(Path(folder).resolve()).url, server.pid
            finally:
                server.terminate()


def peer(store: str, seconds: float) -> dict[str, float]:
    if not (PEER / "node_modules").exists():
        subprocess.run(["npm", "install", "--silent", "--no-package-lock"], cwd=PEER, check=True)
    command = ["node", "load.js", store, str(TABLES), str(seconds)]
    result: dict[str, float] = json.loads(subprocess.check_output(command, cwd=PEER, timeout=300))
    return result


def row(measure: str, result: str) -> None:
    click.echo(f"| {measure} | {result} |")


def compare_loads(seconds: float, rounds: int) -> None:
    runs: dict[str, list[dict[str, float]]] = {}
    for _ in range(rounds):
        with serving("--workers", "0") as (url, _, _):
            runs.setdefault("Tabletop", []).append(asyncio.run(moves.load(url, TABLES, seconds)))
        for store in ("file", "memory"):
            runs.setdefault(f"boardgame.io, {store} store", []).append(peer(store, seconds))
    for name, results in runs.items():
        rates = sorted(result["moves_per_s"] for result in results)
        slowest = median(result["p99_ms"] for result in results)
        spread = f"{rates[0]:.0f} to {rates[-1]:.0f}; p99 {slowest:.0f} ms"
        row(f"Moves a second, {TABLES} tables: {name}", f"{median(rates):.0f} ({spread})")


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--seconds", default=8.0, show_default=True, help="The length of each load run.")
@click.option("--rounds", default=3, show_default=True, help="Load runs of each server.")
def main(parts: tuple[str, ...], seconds: float, rounds: int) -> None:
    """Measure the PARTS named, or all. The load part needs Node.js and npm."""
    parts = parts or PARTS
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(10_000, hard), hard))
    click.echo("| Measure | Result |\n| --- | --- |")
    if "load" in parts:
        compare_loads(seconds, rounds)
    if "latency" in parts:
        with serving() as (url, _, _):
            row("Move to a random bot's reply", f"{asyncio.run(moves.bot_reply(url)):.1f} ms")
            one = asyncio.run(moves.load(url, 1, seconds))
            row("Move to opponent's event", f"{one['p50_ms']:.1f} ms (p99 {one['p99_ms']:.1f} ms)")
            early, late = asyncio.run(moves.late_against_early(url))
            row("Move 1,000 against move 10", f"{late / early:.2f} ({late:.2f}, {early:.2f} ms)")
    if "sizes" in parts:
        with serving("--workers", "0") as (url, redis_url, _):
            redis = Redis.from_url(redis_url)
            row("A 100-move game", f"{asyncio.run(sizes.game_bytes(url, redis)) / 1000:.1f} KB")
            row("A 1,000-move table, cold", f"{asyncio.run(sizes.cold_open(url, redis)):.0f} ms")
    if "lobby" in parts:
        with serving("--workers", "0") as (url, redis_url, _):
            few, many = asyncio.run(sizes.lobby(url, redis_url, [1_000, 100_000]))
            row("Lobby, 100,000 against 1,000", f"{many / few:.2f} ({many:.1f}, {few:.1f} ms)")
    if "streams" in parts:
        with serving("--workers", "0", "--web-processes", "1") as (url, _, pid):
            megabytes, one = asyncio.run(sizes.many_streams(url, pid, 2000))
            row("2,000 streams", f"{megabytes:.0f} MB; a move takes {one['p50_ms']:.1f} ms")


main()
