"""What long games, many tables and many streams cost."""

import random
import shutil
from collections import Counter
from statistics import median
from time import perf_counter
from typing import Any

from playwright.sync_api import sync_playwright
from redis import Redis
from rich.progress import track

from tabletop.service.callers import Caller
from tabletop.service.core import Service
from tabletop.service.settings import Settings
from tabletop.service.tables.opening import NewTable, create, import_game
from tabletop.storage import keys

from .client import Connection, Page, Table
from .moves import load, long_table
from .servers import Server


async def _milliseconds(url: str, paths: list[str]) -> float:
    connection, times = await Connection.open(url), []
    for path in paths:
        began = perf_counter()
        await connection.call(path)
        times.append((perf_counter() - began) * 1000)
    connection.close()
    return median(times)


async def cold_open(url: str, redis: Redis) -> float:
    """Median milliseconds to get a 1,000-move table: copies of a log that no process has read."""
    table, _ = await long_table(url, 1000)
    table.close()
    copies = [f"copy-{n}" for n in range(15)]
    for copy in copies:
        redis.copy(keys.log(table.id), keys.log(copy))
    return await _milliseconds(url, [f"/api/tables/{copy}" for copy in copies])


async def long_pages(url: str, lengths: list[int]) -> list[tuple[int, int, float]]:
    """At each length of one game: that, its page's bytes before compression, and milliseconds."""
    table, rng, found = await Table.open(url, ruleset="stand-in"), random.Random(0), []
    for played, length in zip([0, *lengths], lengths, strict=False):
        for _ in range(length - played):
            await table.move(table.seen.any_action(rng))
        page = await table.calls[0].call(path := f"/tables/{table.id}")
        found.append((length, len(page), await _milliseconds(url, [path] * 15)))
    table.close()
    return found


async def cold_lists(url: str, redis_url: str) -> float:
    """Median milliseconds for the API's list, whose 500-move games the server has never read."""
    table, _ = await long_table(url, 500)
    export = await table.calls[0].call(f"/api/tables/{table.id}/export")
    table.close()
    service, times = Service(Settings(redis_url)), []
    await _milliseconds(url, ["/api/tables"])
    for _ in range(3):
        for _ in range(20):
            import_game(service, Caller(), export, public=True)
        times.append(await _milliseconds(url, ["/api/tables"]))
    return median(times)


async def game_bytes(url: str, redis: Redis) -> float:
    """The growth of Redis's data for each public game of 100 random moves on a clock."""

    def used() -> int:
        return sum(redis.memory_usage(key, samples=0) or 0 for key in redis.scan_iter("tabletop:*"))

    before, moves, rng = used(), 0, random.Random(0)
    for _ in range(20):
        clock, options = {"seconds": 600, "increment": 5}, {"quiet_turns": 200}
        table = await Table.open(url, clock=clock, options=options, public=True)
        for _ in range(100):
            if table.seen.legal:
                await table.move(table.seen.any_action(rng))
                moves += 1
        table.close()
    return (used() - before) / moves * 100


async def lobby(url: str, redis_url: str, sizes: list[int]) -> list[float]:
    """Median milliseconds for the lobby's first page with so many public tables."""
    service, times = Service(Settings(redis_url)), []
    asked = NewTable("focus-stacks", ("human", "human"), public=True)
    for made, size in zip([0, *sizes], sizes, strict=False):
        # Filling is not what is timed, so it need not wait for the disk.
        service.store.redis.config_set("appendfsync", "no")
        for _ in track(range(size - made), f"Making {size:,} tables", transient=True):
            create(service, Caller(), asked)
        service.store.redis.config_set("appendfsync", "always")
        times.append(await _milliseconds(url, ["/api/tables"] * 300))
    return times


async def many_streams(server: Server, streams: int) -> tuple[float, dict[str, float]]:
    """Megabytes of the largest web process, and one table's moves, with that many pages open."""
    tables = []
    for _ in range(streams // 2):
        tables.append(table := await Page.open(server.url))
        await table.move("e2-e3")
        for connection in table.calls:
            connection.close()
    moves = await load(server, 1, 3, 1, Page)
    web = [process for process in server.processes() if "tabletop.web.server" in process.cmdline()]
    megabytes = max(process.memory_info().rss for process in web) / 1e6
    for table in tables:
        table.close()
    return megabytes, moves


def megabytes(server: Server) -> float:
    """The proportional set size of all its processes. Only Linux tells."""
    return sum(process.memory_full_info().pss for process in server.processes()) / 1e6


def first_load(url: str, ruleset: str) -> float:
    """Kilobytes, headers included, that a phone with an empty cache gets to show a table."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 390, "height": 844}, is_mobile=True)
        settings = {"ruleset": ruleset, "seats": ["human", "bot:random"]}
        id = page.request.post(f"{url}api/tables", data=settings).json()["id"]
        page.request.post(f"{url}tables/{id}/sit", form={"seat": 0})
        network, sizes = page.context.new_cdp_session(page), Counter[str]()

        def count(event: dict[str, Any], size: str) -> None:
            sizes[event["requestId"]] += event[size]

        def finish(event: dict[str, Any]) -> None:
            sizes[event["requestId"]] = event["encodedDataLength"]

        # The stream never finishes, so its pieces are counted as they come.
        network.on("Network.dataReceived", lambda event: count(event, "dataLength"))
        network.on("Network.loadingFinished", finish)
        network.send("Network.enable")
        page.goto(f"{url}tables/{id}")
        page.wait_for_timeout(3000)
        browser.close()
    return sizes.total() / 1000
