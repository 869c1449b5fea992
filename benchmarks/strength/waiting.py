"""How long a person waits for a bot's reply or a hint, beside tables where only bots play."""

from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import click

from tests.servers import Server, eventually

DEFAULTS = {"TABLETOP_WORKERS": "2", "TABLETOP_THINK_SECONDS": "1"}


def reply(server: Server) -> float:
    table = server.table(["human", "bot:easy"])
    started = perf_counter()
    table.play(0, "e2-e3")
    table.await_turn(0)
    return perf_counter() - started


def hint(server: Server) -> float:
    table = server.table(["human", "bot:easy"])
    started = perf_counter()
    eventually(lambda: table.post(0, "hint").json()["ready"])
    return perf_counter() - started


@click.command(help=__doc__)
@click.option("--samples", default=20, show_default=True)
def main(samples: int) -> None:
    random, crowd = Random(0), []
    with TemporaryDirectory() as folder, Server(Path(folder), environment=DEFAULTS) as server:
        click.echo(f"The first reply, which loads the engine: {reply(server):.2f} s")
        for tables, measure in ((1, hint), (12, reply), (12, hint)):
            waits = []
            for _ in range(samples):
                crowd = [table for table in crowd if not table.seen()["outcome"]]
                while len(crowd) < tables:
                    crowd.append(server.table(["bot:strong"] * 2, "focus-classic"))
                # A person does not move in step with the bots.
                sleep(random.random() / 2)
                waits.append(measure(server))
            click.echo(
                f"A {measure.__name__} beside {tables} tables: "
                f"median {median(waits):.2f} s, longest {max(waits):.2f} s"
            )


if __name__ == "__main__":
    main()
