"""`tabletop arena`."""

import os
import re
from collections.abc import Mapping
from contextlib import nullcontext
from itertools import islice
from math import inf, isnan
from pathlib import Path
from time import time
from typing import Any

import click
from attrs import evolve

from tabletop.extend import Field, Pool, Registry, Training, game_flags, open_service

from .contest import Contest, Played
from .planning import GAMES, MAX_ACTIONS, SEARCH_CPU_MINUTES, Question, plan
from .playing import MOST_IN_A_SLICE, SLICE_SECONDS, InPlay, Slice, wanted
from .report import Report
from .values import listed_values

MAX_SECONDS_ON_WORKERS = 2
"""A slice holds at least one turn, so a longer turn would keep live games waiting."""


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
    "--balance",
    metavar="NAME=0..20",
    help="Find the value of this option that gives the first player no advantage.",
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
    show_default=str(GAMES),
    help="Games to play of each variant. With --balance, the most for one value.",
)
@click.option(
    "--cpu-minutes",
    type=click.FloatRange(0, min_open=True),
    show_default=f"no limit, or {SEARCH_CPU_MINUTES} with --balance",
    help="Stop when the games have used so much CPU time.",
)
@click.option(
    "--seconds",
    type=click.FloatRange(0, 600, min_open=True),
    default=0.1,
    help="The most that a bot thinks in a turn.",
)
@click.option(
    "--max-actions",
    type=click.IntRange(min=1),
    default=MAX_ACTIONS,
    help="Where to stop a long game.",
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
@click.option(
    "--redis-url",
    envvar="TABLETOP_REDIS_URL",
    show_envvar=True,
    metavar="URL",
    help="Play on the workers of this Redis instead.",
)
@click.option(
    "--queue-url",
    envvar="TABLETOP_QUEUE_URL",
    show_envvar=True,
    metavar="URL",
    help="The Redis for jobs, if that is another.",
)
@click.option(
    "--format",
    "form",
    type=click.Choice(("table", "json", "html"), case_sensitive=False),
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
    registry: Registry,
    options: dict[str, dict[str, Any]],
    plugins_dir: Path | None,
    balance: str | None,
    levels: tuple[str, ...],
    processes: int,
    data_dir: Path | None,
    redis_url: str | None,
    queue_url: str | None,
    form: str | None,
    output: Path | None,
    replays: Path | None,
    **question: Any,
) -> None:
    """Play bots against each other, to measure them or a house rule.

    It reports wins, draws, first-player advantage, length and how games ended, with 95%
    intervals; with house rules, beside the plain game. --option NAME=3,5,7 tries each value. A
    seed repeats a run, except that a bot which uses up its time does not repeat its play exactly.
    """
    from .formats import as_json, as_table
    from .plots import as_html

    levels = tuple(level.lower().removeprefix("bot:") for level in levels)
    asked = Question(**question, levels=levels, is_search=balance is not None)
    asked = evolve(asked, options=_values(registry, asked, options, balance))
    url = queue_url or redis_url
    if isnan(asked.seconds) or isnan(asked.cpu_minutes or 0):
        raise click.BadParameter("a time must be a number.")
    if url and asked.seconds > MAX_SECONDS_ON_WORKERS:
        why = "so that live games are not held up"
        raise click.ClickException(
            f"On workers --seconds is at most {MAX_SECONDS_ON_WORKERS}, {why}."
        )
    for name, path in {"--output": output, "--replays": replays}.items():
        if path and not os.access(path.parent, os.W_OK):
            raise click.BadParameter(f"cannot write in {path.parent}.", param_hint=name)
    with Pool.open(processes * (processes > 1), plugins_dir, url) as pool:
        place = (data_dir, None) if data_dir else (Path(), redis_url)
        weights: dict[str, bytes] = {}
        with open_service(*place, plugins_dir) if data_dir or redis_url else nullcontext() as store:

            def learnt(training: Training) -> bytes | None:
                if store and (found := training.weights(store)):
                    weights[training.setup.digest] = found
                return weights.get(training.setup.digest)

            contest = plan(registry, asked, learnt)
        # Away from live games a slice need not be short, and a long turn should not end it.
        longest = SLICE_SECONDS + (0 if url else 2 * asked.seconds)
        slice = Slice((), longest, contest.size * bool(replays), weights)
        played = _play_all(contest, pool, slice)
    if replays:
        _write_replays(replays, registry, contest, played)
    if not (report := Report(contest, played)).has_figures:
        raise click.ClickException("Too few games ended for a report. Raise --cpu-minutes.")
    form = form or (output.suffix[1:].lower() if output else "table")
    text = {"json": as_json, "html": as_html}.get(form, as_table)(report)
    if output:
        output.write_text(text, encoding="utf-8")
        click.echo(f"Wrote {output}.", err=True)
    else:
        click.echo(text, nl=False)


def _values(
    registry: Registry, asked: Question, given: dict[str, dict[str, Any]], balance: str | None
) -> dict[tuple[str, str], list[Any]]:
    if balance:
        option, equals, values = balance.partition("=")
        if not equals:
            raise click.BadParameter(f"{balance!r} is not NAME=VALUES.", param_hint="--balance")
        owner, _, name = option.strip().rpartition(".")
        given.setdefault(owner, {})[name] = values.strip()
    owners = "", *asked.house_rules, *asked.compared
    if unknown := given.keys() - owners:
        raise click.BadParameter(f"{min(unknown)!r} is not a --house-rule.")
    found = {}
    for owner in owners:
        rules = registry.house_rules.get(owner) if owner else registry.rulesets.get(asked.ruleset)
        fields = {field.option: field for field in Field.of(rules)} if rules else {}
        for name, value in given.get(owner, {}).items():
            is_text = name in fields and isinstance(value, str)
            found[owner, name] = (is_text and listed_values(fields[name], value)) or [value]
    return found


def _play_all(contest: Contest, pool: Pool, slice: Slice) -> dict[int, Played]:
    """Keep the pool busy until no game is wanted or the CPU time is spent."""
    from rich.console import Console
    from rich.progress import Progress

    played: dict[int, Played] = {}
    paused: dict[int, InPlay] = {}
    spent, budget, console = 0.0, 60 * (contest.cpu_minutes or inf), Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task("Playing", total=None if contest.is_search else contest.size)
        while spent + sum(each.game.cpu_seconds for each in paused.values()) < budget:
            busy = {game.index for task in pool.busy for game in task.games}
            free = (index for index in wanted(contest, played) if index not in busy)
            count = min(1 + int(SLICE_SECONDS * len(played) / (spent or inf)), MOST_IN_A_SLICE)
            while len(pool.busy) < pool.size and (indexes := list(islice(free, count))):
                games = (paused.get(x) or InPlay(x, contest.game(x)) for x in indexes)
                pool.start(evolve(slice, games=tuple(games)))
            if not pool.busy:
                return played
            while not (finished := pool.finished()):
                pass
            for found in finished:
                paused |= {found.paused.index: found.paused} if found.paused else {}
                for game in found.played:
                    played[game.index], spent = game, spent + game.cpu_seconds
                    paused.pop(game.index, None)
            progress.update(bar, completed=len(played), description=f"{len(played):,} games")
    click.echo(f"Stopped after {len(played):,} games, at the limit of --cpu-minutes.", err=True)
    return played


def _write_replays(
    folder: Path, registry: Registry, contest: Contest, played: Mapping[int, Played]
) -> None:
    folder.mkdir(exist_ok=True)
    for index, game in played.items():
        draft = contest.replay(game).as_table(registry, "", round(1000 * time()))
        variant = re.sub(r"[^\w-]+", "-", contest.variant_of(index).name)
        name = f"{index % len(contest.variants)}-{variant:.80}-seed-{contest.seed_of(index)}.jsonl"
        (folder / name).write_bytes(draft.export())
    click.echo(f"Wrote {len(played):,} games in {folder}.", err=True)
