"""`tabletop arena`. Every process imports this module, so the rest is imported on use."""

import os
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tabletop.cli import flags
from tabletop.cli.game_flags import explained, game_flags, read_settings
from tabletop.rules.registry import Registry

if TYPE_CHECKING:
    from .contest import Venue

_FORMATS = ("table", "json", "html")


@click.command(context_settings={"show_default": True})
@game_flags
@click.option(
    "--bot",
    "levels",
    metavar="LEVEL",
    multiple=True,
    default=["easy"],
    help="One level for all the seats, or repeat it for each seat. Also untrained:LEVEL.",
)
@click.option("--seats", type=int, show_default="one a --bot, or the fewest", help="How many play.")
@click.option(
    "--games",
    type=click.IntRange(2, 100_000),
    default=100,
    help="Games to play; with house rules, as many again.",
)
@click.option(
    "--seconds",
    type=click.FloatRange(0, 600, min_open=True),
    default=0.1,
    callback=flags.refuse_nan,
    help="The most that a bot thinks in a turn.",
)
@click.option(
    "--max-actions", type=click.IntRange(min=1), default=2000, help="Where to stop a long game."
)
@click.option(
    "--processes",
    type=click.IntRange(1, 256),
    default=lambda: min(os.cpu_count() or 1, 256),
    show_default="one a core",
    help="How many games to play at once on this machine.",
)
@click.option(
    "--data-dir",
    type=click.Path(resolve_path=True, path_type=Path),
    help="Let the bots use what `train` has learnt there.",
)
@flags.flag("--redis-url", metavar="URL", help="Play on the workers of this Redis instead.")
@flags.queue_url
@click.option(
    "--format",
    "form",
    type=click.Choice(_FORMATS, case_sensitive=False),
    show_default="by --output's ending, or table",
    help="The form of the report.",
)
@click.option(
    "--output",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="A file to write the report to.",
)
def arena(
    ruleset: str,
    house_rules: tuple[str, ...],
    settings: tuple[str, ...],
    seed: int,
    plugins_dir: Path | None,
    levels: tuple[str, ...],
    seats: int | None,
    games: int,
    seconds: float,
    max_actions: int,
    processes: int,
    data_dir: Path | None,
    redis_url: str | None,
    queue_url: str | None,
    form: str | None,
    output: Path | None,
) -> None:
    """Play bots against each other, to measure them or a house rule.

    It reports wins, draws, first-player advantage, length and how games ended, with 95%
    intervals; with --house-rule, beside the plain game. A seed repeats a run, except that a bot
    which uses up its time does not repeat its play exactly.
    """
    from .contest import Contest
    from .learnt import weights_in_folder, weights_in_redis
    from .local import play_locally
    from .page import as_html
    from .report import as_json, as_table

    if output and not os.access(output.parent, os.W_OK):
        raise click.BadParameter(f"cannot write in {output.parent}.", param_hint="--output")
    options, chosen = read_settings(settings, house_rules)
    levels = tuple(level.lower().removeprefix("bot:") for level in levels)
    contest = Contest(ruleset, seats, options, chosen, levels, games, seconds, seed, max_actions)
    venue: Venue = partial(play_locally, plugins_dir=plugins_dir, processes=processes)
    if url := queue_url or redis_url:
        from .queued import play_on_workers

        venue = partial(play_on_workers, url=url)

    registry = Registry.load(plugins_dir)
    learnt = partial(weights_in_redis, redis_url, registry) if redis_url else None
    if data_dir:
        learnt = partial(weights_in_folder, data_dir, plugins_dir)
    with explained(registry):
        report = contest.hold(registry, venue, learnt)
    form = form or (output.suffix[1:].lower() if output else "table")
    text = {"json": as_json, "html": as_html}.get(form, as_table)(report)
    if output:
        output.write_text(text, encoding="utf-8")
        click.echo(f"Wrote {output}.", err=True)
    else:
        click.echo(text, nl=False)
