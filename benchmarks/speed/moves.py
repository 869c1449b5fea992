"""How fast moves are served."""

import asyncio
import random
from collections.abc import Iterator
from itertools import count
from statistics import median, quantiles
from time import perf_counter

from .client import Table

WARM_UP_SECONDS = 1.0
# Two tall stacks walk to and fro, so that move 1,000 is made from the same position as move 8.
_WALKERS = {"d3": [0] * 8, "d6": [1] * 8}
_RANKS = {f"{file}{rank}": [seat] for file in "abcdefgh" for seat, rank in enumerate((1, 8))}
ENDLESS = {"quiet_turns": 200, "max_height": 8, "position": {"board": _WALKERS | _RANKS}}


async def load(url: str, tables: int, seconds: float) -> dict[str, float]:
    """Random legal moves, one in flight at each table. A table that finishes is replaced."""
    times: list[float] = []

    async def open_table() -> Table:
        return await Table.open(url, options={"quiet_turns": 200})

    async def play(table: Table, rng: random.Random) -> None:
        while (began := perf_counter()) < end:
            await table.move(table.seen.any_action(rng))
            if start <= perf_counter() < end:
                times.append((perf_counter() - began) * 1000)
            if not table.seen.to_act:
                table.close()
                table = await open_table()
        table.close()

    opened = await asyncio.gather(*(open_table() for _ in range(tables)))
    start = perf_counter() + WARM_UP_SECONDS
    end = start + seconds
    await asyncio.gather(*(play(table, random.Random(n)) for n, table in enumerate(opened)))
    return {
        "moves_per_s": len(times) / seconds,
        "p50_ms": median(times),
        "p99_ms": quantiles(times, n=100)[-1],
    }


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
