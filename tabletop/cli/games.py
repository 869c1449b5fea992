"""`export`, `import` and `replay`: single games as files."""

from pathlib import Path
from typing import Any, BinaryIO

import click

from ..rules.registry import Registry
from ..rules.values import Viewer
from ..service.callers import Caller
from ..service.tables.drafts import Draft
from ..service.tables.opening import import_game
from ..tables.export import write_game
from ..tables.history import history
from ..tables.limits import MAX_EXPORT_BYTES
from ..tables.reenact import is_from_older_rules
from . import flags
from .stores import clear_errors, open_service
from .terminal import printable


@click.command()
@click.argument("table")
@click.option(
    "--output", "-o", type=click.File("wb", atomic=True), default="-", help="A file to write."
)
@flags.store_flags
@flags.plugins_dir
def export(
    table: str, output: BinaryIO, data_dir: Path, redis_url: str | None, plugins_dir: Path | None
) -> None:
    """Write a game as JSON Lines. TABLE is its id or its link."""
    id = table.partition("#")[0].partition("?")[0].rstrip("/").rpartition("/")[2]
    with open_service(data_dir, redis_url, plugins_dir) as service:
        game = write_game(service.tables.load(id))
    output.write(game)


@click.command("import")
@click.argument("file", type=click.File("rb"))
@flags.store_flags
@flags.plugins_dir
@flags.trust_redis
@flags.wait_replicas
def import_(file: BinaryIO, **store: Any) -> None:
    """Make a table from an exported game, and print its path."""
    with open_service(create=True, **store) as service:
        opened = import_game(service, Caller(), file.read(MAX_EXPORT_BYTES + 1))
    click.echo(f"/tables/{opened.log.id}")


@click.command()
@click.argument("file", type=click.File("rb"))
@flags.plugins_dir
def replay(file: BinaryIO, plugins_dir: Path | None) -> None:
    """Print an exported game, move by move."""
    with clear_errors():
        registry = Registry.load(plugins_dir)
        log = Draft.read(registry, file.read(MAX_EXPORT_BYTES + 1), "").log
    house_rules = [choice.rule.name for choice in log.game.chosen]
    click.secho(" · ".join([log.game.ruleset.name, *house_rules]), bold=True)
    if is_from_older_rules(log, registry):
        click.echo("It was played under older rules, so its moves may be shown unchecked.")
    for entry in history(log, Viewer(revealed=log.table.status == "finished")):
        line = f"{entry.version:>5}  {printable(entry.text)}{' (undone)' if entry.undone else ''}"
        click.secho(line, dim=entry.undone or entry.kind != "play")
    if log.table.status != "finished":
        click.echo("The game is not finished.")
