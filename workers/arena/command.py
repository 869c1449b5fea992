"""`tabletop arena`. Every process imports this module, so the rest is imported on use."""

import os
import re
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from time import time
from typing import TYPE_CHECKING, Any

import click

from tabletop.cli import flags
from tabletop.cli.game_flags import explained, game_flags, read_setting, value_of
from tabletop.rules.game import Game
from tabletop.rules.registry import Registry

if TYPE_CHECKING:
    from tabletop.lab.bouts import Bout
    from tabletop.lab.contest import Contest

_FORMATS = ("table", "json", "html")

Venue = Callable[[Sequence["Bout"], Sequence[bytes]], Generator[tuple[int, "Bout"], None, None]]
"""Plays the bouts, given the weights that they name."""


@click.command(context_settings={"show_default": True})
@game_flags
@click.option(
    "--compare",
    "compared",
    metavar="ID",
    multiple=True,
    help="A house rule to try by itself, after any --house-rule. Repeat it for each.",
)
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
    help="Games to play of each variant.",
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
@click.option(
    "--replays",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    help="A folder to write each game to, as a file for `replay` or `import`.",
)
def arena(
    ruleset: str,
    house_rules: tuple[str, ...],
    settings: tuple[str, ...],
    seed: int,
    plugins_dir: Path | None,
    compared: tuple[str, ...],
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
    replays: Path | None,
) -> None:
    """Play bots against each other, to measure them or a house rule.

    It reports wins, draws, first-player advantage, length and how games ended, with 95%
    intervals; with house rules, beside the plain game. --option NAME=3,5,7 tries each value. A
    seed repeats a run, except that a bot which uses up its time does not repeat its play exactly.
    """
    from tabletop.lab.formats import as_json, as_table
    from tabletop.lab.page import as_html
    from tabletop.lab.report import Report
    from tabletop.service.lab.planning import Question, plan, swept_values

    from ..shelves import digest_of
    from .learnt import weights_in_folder, weights_in_redis
    from .local import play_locally

    for flag, path in {"--output": output, "--replays": replays}.items():
        if path and not os.access(path.parent, os.W_OK):
            raise click.BadParameter(f"cannot write in {path.parent}.", param_hint=flag)
    registry = Registry.load(plugins_dir)
    options: dict[tuple[str, str], list[Any]] = {}
    for setting in settings:
        owner, name, text = read_setting(setting, [*house_rules, *compared])
        swept = swept_values(registry, owner or ruleset, name, text)
        options[owner, name] = swept or [value_of(text)]
    levels = tuple(level.lower().removeprefix("bot:") for level in levels)
    asked = Question(
        ruleset, seats, house_rules, compared, options, levels, games, seconds, seed, max_actions
    )
    venue: Venue = partial(play_locally, plugins_dir=plugins_dir, processes=processes)
    if url := queue_url or redis_url:
        from .queued import play_on_workers

        venue = partial(play_on_workers, url=url)
    weights: list[bytes | None] = []

    def learnt(variants: Sequence[Game]) -> list[str | None]:
        if data_dir:
            weights.extend(weights_in_folder(data_dir, plugins_dir, variants))
        elif redis_url:
            weights.extend(weights_in_redis(redis_url, registry, variants))
        return [digest_of(each) if each else None for each in weights or [None] * len(variants)]

    with explained(registry):
        contest = plan(registry, asked, learnt)
        ended = _hold(contest, venue, list(filter(None, weights)))
        if replays:
            _write_replays(replays, registry, contest, ended)
    report = Report(contest, ended)
    form = form or (output.suffix[1:].lower() if output else "table")
    text = {"json": as_json, "html": as_html}.get(form, as_table)(report)
    if output:
        output.write_text(text, encoding="utf-8")
        click.echo(f"Wrote {output}.", err=True)
    else:
        click.echo(text, nl=False)


def _hold(contest: "Contest", venue: Venue, weights: Sequence[bytes]) -> dict[int, "Bout"]:
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    quiet = not console.is_terminal
    with closing(venue([contest.bout(index) for index in range(contest.size)], weights)) as results:
        return dict(
            track(results, "Playing", contest.size, console=console, transient=True, disable=quiet)
        )


def _write_replays(
    folder: Path, registry: Registry, contest: "Contest", ended: Mapping[int, "Bout"]
) -> None:
    from tabletop.service.lab.replays import draft_of
    from tabletop.tables.export import write_game

    folder.mkdir(exist_ok=True)
    for index, bout in ended.items():
        log = draft_of(bout, registry.game(bout.setup), "", round(1000 * time())).log
        variant = re.sub(r"[^\w-]+", "-", contest.variant_of(index).name)
        name = f"{index % len(contest.variants)}-{variant:.80}-seed-{bout.seed}.jsonl"
        (folder / name).write_bytes(write_game(log))
    click.echo(f"Wrote {len(ended)} games in {folder}.", err=True)
