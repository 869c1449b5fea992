"""Run every measurement on servers of its own, on loopback, and print a Markdown table."""

import asyncio
import resource
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any, TypeAlias

import click
from redis import Redis

from focus_stacks.engine import CheckerboardEngine

from . import first_start, moves, sizes
from .client import Page, Table, WholeAnswers
from .servers import TABLETOP, peer, serving

TABLES = 50
GAMES = ("focus-stacks", "focus-classic", "focus-icehouse")
WITH_STAND_IN = ("--plugins-dir", str(Path(__file__).with_name("plugins")))
Load: TypeAlias = Callable[[float, float], dict[str, float]]
"""Given the seconds to count and those of warm-up."""


def row(measure: str, result: str) -> None:
    click.echo(f"| {measure} | {result} |")


def ours(
    way: type[Table], *flags: str, settings: dict[str, Any] = moves.FOCUS
) -> Callable[..., dict[str, float]]:
    def run(
        seconds: float, warm_up: float, program: tuple[str, ...] = TABLETOP
    ) -> dict[str, float]:
        with serving("--workers", "0", *flags, program=program, settle=0.5) as server:
            return asyncio.run(moves.load(server, TABLES, seconds, warm_up, way, settings))

    return run


OURS = {
    "page": ours(Page),
    "api": ours(Table),
    "whole-answers": ours(WholeAnswers),
    "stand-in": ours(Table, *WITH_STAND_IN, settings={"ruleset": "stand-in"}),
}
LOADS: dict[str, Load] = {
    "file-store": partial(peer, "file", TABLES),
    **OURS,
    "memory-store": partial(peer, "memory", TABLES),
}


def compare(loads: dict[str, Load], seconds: float, warm_up: float, rounds: int) -> None:
    runs: dict[str, list[dict[str, float]]] = {name: [] for name in loads}
    for _ in range(rounds):
        for name, run in loads.items():
            runs[name].append(run(seconds, warm_up))
    for name, results in runs.items():
        middle = {
            key: median(result[key] for result in results) for key in results[0].keys() - {"store"}
        }
        rates = ", ".join(f"{result['moves_per_s']:.0f}" for result in results)
        words = (
            f"{middle['moves_per_s']:.0f} moves a second ({rates}); p99 {middle['p99_ms']:.0f} ms"
        )
        if "web" in middle:
            cpu = ", ".join(f"{key} {middle[key]:.2f}" for key in ("web", "Redis", "client"))
            words += f"; ms of CPU a move: {cpu}; {middle['bytes']:.0f} bytes an event"
        row(name, words)


def latency() -> None:
    with serving() as server:
        row("Move to a random bot's reply", f"{asyncio.run(moves.bot_reply(server.url)):.1f} ms")
        one = asyncio.run(moves.load(server, 1, 3, 1, Page))
        row("Move to the opponent's page", f"{one['p50_ms']:.1f} ms (p99 {one['p99_ms']:.1f} ms)")
        early, late = asyncio.run(moves.late_against_early(server.url))
        row("Move 1,000 against move 10", f"{late / early:.2f} ({late:.2f}, {early:.2f} ms)")


def audience() -> None:
    with serving("--workers", "0") as server:
        last = asyncio.run(moves.audience(server.url, 1000))
        row("Move to the last of 1,000 spectators' pages", f"{last:.0f} ms")


def clone() -> None:
    levels = ("easy", "casual", "medium", "strong")
    ready, replies = first_start.measure(levels)
    row("From `make run` in a new clone to the address", f"{ready:.1f} s")
    for level, seconds in zip(levels, replies, strict=True):
        row(f"Then the first reply of {level}", f"{seconds:.2f} s")


def start() -> None:
    times = []
    for _ in range(3):
        began = time.perf_counter()
        with serving(settle=0) as server:
            asyncio.run(moves.first_reply(server.url))
            times.append(time.perf_counter() - began)
    row("Start to a strong bot's first reply", f"{median(times):.1f} s")


def memory() -> None:
    with serving(settle=5) as server:
        row("An idle server", f"{sizes.megabytes(server):.0f} MB")
        for _ in range(3):
            asyncio.run(moves.first_reply(server.url))
        row("The same after three strong replies", f"{sizes.megabytes(server):.0f} MB")


def weight() -> None:
    with serving() as server:
        for game in GAMES:
            row(f"First load of {game}", f"{sizes.first_load(server.url, game):.0f} KB")


def logs() -> None:
    with serving("--workers", "0") as server:
        url, redis = server.url, Redis.from_url(server.redis_url)
        row("A 100-move game", f"{asyncio.run(sizes.game_bytes(url, redis)) / 1000:.1f} KB")
        row("A 1,000-move table, cold", f"{asyncio.run(sizes.cold_open(url, redis)):.0f} ms")


def long() -> None:
    with serving("--workers", "0", *WITH_STAND_IN) as server:
        for versions, size, took in asyncio.run(sizes.long_pages(server.url, [900, 9000])):
            row(f"The page of {versions:,} moves", f"{size / 1000:.0f} KB in {took:.1f} ms")


def lobby() -> None:
    with serving("--workers", "0") as server:
        few, many = asyncio.run(sizes.lobby(server.url, server.redis_url, [100, 10_000]))
        row("The list of tables, at 100 and at 10,000", f"{few:.1f} and {many:.1f} ms")
        cold = asyncio.run(sizes.cold_lists(server.url, server.redis_url))
        row("The same with 20 long games that it has never read", f"{cold:.1f} ms")


def streams() -> None:
    with serving("--workers", "0", "--web-processes", "1") as server:
        megabytes, one = asyncio.run(sizes.many_streams(server, 2000))
        row("2,000 pages open", f"{megabytes:.0f} MB; a move takes {one['p50_ms']:.1f} ms")


OTHERS = {
    each.__name__: each
    for each in (latency, audience, clone, start, memory, weight, logs, long, lobby, streams)
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice([*LOADS, *OTHERS]))
@click.option("--seconds", default=5.0, show_default=True, help="The length of each load run.")
@click.option("--warm-up", default=10.0, show_default=True, help="Seconds of load before it.")
@click.option("--rounds", default=3, show_default=True, help="How often the loads take turns.")
@click.option(
    "--beside",
    type=click.Path(exists=True, dir_okay=False),
    help="Another version's `tabletop` program, to take turns at the same loads.",
)
def main(parts: tuple[str, ...], seconds: float, warm_up: float, rounds: int, beside: str) -> None:
    """Measure the PARTS named, or all. The two stores need Node.js, and weight needs Chromium."""
    parts = parts or (*LOADS, *OTHERS)
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(10_000, hard), hard))
    CheckerboardEngine.warm_up()
    click.echo("| Measure | Result |\n| --- | --- |")
    loads = {part: LOADS[part] for part in parts if part in LOADS}
    for part in OURS.keys() & parts if beside else ():
        loads[f"{part}, beside"] = partial(OURS[part], program=(beside,))
    compare(loads, seconds, warm_up, rounds)
    for part in parts:
        if part in OTHERS:
            OTHERS[part]()


main()
