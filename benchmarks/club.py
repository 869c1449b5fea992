"""The inbox and the leaderboard in a small club and a large one: python -m benchmarks.club"""

import random
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from time import perf_counter

import click
from rich.progress import track

from tabletop.service.callers import Caller, Person
from tabletop.service.core import Service
from tabletop.service.logs import Commit
from tabletop.service.settings import Settings
from tabletop.service.tables.opening import NewTable, create
from tabletop_club import people as club
from tabletop_ratings.ladder import Ladders, Rated
from tests.servers import Server, running_redis

RULESET = "focus-stacks"
TABLES_EACH = 10


def fill(service: Service, size: int) -> str:
    """Each person has challenged ten others, and as many results are on the ladder.

    Gives the token of one of them.
    """
    rng = random.Random(0)
    people = [club.create(service, Caller(), f"P{n}", False, None) for n in range(size)]
    service.logs(Ladders).begin(RULESET)
    for number, (host, _) in enumerate(track(people, f"Seating {size:,} people", transient=True)):
        results = []
        for step in range(1, TABLES_EACH + 1):
            guest, _ = people[(number + step) % size]
            asked = NewTable(RULESET, ("human", f"person:{guest}"))
            table = create(service, Caller(person=Person(host, "Host")), asked, 0).log.id
            skills = tuple((each, rng.gauss(25, 5), 3.0) for each in (host, guest))
            results.append(Rated(table, skills))
        # One commit each, as in play, but one fold for them all.
        ladders = service.logs(Ladders)
        records = [ladders.kind.record([each], 0) for each in results]
        commit = Commit(records, ladders.kind.fold(RULESET, ladders.load(RULESET), records))
        ladders.change(RULESET, lambda ladder, made=commit: made)
    return people[0][1]


def report(server: Server, path: str, token: str) -> str:
    times = []
    for _ in range(300):
        began = perf_counter()
        server.http.get(path, headers={"Authorization": f"Bearer {token}"}).raise_for_status()
        times.append((perf_counter() - began) * 1000)
    return f"{path} takes {median(times):.1f} ms, and {times[0]:.0f} ms the first time"


@click.command()
@click.argument("sizes", type=int, nargs=-1)
def main(sizes: tuple[int, ...]) -> None:
    """The servers run side by side and take turns, so that a busy moment is not one size's."""
    with ExitStack() as stack:
        clubs = []
        for size in sizes or (100, 10_000):
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            url = stack.enter_context(running_redis(folder / "data", "--appendfsync", "no"))
            token = fill(Service(Settings(url)), size)
            flags = ("--redis-url", url, "--trust-redis")
            server = stack.enter_context(Server(folder / "web", *flags, command="web"))
            clubs.append((f"{size:,} people, {size * TABLES_EACH:,} tables", server, token))
        for path in ("/api/me/tables", f"/api/ratings/{RULESET}") * 3:
            for name, server, token in clubs:
                click.echo(f"{name}: {report(server, path, token)}")


if __name__ == "__main__":
    main()
