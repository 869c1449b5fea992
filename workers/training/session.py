"""From a command's flags to a run of training, with its progress shown and saved."""

import signal
from collections.abc import Callable
from contextlib import AbstractContextManager
from time import monotonic

import click
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

from tabletop.bots.learning.network import Network
from tabletop.rules.game import Game
from tabletop.rules.registry import Registry
from tabletop.service import learning
from tabletop.service.core import Service
from tabletop.service.pools import Pool

from .report import CURVE_HEADING, curve_row, verdict
from .run import Run

OpenStore = Callable[[], AbstractContextManager[Service]]
"""The store is opened for each save, so that a server may start or stop on it in between."""


def run_and_save(
    registry: Registry,
    game: Game,
    seconds: float,
    pool: Pool,
    store: OpenStore,
    afresh: bool,
    seed: int,
    is_idle: bool = False,
) -> None:
    with store() as service:
        record = learning.record_of(service, game)
        checkpoint = None if afresh else learning.weights_of(service, game, "checkpoint")
    if not checkpoint:
        # Whatever plays now goes on playing until something as good has been learnt.
        record = learning.TrainingState(adopted=record.adopted, digest=record.digest)
    network = Network.from_bytes(checkpoint) if checkpoint else Network(game.seats, seed)

    rules = " with ".join([game.ruleset.name, *(choice.rule.name for choice in game.chosen)])
    verb = "Resuming" if checkpoint else "Learning"
    click.echo(f"{verb} {rules} for {seconds / 60:g} minutes on {pool}.")
    click.echo("\n".join(["Ctrl-C stops, and keeps what was learnt.", "", CURVE_HEADING]))
    for trial in record.trials:
        click.echo(curve_row(trial))

    began, console = monotonic(), Console(stderr=True)
    columns = TextColumn("{task.description}"), BarColumn(), TimeRemainingColumn()
    progress = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    bar = progress.add_task("Starting", total=seconds)
    is_stopped = False

    def show(doing: str) -> None:
        # Stopping only here keeps a step of learning, or a save, from being cut in half.
        if is_stopped:
            raise click.Abort
        words = f"{doing}, after {run.record.practice_games:,} games"
        progress.update(bar, description=words, completed=monotonic() - began)

    def save(adopts: bool) -> None:
        with store() as service:
            learning.save(service, game, run.record, network.to_bytes(), adopts)

    def stop(*_: object) -> None:
        nonlocal is_stopped
        is_stopped = True

    def catch_signals() -> None:
        for number in before:
            signal.signal(number, stop)

    run = Run(registry, game, record, network, pool, show, is_idle)
    before = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        with progress:
            catch_signals()
            for adopts in run.rounds(seconds):
                progress.stop()
                save(adopts)
                catch_signals()  # A private Redis has its own handlers while it runs.
                click.echo(curve_row(run.record.trials[-1]))
                progress.start()
    except (click.Abort, click.ClickException):
        if run.record.practice_games > record.practice_games:
            save(adopts=False)
            click.echo("\nSaved. The same command goes on from here.", err=True)
        raise
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
    click.echo(f"\n{verdict(run.record)}")
