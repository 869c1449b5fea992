"""Kill a server's processes again and again while it is played on: python -m benchmarks.faults"""

import statistics
import tempfile
import time
from pathlib import Path

import click
from rich.console import Console
from rich.progress import track

from tests.hosting.faults import FailoverRun, FaultRun

RECOVERY_TARGET = 15
FLAGS = ("--web-processes", 2, "--workers", 2, "--think-seconds", 1)


@click.command()
@click.option("--kills", default=200, show_default=True)
@click.option("--tables", default=12, show_default=True, help="How many are in play at once.")
@click.option("--seed", default=1, show_default=True)
@click.option("--failovers", is_flag=True, help="Swap a primary and its replica instead.")
@click.option(
    "--forgetful", is_flag=True, help="Keep no file, or await no replica, to see the run fail."
)
def main(kills: int, tables: int, seed: int, failovers: bool, forgetful: bool) -> None:
    started = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        kind = FailoverRun if failovers else FaultRun
        run = kind(
            Path(folder), seed, tables, *FLAGS, durable=not forgetful, has_club=not forgetful
        )
        report = run.run(track(run.schedule(kills), "Killing", console=Console(stderr=True)))
    ledger, recoveries = report.ledger, report.recoveries
    victims = ", ".join(f"{victim} {count}" for victim, count in sorted(report.kills.items()))
    click.echo(f"{report.kills.total()} kills in {time.monotonic() - started:.0f} s: {victims}")
    click.echo(f"{len(ledger.moves):,} tables, {ledger.count:,} acknowledged moves")
    click.echo(f"{len(ledger.rematches):,} rematches, {len(ledger.standings):,} rated tournaments")
    click.echo(f"{ledger.notices:,} notices, and {ledger.notices_repeated:,} sent a second time")
    click.echo(
        f"{report.bot_moves:,} moves by bots, {len(set(ledger.repeats)):,} requests repeated"
    )
    if recoveries:
        late = sum(seconds > RECOVERY_TARGET for seconds in recoveries)
        click.echo(
            f"A killed worker's turn was played after {statistics.median(recoveries):.1f} s "
            f"(median) and {max(recoveries):.1f} s at worst; "
            f"{late} of {len(recoveries)} took over {RECOVERY_TARGET} s"
        )
    click.echo("\n".join([f"{len(report.problems)} problems", *report.problems]))
    raise SystemExit(bool(report.problems))


if __name__ == "__main__":
    main()
