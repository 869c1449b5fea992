"""Commands for people who write plugins: list them, check one, start one."""

import shlex
from collections.abc import Iterator
from pathlib import Path

import click

from ..rules.loading import Plugin
from ..rules.registry import Registry
from ..testing.checker import GAMES, MAX_ACTIONS, Checker
from ..testing.faults import CheckFailed, title
from ..testing.hash_seed import check_elsewhere
from . import flags
from .game_flags import Options, explained, for_new_game, game_flags
from .progress import track
from .scaffold import write_plugin


@click.command()
@flags.plugins_dir
def plugins(plugins_dir: Path | None) -> None:
    """List the plugins, and why any failed to load."""
    registry = Registry.load(plugins_dir)
    for plugin in registry.plugins:
        click.echo(f"{click.style(plugin.name, bold=True)} ({plugin.source})")
        if plugin.error:
            click.secho(f"  {'FAILED':<12}{plugin.error}", fg="red")
        for kind, line in _contents(plugin, registry):
            click.echo(f"  {kind:<12}{line}")


def _contents(plugin: Plugin, registry: Registry) -> Iterator[tuple[str, str]]:
    def games(ids: tuple[str, ...]) -> str:
        names = [id if id in registry.rulesets else f"{id} (not installed)" for id in ids]
        return ", ".join(names) or "any game"

    for ruleset in plugin.rulesets:
        yield "ruleset", f"{ruleset.id}: {ruleset.name}"
    for rule in plugin.house_rules:
        yield "house rule", f"{rule.id}: {rule.name}, for {games(rule.rulesets)}"
    for bot in plugin.bots:
        yield "bot", f"{bot.name} ({', '.join(bot.levels)}), for {games(bot.rulesets)}"
    for command in plugin.listed("tabletop_commands"):
        yield "command", command.name
    if hooks := [name.removeprefix("tabletop_") for name in sorted(plugin.hooks)]:
        yield "hooks", ", ".join(hooks)


@click.command()
@game_flags
@click.option("--seats", type=int, help="Check only this number of seats.")
@click.option(
    "--games",
    type=click.IntRange(1, 10_000),
    default=GAMES,
    show_default=True,
    help="Games for each number of seats.",
)
@click.option(
    "--max-actions",
    type=click.IntRange(min=1),
    default=MAX_ACTIONS,
    show_default=True,
    help="A random game that is longer than this fails.",
)
def check(
    registry: Registry,
    ruleset: str,
    house_rules: tuple[str, ...],
    options: Options,
    seed: int,
    plugins_dir: Path | None,
    seats: int | None,
    games: int,
    max_actions: int,
) -> None:
    """Check a ruleset and house rules by playing random games.

    It plays every number of seats, and each option at its other values. A failure prints the
    seed and the shortest game found that shows it, and the exit status is 1. What is suspect but
    may be sound gets a warning.
    """
    checker, seeds = Checker(registry, max_actions), range(seed, seed + games)
    runs = checker.runs(ruleset, seats, *for_new_game(options, house_rules), seeds)
    try:
        checker.check_names(runs[0])
        audits = [checker.play(run) for run in track(runs, "Playing")]
        check_elsewhere(audits, plugins_dir, ())
        checker.conclude(audits)
    except CheckFailed as failure:
        click.echo(str(failure))
        raise SystemExit(1) from None

    game, actions = runs[0].game, sum(len(audit.actions) for audit in audits)
    click.echo(f"{title(game)} passes every check: {len(audits)} games, {actions:,} actions.")
    if stopped := sum(not audit.finished for audit in audits):
        click.echo(f"Games with a changed option that were stopped before their end: {stopped}.")
    if not audits[0].sampled and game.secrets:
        click.echo(
            "It has secrets but no `sample`, so its views were not checked for leaks and bots "
            "will play it at random. If nothing is hidden, set `secrets = False`."
        )
    for warning in checker.warnings:
        click.secho(f"Warning: {warning}", fg="yellow")


@click.command("new-plugin")
@click.argument("name", type=click.Path(path_type=Path))
@click.option("--ruleset", metavar="ID", help="The game that the house rule is for. [default: any]")
@click.option("--game", is_flag=True, help="Start a whole new game instead of a house rule.")
def new_plugin(name: Path, ruleset: str | None, game: bool) -> None:
    """Write a working plugin, with tests, into the new folder NAME.

    The last part of NAME is the id of the house rule or game: `my-plugins/no-corners`.
    """
    if game and ruleset:
        raise click.UsageError("--ruleset is for a house rule; leave it out with --game.")
    registry = Registry.load()
    with explained(registry):
        plan = write_plugin(name, registry, ruleset, game)
    folder = shlex.quote(str(plan.folder))
    what = plan.id if game else f"{plan.tried_on} --house-rule {plan.id}"
    click.echo(
        f"Wrote {plan.folder}. The rules are in {plan.folder / plan.package / '__init__.py'}.\n\n"
        f"  Play it:     tabletop serve --plugins-dir {folder}\n"
        f"  Check it:    tabletop check {what} --plugins-dir {folder}\n"
        f"  Test it:     pytest {folder}\n"
        f"  Install it:  pip install {shlex.quote(str(plan.folder.resolve()))}"
    )
