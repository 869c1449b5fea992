"""How fast moves are served."""

import asyncio
import random
from collections.abc import Iterator
from itertools import count
from statistics import mean, median, quantiles
from time import perf_counter
from typing import Any

from .client import Page, Table, new_browser
from .servers import Server

FOCUS = {"options": {"quiet_turns": 200}}
# Two tall stacks walk to and fro, so that move 1,000 is made from the same position as move 8.
_WALKERS = {"d3": [0] * 8, "d6": [1] * 8}
_RANKS = {f"{file}{rank}": [seat] for file in "abcdefgh" for seat, rank in enumerate((1, 8))}
ENDLESS = {"quiet_turns": 200, "max_height": 8, "position": {"board": _WALKERS | _RANKS}}


async def load(
    server: Server,
    tables: int,
    seconds: float,
    warm_up: float,
    way: type[Table] = Table,
    settings: dict[str, Any] = FOCUS,
) -> dict[str, float]:
    """Random legal moves, one in flight at each table. A table that finishes is replaced."""
    times: list[float] = []
    sizes: list[float] = []
    is_over = False

    async def play(table: Table, rng: random.Random) -> None:
        while not is_over:
            began, before = perf_counter(), sum(each.streamed_bytes for each in table.streams)
            await table.move(table.seen.any_action(rng))
            times.append((perf_counter() - began) * 1000)
            sizes.append((sum(each.streamed_bytes for each in table.streams) - before) / 2)
            if not table.seen.legal:
                table.close()
                table = await way.open(server.url, **settings)
        table.close()

    opened = await asyncio.gather(*(way.open(server.url, **settings) for _ in range(tables)))
    players = asyncio.gather(*(play(table, random.Random(n)) for n, table in enumerate(opened)))
    await asyncio.sleep(warm_up)
    first, used, began = len(times), server.cpu_seconds(), perf_counter()
    await asyncio.sleep(seconds)
    counted, took, used = times[first:], perf_counter() - began, server.cpu_seconds() - used
    is_over = True
    await players
    return {
        "moves_per_s": len(counted) / took,
        "p50_ms": median(counted),
        "p99_ms": quantiles(counted, n=100)[-1],
        "bytes": mean(sizes[first:]),
        **{name: used[name] * 1000 / len(counted) for name in ("web", "Redis", "client")},
    }


async def audience(url: str, spectators: int) -> float:
    """Median milliseconds from sending a move until the last spectator's page has it."""
    table, rng, times = await Page.open(url, **FOCUS), random.Random(0), []
    streams = [await table.follow(url, new_browser()) for _ in range(spectators)]
    for _ in range(20):
        await asyncio.sleep(0.1)
        began = perf_counter()
        await table.move(table.seen.any_action(rng))
        for stream in streams:
            await stream.event(table.seen.version)
        times.append((perf_counter() - began) * 1000)
    for each in (table, *streams):
        each.close()
    return median(times)


def _walk() -> Iterator[str]:
    for step in count():
        rank = (3, 6)[step // 8 % 2]
        yield f"e{rank}-d{rank}" if step % 2 else f"d{rank}-e{rank}"


async def long_table(url: str, moves: int) -> tuple[Table, Iterator[str]]:
    table, walk = await Table.open(url, options=ENDLESS), _walk()
    for _ in range(moves):
        await table.move(next(walk))
    return table, walk


async def late_against_early(url: str) -> tuple[float, float]:
    """Median milliseconds of moves 3 to 18 and 995 to 1,010, played turn about."""
    early: list[float] = []
    late: list[float] = []
    for _ in range(3):
        tables = [(*await long_table(url, 2), early), (*await long_table(url, 994), late)]
        for _ in range(16):
            for table, walk, times in tables:
                began = perf_counter()
                await table.move(next(walk))
                times.append((perf_counter() - began) * 1000)
        for table, _, _ in tables:
            table.close()
    return median(early), median(late)


async def bot_reply(url: str) -> float:
    """Median milliseconds from sending a move to seeing a random bot's, which bounds its start."""
    times = []
    for _ in range(40):
        table = await Table.open(url, ("human", "bot:random"))
        await asyncio.sleep(0.1)
        version, began = table.seen.version, perf_counter()
        await table.move("e2-e3")
        if table.seen.version < version + 2:
            await table.streams[0].event(version + 2)
        times.append((perf_counter() - began) * 1000)
        table.close()
    return median(times)


async def first_reply(url: str, level: str = "strong") -> float:
    """Seconds from sending the first move at a new table to seeing the bot's."""
    table = await Table.open(url, ("human", f"bot:{level}"))
    version, began = table.seen.version, perf_counter()
    await table.move("e2-e3")
    if table.seen.version < version + 2:
        await table.hear(version + 2)
    table.close()
    return perf_counter() - began
