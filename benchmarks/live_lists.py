"""What a change costs the pages that follow it: python -m benchmarks.live_lists"""

import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import click
import httpx

from tests.club.members import Member, game
from tests.hosting.helpers import processes
from tests.servers import Server, eventually

CHANGES = 10


def cpu(server: Server, *roles: str) -> float:
    return sum(sum(each.cpu_times()[:2]) for role in roles for each in processes(server, role))


def cost(
    server: Server, path: str, readers: Sequence[Member], changes: Iterable[Callable[[], object]]
) -> str:
    """The web process's CPU time for one change, and the bytes that one reader is sent."""
    received: list[list[int]] = [[] for _ in readers]

    def read(member: Member, sizes: list[int]) -> None:
        cookie = {"Cookie": f"tabletop={member.token}"}
        with suppress(httpx.HTTPError), server.http.stream("GET", path, headers=cookie) as stream:
            for line in stream.iter_lines():
                if line.startswith("data: "):
                    sizes.append(len(line))

    for each in zip(readers, received, strict=True):
        threading.Thread(target=read, args=each, daemon=True).start()
    eventually(lambda: all(len(sizes) > 1 for sizes in received))
    began, before = cpu(server, "web"), sum(received[0])
    for change in changes:
        counts = list(map(len, received))
        change()
        eventually(lambda was=counts: all(map(int.__gt__, map(len, received), was)))  # type: ignore[misc]
        time.sleep(0.3)
    spent, sent = cpu(server, "web") - began, sum(received[0]) - before
    return f"{spent / CHANGES * 1000:.0f} ms and {sent / CHANGES / 1000:.1f} KB"


def inbox(server: Server, size: int) -> str:
    ann, bob = Member(server.http, "Ann"), Member(server.http, "Bob")
    tables = [game(ann, bob) for _ in range(size)]
    moves = (lambda table=table: table.play(0, "e2-e3") for table in tables[:CHANGES])
    return f"A move with {size:,} tables waiting: {cost(server, '/lists/mine/live', [ann], moves)}"


def round_robin(server: Server, size: int) -> str:
    players = [Member(server.http, f"P{number}") for number in range(size)]
    asked = {"name": "Cup", "format": "round-robin", "settings": {"ruleset": "focus-stacks"}}
    path = f"tournaments/{players[0].post('tournaments', **asked).json()['id']}"
    for player in players:
        player.post(f"{path}/join").raise_for_status()
    began, games = time.monotonic(), size * (size - 1) // 2
    players[0].post(f"{path}/start").raise_for_status()
    while len((shown := players[0].get(path).json())["tables"]) < games:
        time.sleep(0.25)
    took, by_id = time.monotonic() - began, {player.id: player for player in players}

    def resign(game: dict[str, str]) -> Callable[[], object]:
        loser, table = by_id[game["players"][0]], f"tables/{game['table']}"
        return lambda: loser.post(f"{table}/resign", version=loser.get(table).json()["version"])

    spent = cost(server, f"/{path}/live", players, map(resign, shown["games"][:CHANGES]))
    return f"A round robin of {size} has its {games} tables in {took:.1f} s; a result: {spent}"


@click.command()
def main() -> None:
    for measure, size in ((inbox, 50), (inbox, 500), (round_robin, 10), (round_robin, 32)):
        with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
            click.echo(measure(server, size))


if __name__ == "__main__":
    main()
